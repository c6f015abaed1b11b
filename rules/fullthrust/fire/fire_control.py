"""Fire controls: each directs one channel, which is one sort of weapon at one target."""

from collections.abc import Iterable, Sequence

from rules.core.english import count, listed
from rules.core.refusal import Refusal
from rules.fullthrust.fire.solutions import UNAIMED, FireSolver, Shot


def channels_of(shots: Iterable[Shot]) -> set[tuple[int, str, str | None]]:
    return {shot.channel for shot in shots} - {UNAIMED}


def require_fire_controls(solver: FireSolver, shots: Iterable[Shot]) -> None:
    channels = channels_of(shots)
    if len(channels) > solver.firecons:
        kinds = {channel for _, channel, _ in channels}
        apart = f", and {listed(sorted(kinds))} cannot share one" if len(kinds) > 1 else ""
        raise Refusal(
            f"{solver.ship.name} has {count(solver.firecons, 'working fire control')}, and that fire needs "
            f"{len(channels)}: one for each target{apart}."
        )


def best_channels(solver: FireSolver, options: Sequence[tuple[Shot, float]], given: Sequence[Shot]) -> list[Shot]:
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
