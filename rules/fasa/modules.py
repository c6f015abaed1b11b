"""Which house rules are in force. Each has a campaign option, which starts at `auto`."""

from collections.abc import Iterator

from rules.core.draft import Draft
from rules.core.options import Options
from rules.core.ships import Ship
from rules.core.words import listed
from rules.fasa.design import FasaDesign, Module, Mount


def switch_of(module: Module) -> str:
    return "kinshaya" if module in ("epb", "edt") else module


def in_force(options: Options, switch: str) -> bool:
    return bool(getattr(options, switch) != "off")


def rule_for(options: Options, mount: Mount) -> Module | None:
    """With its module off, a weapon is an ordinary one of its sort."""
    return mount.module if mount.module and in_force(options, switch_of(mount.module)) else None


def has_kinshaya_shields(options: Options, design: FasaDesign) -> bool:
    return design.globe is not None and in_force(options, "kinshaya")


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


def switch_on(draft: Draft, ship: Ship, design: FasaDesign) -> None:
    if new := [switch for switch in dict.fromkeys(switches_for(design)) if getattr(draft.options, switch) == "auto"]:
        draft.update(draft.charter, options=draft.options.but(**dict.fromkeys(new, "on")))
        rules = listed(f"`{switch}`" for switch in new)
        draft.announce(f"{ship.name} turns on the house rule{'s' * (len(new) > 1)} {rules}: see `/rule`.", ship.ref)
