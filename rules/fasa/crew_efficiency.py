"""Crew efficiency across a campaign: awards, the perks that they earn, and what casualties cost."""

from collections.abc import Iterator
from typing import Literal, get_args

from rules.battle.battle import Battle, ships_in
from rules.battle.teams import team_of
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State, own_ship, require_afloat, ship_named
from rules.core.state import Campaign
from rules.fasa.commands import die, roll_under, with_dice
from rules.fasa.events import Attempt, CrewReported, EfficiencyAwarded, PerkPicked, PerksLost
from rules.fasa.options import FasaOptions
from rules.fasa.ship import Crew, CrewChange, FasaShip, Perk, ship_state_of

POINTS_A_PERK = 15
FOR_A_BATTLE, FOR_A_WIN = 3, 2
SAVE_AT, SUSPENDED_AT, LOST_AT = 25, 50, 70
PERKS: tuple[Perk, ...] = get_args(Perk)


def has_perk(campaign: Campaign, fasa_ship: FasaShip, perk: Perk) -> bool:
    return (
        campaign.options.of(FasaOptions).crew_campaign
        and perk in fasa_ship.crew.perks
        and perk not in fasa_ship.crew.suspended
    )


def picks_owed(crew: Crew) -> int:
    return max(0, (crew.efficiency - crew.start) // POINTS_A_PERK - crew.picks_made)


def perks_open(crew: Crew) -> list[Perk]:
    return [perk for perk in PERKS if perk not in crew.perks]


def _change(draft: Draft, ship: Ship, change: CrewChange | None = None, **fields: object) -> Crew:
    fasa_ship = draft.get(FasaShip, ship.id)
    changes = tuple(each for each in (*fasa_ship.crew.changes, change) if each and each.week == draft.week)
    return draft.update(fasa_ship, crew=fasa_ship.crew.replace(changes=changes, **fields)).crew


def lose_crew(draft: Draft, ship: Ship, percent: float) -> None:
    was = draft.get(FasaShip, ship.id).crew.casualties
    crew = _change(draft, ship, casualties=min(100, round(was + percent, 2)))
    passed = [mark for mark in (SAVE_AT, SUSPENDED_AT, LOST_AT) if was < mark <= crew.casualties]
    if not (passed and crew.perks and draft.options.of(FasaOptions).crew_campaign):
        return
    if passed[-1] == SAVE_AT:
        _roll_saves(draft, ship, crew)
        return
    change = CrewChange(week=draft.week, what="suspended", perks=crew.perks, number=int(crew.casualties))
    if passed[-1] == LOST_AT:
        change = change.replace(what="lost")
        _change(draft, ship, change, perks=(), suspended=())
    else:
        _change(draft, ship, change, suspended=crew.perks)
    draft.emit(PerksLost(ship=ship.ref, change=change))


def _roll_saves(draft: Draft, ship: Ship, crew: Crew) -> None:
    for perk in crew.perks:
        saved = CrewChange(week=draft.week, what="saved", perks=(perk,))
        if roll_under(draft, ship, Attempt(purpose="perk-save", item=perk), f"save for {perk}", crew.efficiency, 100):
            _change(draft, ship, saved)
        else:
            suspended = draft.get(FasaShip, ship.id).crew.suspended
            _change(draft, ship, saved.replace(what="not-saved"), suspended=(*suspended, perk))


def _gain(draft: Draft, ship: Ship, points: int) -> Crew:
    was = draft.get(FasaShip, ship.id).crew.efficiency
    gain = CrewChange(week=draft.week, what="gained", number=min(100 - was, points))
    return _change(draft, ship, gain if gain.number else None, efficiency=was + gain.number)


def award_for_battle(draft: Draft, battle: Battle) -> None:
    """After a refereed one in which damage was done, to each crew that comes through it."""
    winner = battle.verdict.winner if battle.verdict else battle.winner
    winners = team_of(draft, battle.id, winner) if winner else ()
    for ship in ships_in(draft, battle) if battle.bloodied and draft.options.of(FasaOptions).crew_campaign else ():
        if ship.state in (State.ACTIVE, State.WITHDRAWN):
            _gain(draft, ship, FOR_A_BATTLE + FOR_A_WIN * (ship.side in winners))


def news(campaign: Campaign) -> Iterator[CrewReported]:
    """Each crew that has changed this week, or has a perk to pick."""
    for fasa_ship in campaign.all(FasaShip) if campaign.options.of(FasaOptions).crew_campaign else ():
        ship, crew = campaign.get(Ship, fasa_ship.id), fasa_ship.crew
        changes = tuple(change for change in crew.changes if change.week == campaign.week)
        picks = picks_owed(crew) if ship.afloat and may_pick(crew) else 0
        if changes or picks:
            yield CrewReported(
                ship=ship.ref, efficiency=crew.efficiency, perks=crew.perks, changes=changes, picks=picks
            )


def may_pick(crew: Crew) -> bool:
    return bool(picks_owed(crew) and perks_open(crew))


def _require_the_rule(draft: Draft) -> None:
    if not draft.options.of(FasaOptions).crew_campaign:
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
        crew = _gain(draft, ship, self.points)
        picks = picks_owed(crew) if may_pick(crew) else 0
        mentions = (ship.owner,) if ship.owner and picks else ()
        draft.emit(EfficiencyAwarded(ship=ship.ref, was=was, now=crew.efficiency, picks=picks, mentions=mentions))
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
        perk, roll = self._pick(draft, ship, perks_open(crew))
        earned = CrewChange(week=draft.week, what="earned", perks=(perk,))
        _change(draft, ship, earned, perks=(*crew.perks, perk), picks_made=crew.picks_made + 1)
        draft.emit(PerkPicked(ship=ship.ref, perk=perk, roll=roll))

    def _pick(self, draft: Draft, ship: Ship, perks: list[Perk]) -> tuple[Perk, tuple[int, int] | None]:
        if draft.options.of(FasaOptions).perk_selection == "roll":
            if self.perk:
                raise Refusal("Perks are rolled in this campaign. Leave out `perk`.")
            with with_dice(draft, self.dice, len(perks)):
                rolled = die(draft, f"{ship.name} perk", len(perks))
            return perks[rolled - 1], (rolled, len(perks))
        if self.perk is None:
            raise Refusal(f"Say which `perk`: {listed(perks, 'or')}.")
        numbered = {str(number): perk for number, perk in enumerate(PERKS, 1)}
        if (perk := numbered.get(self.perk.strip()) or choose(self.perk, {p: p for p in PERKS}, "perk")) not in perks:
            raise Refusal(f"{ship.name} already has {perk}, and perks do not stack. Try {listed(perks, 'or')}.")
        return perk, None
