"""Lasers, missiles and drones, and damage."""

from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Post
from bot.messages.render import render, rolled
from rules.core.english import count
from rules.starcruiser import events

_TASK_FAILURES: dict[events.TaskFailure, str] = {
    "gone": "it is gone",
    "cannot-split": "that takes two missiles, a link and a free station",
    "no-link": "it has no link",
}


def unit_shown(who: events.NamedUnit) -> str:
    if who.count is None:
        return who.name
    return f"a flight of {who.count} {who.name}" if who.count > 1 else f"a lone {who.name}"


def _hit(hit: events.LaserHit) -> str:
    return {
        "armour": f"stopped by armour ({hit.die})",
        "knocked-out": f"{hit.system} knocked out ({hit.die})",
        "saved": f"{hit.system} saved ({hit.die})",
        "critical": f"critical, {hit.points} to the hull ({hit.die})",
        "hull": f"{hit.points} to the hull ({hit.die})",
        "destroyed": "one destroyed",
    }[hit.effect]


def _shot(shot: events.LaserShot) -> str:
    if shot.die is None:
        return f"{shot.tag}: {_hit(shot.hit) if shot.hit else 'a miss'}"
    if shot.hit:
        return f"{shot.tag}: **{shot.die}**, needing {shot.need}: {_hit(shot.hit)}"
    return f"{shot.tag}: {shot.die}, needing {shot.need}"


@render.register
def _(event: events.ShotsRolled) -> Post:
    firer, target = (plain(unit_shown(who)) for who in (event.firer, event.target))
    return Post(f"🎲 Dice of {firer} at {target}: {' · '.join(map(_shot, event.shots))}")


@render.register
def _(event: events.LasersFired) -> Post:
    hits = [shot for shot in event.shots if shot.hit]
    dice = " · ".join(map(_shot, event.shots))
    verb = "takes opportunity fire" if event.opportunity else "fires"
    outcome = f"**{count(len(hits), 'hit')}**" if hits else "a miss" if event.shots else "evaded"
    firer, target = unit_shown(event.firer), unit_shown(event.target)
    firer = firer if event.firer.count is None else firer[0].upper() + firer[1:]
    return Post(
        f"🎯 {bold(firer)} {verb} on {bold(target)} at range {event.distance}: {outcome}." + f"\n> {dice}" * bool(dice)
    )


@render.register
def _(event: events.NoShotAtTarget) -> Post:
    return Post(prose(f"{event.ship.name} has no shot at {event.target_name}."))


@render.register
def _(event: events.NobodyFired) -> Post:
    return Post("No shot is fired. Each side has its own plot.")


@render.register
def _(event: events.HullDamaged) -> Post:
    return Post(prose(f"{event.ship.name} takes {event.points} damage: {event.hull.shown}."))


@render.register
def _(event: events.DamageControlRolled) -> Post:
    result = "repaired" if event.die >= event.need else "not yet"
    return Post(f"🎲 {plain(event.ship)} works on {event.system}: {rolled(event.die, event.need)}; {result}.")


@render.register
def _(event: events.TaskFailed) -> Post:
    return Post(prose(f"{event.ship.name} could not {event.task.word} {event.task.tag}: {_TASK_FAILURES[event.why]}."))


@render.register
def _(event: events.LaunchCut) -> Post:
    return Post(prose(f"{event.ship.name} can now launch only {event.launched} of {event.type}, not {event.ordered}."))


@render.register
def _(event: events.NoStationFree) -> Post:
    return Post(prose(f"{event.ship.name} has no station free for {event.type}."))
