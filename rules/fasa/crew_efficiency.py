"""Crew efficiency across a campaign: awards, the perks that they earn, and what casualties cost."""

from collections.abc import Iterator
from typing import Literal

from rules.core.draft import Command, Draft
from rules.core.english import count, listed
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship, own_ship, require_afloat, ship_named
from rules.core.state import Campaign
from rules.fasa.commands import die, roll_under, with_dice
from rules.fasa.ship import Crew, FasaShip, Note, Perk, ship_state_of

POINTS_A_PERK = 15
SAVE_AT, SUSPENDED_AT, LOST_AT = 25, 50, 70
PERKS: dict[Perk, str] = {
    "sensors": "+1 to lock sensors, and two questions a phase",
    "repairs": "+1 to repair",
    "gunnery": "+1 to hit",
    "cloak-detection": "+1 to detect cloaked ships",
    "target-selection": "may aim at a system, under `targeting campaign_perk`",
}


def has_perk(campaign: Campaign, fasa_ship: FasaShip, perk: Perk) -> bool:
    return campaign.options.crew_campaign and perk in fasa_ship.crew.perks and perk not in fasa_ship.crew.suspended


def picks_owed(crew: Crew) -> int:
    return max(0, (crew.efficiency - crew.start) // POINTS_A_PERK - crew.picks_made)


def perks_open(crew: Crew) -> list[Perk]:
    return [perk for perk in PERKS if perk not in crew.perks]


def _change(draft: Draft, ship: Ship, news: str = "", **changes: object) -> Crew:
    fasa_ship = draft.get(FasaShip, ship.id)
    notes = [note for note in fasa_ship.crew.notes if note.week == draft.week]
    notes += [Note(week=draft.week, text=news)] * bool(news)
    return draft.update(fasa_ship, crew=fasa_ship.crew.replace(notes=tuple(notes), **changes)).crew


def lose_crew(draft: Draft, ship: Ship, percent: float) -> None:
    was = draft.get(FasaShip, ship.id).crew.casualties
    crew = _change(draft, ship, casualties=min(100, round(was + percent, 2)))
    passed = [mark for mark in (SAVE_AT, SUSPENDED_AT, LOST_AT) if was < mark <= crew.casualties]
    if not (passed and crew.perks and draft.options.crew_campaign):
        return
    toll = f"at {int(crew.casualties)}% casualties"
    if passed[-1] == SAVE_AT:
        _roll_saves(draft, ship, crew)
        return
    if passed[-1] == LOST_AT:
        news = f"Lost {listed(crew.perks)} for good, {toll}."
        _change(draft, ship, news, perks=(), suspended=())
    else:
        news = f"Lost {listed(crew.perks)} for the battle, {toll}."
        _change(draft, ship, news, suspended=crew.perks)
    draft.announce(f"{ship.name}: {news}", ship.ref)


def _roll_saves(draft: Draft, ship: Ship, crew: Crew) -> None:
    for perk in crew.perks:
        results = ("its key crew live", "lost for this battle")
        if roll_under(draft, ship, f"save for {perk}", crew.efficiency, results, 100):
            _change(draft, ship, f"Saved {perk}.")
        else:
            suspended = draft.get(FasaShip, ship.id).crew.suspended
            _change(draft, ship, f"Failed to save {perk}, for one battle.", suspended=(*suspended, perk))


def news(campaign: Campaign) -> Iterator[str]:
    for fasa_ship in campaign.all(FasaShip) if campaign.options.crew_campaign else ():
        ship, crew = campaign.get(Ship, fasa_ship.id), fasa_ship.crew
        lines = [note.text for note in crew.notes if note.week == campaign.week]
        lines += [f"{count(picks_owed(crew), 'perk')} to pick."] * (ship.afloat and may_pick(crew))
        if lines:
            yield f"{ship.name} ({crew.efficiency}%; {listed(crew.perks) or 'no perk'}). {' '.join(lines)}"


def may_pick(crew: Crew) -> bool:
    return bool(picks_owed(crew) and perks_open(crew))


def _require_the_rule(draft: Draft) -> None:
    if not draft.options.crew_campaign:
        raise Refusal("Crews earn efficiency and perks only after `/umpire option name:crew_campaign value:on`.")


class AwardEfficiency(Command):
    kind: Literal["award-efficiency"] = "award-efficiency"
    ship: str
    points: int
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("award crew efficiency")
        ship = ship_named(draft.view(), self.ship)
        was = ship_state_of(draft, ship).crew.efficiency
        require_afloat(ship)
        _require_the_rule(draft)
        if not 1 <= self.points <= 100:
            raise Refusal(f"An award is 1 to 100 points, not {self.points}. `/umpire set` corrects `efficiency`.")
        if was == 100:
            raise Refusal(f"The crew efficiency of {ship.name} is 100%, which is the most.")
        efficiency = min(100, was + self.points)
        crew = _change(draft, ship, f"Gained {count(efficiency - was, 'point')}.", efficiency=efficiency)
        text = f"The crew efficiency of {ship.name} goes from {was}% to {efficiency}%."
        if may_pick(crew):
            text += f" It has {count(picks_owed(crew), 'perk')} to pick with `/fasa perk`."
        draft.announce(text, ship.ref, mentions=[ship.owner] if ship.owner and may_pick(crew) else [])
        draft.give_reason(self.reason)


class PickPerk(Command):
    kind: Literal["pick-perk"] = "pick-perk"
    ship: str
    perk: str | None = None
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        crew = ship_state_of(draft, ship).crew
        _require_the_rule(draft)
        if ship.battle is not None:
            raise Refusal(f"{ship.name} is in a battle. Its crew picks perks once that is over.")
        if not picks_owed(crew):
            at = crew.start + (crew.picks_made + 1) * POINTS_A_PERK
            raise Refusal(f"{ship.name} has crew efficiency {crew.efficiency}%, and its next perk comes at {at}%.")
        if not perks_open(crew):
            raise Refusal(f"{ship.name} holds all five perks. Its pick is saved, against losing one.")
        perk, how = self._pick(draft, ship, perks_open(crew))
        _change(draft, ship, f"Earned {perk}.", perks=(*crew.perks, perk), picks_made=crew.picks_made + 1)
        draft.announce(f"The crew of {ship.name} {how} the perk {perk}: {PERKS[perk]}.", ship.ref)

    def _pick(self, draft: Draft, ship: Ship, perks: list[Perk]) -> tuple[Perk, str]:
        if draft.options.perk_selection == "roll":
            if self.perk:
                raise Refusal("Perks are rolled in this campaign. Leave out `perk`.")
            with with_dice(draft, self.dice, len(perks)):
                rolled = die(draft, f"{ship.name} perk", len(perks))
            return perks[rolled - 1], f"rolls {rolled} on a d{len(perks)}, for"
        if self.perk is None:
            raise Refusal(f"Say which `perk`: {listed(perks, 'or')}.")
        numbered = {str(number): perk for number, perk in enumerate(PERKS, 1)}
        if (perk := numbered.get(self.perk.strip()) or choose(self.perk, {p: p for p in PERKS}, "perk")) not in perks:
            raise Refusal(f"{ship.name} already has {perk}, and perks do not stack. Try {listed(perks, 'or')}.")
        return perk, "chooses"
