"""Fire controls: each directs one channel, which is one sort of weapon at one target."""

from collections.abc import Iterable, Sequence

from rules.core.english import count, listed
from rules.core.refusal import Refusal
from rules.fullthrust.fire.solutions import UNAIMED, FireSolver, Shot


def channels_of(shots: Iterable[Shot]) -> set[tuple[int, str, str | None]]:
    return {shot.channel for shot in shots} - {UNAIMED}


def split_turret(shots: Iterable[Shot]) -> str | None:
    """One whose guns these would fire at two ships."""
    targets: dict[str, int] = {}
    housed = (shot for shot in shots if shot.battery.turret)
    return next((s.battery.turret for s in housed if targets.setdefault(s.battery.turret, s.target) != s.target), None)


def require_fire_controls(solver: FireSolver, shots: Sequence[Shot]) -> None:
    if turret := split_turret(shots):
        raise Refusal(f"The guns of {turret} must all fire at one ship.")
    channels = channels_of(shots)
    if len(channels) > solver.firecons:
        kinds = {channel for _, channel, _ in channels}
        apart = f", and {listed(sorted(kinds))} cannot share one" if len(kinds) > 1 else ""
        raise Refusal(
            f"{solver.ship.name} has {count(solver.firecons, 'working fire control')}, and that fire needs "
            f"{len(channels)}: one for each target{apart}."
        )


def best_channels(solver: FireSolver, options: Sequence[tuple[Shot, float]], given: Sequence[Shot]) -> list[Shot]:
    """A turret keeps the target that it has been given, or else takes the one that it would hurt most."""
    while turret := split_turret([*given, *(shots := _best_channels(solver, options, given))]):
        worth: dict[int, float] = {shot.target: 0 for shot in shots if shot.battery.turret == turret}
        for shot, value in options:
            if shot.battery.turret == turret and shot.target in worth:
                worth[shot.target] += value
        target = next(
            (shot.target for shot in given if shot.battery.turret == turret), max(worth, key=worth.__getitem__)
        )
        options = [(shot, value) for shot, value in options if shot.battery.turret != turret or shot.target == target]
    return shots


def _best_channels(solver: FireSolver, options: Sequence[tuple[Shot, float]], given: Sequence[Shot]) -> list[Shot]:
    """Each spare fire control in turn opens the channel that adds most; each weapon takes its best open one."""
    open = {UNAIMED, *channels_of(given)}
    best: dict[str, tuple[Shot, float]] = {}
    while True:
        gains: dict[tuple[int, str, str | None], float] = {}
        for shot, value in sorted(options, key=lambda option: option[0].channel not in open):
            gain = value - best.get(shot.battery.source, (shot, 0))[1]
            if gain > 0 and shot.channel in open:
                best[shot.battery.source] = shot, value
            elif gain > 0:
                gains[shot.channel] = gains.get(shot.channel, 0) + gain
        if not gains or len(open) > solver.firecons:
            chosen = {shot.battery.tag: shot for shot, _ in best.values()}
            return [chosen[battery.tag] for battery in solver.batteries if battery.tag in chosen]
        open.add(max(gains, key=gains.__getitem__))
