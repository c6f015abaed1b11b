"""Power allocation, shields and the cloak."""

from collections.abc import Iterable

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed
from rules.fasa import events, shields
from rules.fasa.power.allocation import IDLE_CAUSES
from rules.fasa.power.events import (
    AllocationAdjusted,
    AllocationChangedForOwner,
    AllocationCut,
    ArmedWeapons,
    PhaseReadiness,
    PowerAllocated,
    PowerSealed,
    PrimaryShieldMoved,
    Shares,
)
from rules.fasa.power.state import Mode


def shares_shown(shares: Shares) -> str:
    return listed(f"{name} {power}" for name, power in shares if power) or "nothing"


def setting_shown(power: int, mode: Mode) -> str:
    return f"at {power}" + {"normal": "", "spread": ", spread", "double": ", double charged"}.get(mode, f", arc {mode}")


def weapons_shown(armed: Iterable[ArmedWeapons]) -> str:
    return "; ".join(f"{' '.join(each.tags)} {setting_shown(each.power, each.mode)}" for each in armed)


def adjustment_shown(event: AllocationAdjusted) -> str:
    """What follows the ship's name."""
    if isinstance(event, PrimaryShieldMoved):
        return f"has shield {event.was} out, so its primary is shield {event.now}."
    if isinstance(event, AllocationCut):
        return f"has {event.budget} power, not the {event.wanted} allocated. It keeps {shares_shown(event.shares)}."
    return "has no allocation, so it uses the usual one."


@render.register
def _(event: AllocationAdjusted) -> Post:
    return Post(prose(f"{event.ship.name} {adjustment_shown(event)}"))


@render.register
def _(event: PowerAllocated) -> Post:
    shares, primary = dict(event.shares), f", primary {event.primary}" if event.primary else ""
    idle = "".join(f" Nothing goes to {listed(tags)}: {IDLE_CAUSES[why]}." for why, tags in event.idle)
    return Post(
        prose(
            f"{event.ship.name} uses {sum(shares.values())} of its {event.budget} power in turn {event.turn} "
            f"({shares_shown(event.shares)}). Movement points by phase: {'/'.join(map(str, event.movement_points))}. "
            f"Shield points, sides 1 to 6: {shields.shown(event.shield_points)}{primary}. "
            f"Arming: {weapons_shown(event.armed) or 'nothing'}.{' Cloaked.' * bool(shares['cloak'])}{idle}"
        )
    )


@render.register
def _(event: PowerSealed) -> Post:
    return Post(prose(f"{event.side_name} has sealed its power for turn {event.turn}."))


@render.register
def _(event: PhaseReadiness) -> Post:
    return Post(
        prose(
            f"{event.ship.name}: {count(event.movement_points, 'movement point')} in phase {event.phase}. "
            f"Shield points, sides 1 to 6: {shields.shown(event.shield_points)}. "
            f"Armed: {weapons_shown(event.armed) or 'nothing'}."
        )
    )


@render.register
def _(event: events.SpreadDeclared) -> Post:
    return Post(prose(f"{event.ship.name} declares that {listed(event.weapons)} will spread, from phase 2."))


@render.register
def _(event: events.CloakSwitched) -> Post:
    return Post(prose(f"{event.ship.name} {'cloaks' if event.cloaked else 'decloaks'}."))


@render.register
def _(event: events.FlipOrdered) -> Post:
    return Post(prose(f"{event.ship.name} will flip to shield {event.primary} as phase {event.phase} begins."))


@render.register
def _(event: events.ShieldsFlipped) -> Post:
    over = f" {event.lost} over the most that a side holds, {event.shield_max}, are lost." * bool(event.lost)
    points = shields.shown(event.shield_points)
    return Post(prose(f"{event.ship.name} flips to shield {event.primary}. Sides 1 to 6: {points}.{over}"))


@render.register
def _(event: events.ChargeDecayed) -> Post:
    return Post(
        prose(
            f"The charge held in {event.weapon} decays, "
            f"and takes {event.points} off the superstructure of {event.ship.name}."
        )
    )


@render.register
def _(event: AllocationChangedForOwner) -> Post:
    return Post(prose(f"{event.by} changed the power allocation of {event.ship.name}."))
