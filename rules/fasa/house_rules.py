"""Which house rules are in force. Each has a campaign option, which starts at `auto`."""

from collections.abc import Iterator

from rules.battle.battle import Battle, ships_in
from rules.core.draft import Draft
from rules.core.options import Options
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.design.design import GAME, FasaDesign, Module, Mount
from rules.fasa.events import HouseRulesOn, ShieldRefreshAsked
from rules.fasa.options import FasaOptions
from rules.fasa.ship import FasaShip

SWITCHES = tuple(name for name, field in FasaOptions.model_fields.items() if field.default == "auto")


def switch_of(module: str) -> str:
    return "kinshaya" if module in ("epb", "edt") else module


def in_force(options: Options, switch: str) -> bool:
    return bool(getattr(options, switch) != "off")


def rule_for(options: Options, mount: Mount) -> Module | None:
    """With its module off, a weapon is an ordinary one of its sort."""
    return mount.module if mount.module and in_force(options, switch_of(mount.module)) else None


def has_kinshaya_shields(options: Options, design: FasaDesign) -> bool:
    return design.globe is not None and in_force(options, "kinshaya")


def require_kinshaya_shields(options: Options, ship: Ship, design: FasaDesign) -> None:
    if not has_kinshaya_shields(options, design):
        why = "the option `kinshaya` is off" if design.globe else f"{ship.name} is not Kinshaya"
        raise Refusal(f"Only the Kinshaya flip their shields, and {why}.")


def has_pods(options: Options, fasa_ship: FasaShip) -> bool:
    built_with = fasa_ship.design.globe in ("cruiser", "dreadnought")
    return built_with and not fasa_ship.pods_gone and in_force(options, "kinshaya")


def keeps_to_a_quadrant(options: Options, mount: Mount) -> bool:
    own_rule = rule_for(options, mount) in ("heavy_phaser", "heavy_disruptor")
    return bool(mount.quadrant) and not own_rule and in_force(options, "heavy_quadrant")


def bears(options: Options, mount: Mount, arc: str, quadrants: tuple[str, ...]) -> bool:
    """On a target in this arc, and in these quadrants. A heavy disruptor's own rule never narrows its fire."""
    if keeps_to_a_quadrant(options, mount):
        return mount.quadrant in quadrants
    return set(arc) <= set(mount.arcs) or (rule_for(options, mount) == "heavy_disruptor" and mount.arcs in quadrants)


def switches_for(design: FasaDesign) -> Iterator[str]:
    if design.globe:
        yield "kinshaya"
    for mount in design.mounts:
        if mount.module:
            yield switch_of(mount.module)
        if mount.quadrant:
            yield "heavy_quadrant"
        if mount.is_plasma:
            yield "plasma_feedback"


def switch_on(draft: Draft, design: FasaDesign) -> None:
    """One event serves for all the ships that a command commissions, and follows the last of them."""
    new = {switch: "on" for switch in switches_for(design) if getattr(draft.options, switch) == "auto"}
    told = [event for event in draft.events if isinstance(event, HouseRulesOn)]
    if new or told:
        draft.update(draft.info, options=draft.options.replace(**new))
        draft.events = [event for event in draft.events if event not in told]
        draft.emit(HouseRulesOn(options=tuple(each for each in SWITCHES if getattr(draft.options, each) == "on")))


def ask_about_shields(draft: Draft, battle: Battle) -> None:
    """As a campaign's first FASA battle opens. Accounts of the base game differ, so the umpire should choose."""
    with_fasa = (each for each in draft.all(Battle) if any(ship.game == GAME for ship in ships_in(draft, each)))
    if draft.options.of(FasaOptions).shield_refresh == "turn" and [each.id for each in with_fasa] == [battle.id]:
        draft.emit(ShieldRefreshAsked())
