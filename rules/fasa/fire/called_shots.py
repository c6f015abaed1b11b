"""The four ways to aim at a system."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.arcs import EXPOSED, shown
from rules.fasa.charts.charts import SYNONYMS, Damage, Grid, Location, charts_of
from rules.fasa.commands import die, roll_under
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.damage import CalledShot, is_exposed
from rules.fasa.events import Attempt, CalledShotMissed, Degree, FiredUnaimed, RolledUnder
from rules.fasa.options import FasaOptions
from rules.fasa.phases import current_phase, record_action
from rules.fasa.ship import FasaShip

SYSTEMS: tuple[Location, ...] = get_args(Location)
_ONLY_THROUGH = {"bridge": (1, 2, 3), "sensors": (1, 2, 3), "engineering": (5,)}


def require_called_shots(campaign: Campaign, ship: Ship, fasa_ship: FasaShip) -> None:
    if campaign.options.of(FasaOptions).targeting == "off":
        raise Refusal("Nobody aims at a system while the option `targeting` is off. See `/rule targeting`.")
    if campaign.options.of(FasaOptions).targeting == "campaign_perk" and not has_perk(
        campaign, fasa_ship, "target-selection"
    ):
        off = (
            ""
            if campaign.options.of(FasaOptions).crew_campaign
            else " Perks count only with the option `crew_campaign` on."
        )
        raise Refusal(f"Aiming takes the perk target-selection, which {ship.name} cannot call on.{off}")


def aim_named(campaign: Campaign, target: Ship, side: int, typed: str) -> CalledShot:
    """A system or one weapon, which must lie open to that shield side."""
    fasa_ship = campaign.get(FasaShip, target.id)
    mounts = fasa_ship.design.mounts
    words = {word: word for word in (*SYSTEMS, *get_args(Grid))} | SYNONYMS
    banks = {mount.bank: mount.tag for mount in sorted(mounts, key=fasa_ship.works)}  # one that works, if any
    word = choose(typed, words | banks | {mount.tag: mount.tag for mount in mounts}, "system")
    if word.endswith("-grid"):
        raise Refusal("A power grid cannot be aimed at. Aim at engineering, through shield 5.")
    mount = None if word in SYSTEMS else fasa_ship.design.mount(word)
    damage = Damage.model_validate(mount.location if mount else word)
    table = charts_of(campaign).locations(fasa_ship.design.damage_chart, side)
    if side not in _ONLY_THROUGH.get(word, (side,)):
        sides = listed(map(str, _ONLY_THROUGH[word]), "or")
        raise Refusal(f"A shot at the {word} must go through shield {sides}, not {side}.")
    if all(entry.location != damage.location for entry in table):
        within = listed(dict.fromkeys(entry.location for entry in table))
        raise Refusal(
            f"The damage table of {target.name} has no {damage.location} behind shield {side}, only {within}."
        )
    exposes = f"shield {side} exposes only {shown(EXPOSED[side])}"
    if mount and not is_exposed(mount, side):
        raise Refusal(f"{mount.tag} faces {shown(mount.arcs)}, and {exposes}.")
    if word in ("beam", "missile") and not any(each.location == word and is_exposed(each, side) for each in mounts):
        raise Refusal(f"{target.name} has no {word} weapon on that side: {exposes}.")
    return CalledShot(damage, mount)


def aim_through_any_side(campaign: Campaign, target: Ship, typed: str, sides: Sequence[int]) -> CalledShot:
    for side in sides[1:]:
        with suppress(Refusal):
            return aim_named(campaign, target, side, typed)
    return aim_named(campaign, target, sides[0], typed)


def officer_has_to_roll(draft: Draft, ship: Ship) -> bool:
    phases = current_phase(draft)
    rolled = phases.times(ship.id, "aimed") or phases.times(ship.id, "failed to aim")
    return draft.options.of(FasaOptions).targeting == "tactical_officer" and not rolled


def may_aim(draft: Draft, ship: Ship) -> bool:
    """Before any shot. A Tactical Officer rolls once, for the whole phase."""
    if officer_has_to_roll(draft, ship):
        rating = draft.get(FasaShip, ship.id).crew.tactical
        made = roll_under(draft, ship, Attempt(purpose="tactical-officer"), "Tactical Officer", rating, 100)
        record_action(draft, ship.id, "aimed" if made else "failed to aim")
    elif current_phase(draft).times(ship.id, "failed to aim"):
        draft.emit(FiredUnaimed(ship=ship.ref))
    return not current_phase(draft).times(ship.id, "failed to aim")


def resolve_called_shot(draft: Draft, ship: Ship, target: Ship, aim: CalledShot) -> tuple[bool, CalledShot | None]:
    """After an aimed shot has hit: whether it still does, and whether it finds its mark."""
    crew = draft.get(FasaShip, ship.id).crew
    if draft.options.of(FasaOptions).targeting == "efficiency":
        return True, aim if roll_under(draft, ship, Attempt(purpose="aim"), "aim", crew.efficiency, 100) else None
    if draft.options.of(FasaOptions).targeting != "opposed":
        return True, aim
    aimed = _degree(draft, ship, Attempt(purpose="opposed-aim"), "aim", crew.tactical)
    evaded = _degree(draft, target, Attempt(purpose="evasion"), "evasion", draft.get(FasaShip, target.id).crew.captain)
    if aimed == "failure" or evaded == "success":
        draft.emit(CalledShotMissed())
        return False, None
    return True, aim if (aimed, evaded) == ("success", "failure") else None


def _degree(draft: Draft, ship: Ship, attempt: Attempt, why: str, rating: int) -> Degree:
    rolled = die(draft, f"{ship.name} {why}", 100)
    degree: Degree = "success" if rolled <= rating // 2 else "partial" if rolled <= rating else "failure"
    draft.emit(RolledUnder(ship=ship.ref, attempt=attempt, sides=100, die=rolled, need=rating, degree=degree))
    return degree
