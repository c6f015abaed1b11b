"""Damage, lost systems, explosions and repairs, as posts."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.core.english import count, listed, or_more
from rules.fullthrust.commands.tabletop_reports import LoseInstead
from rules.fullthrust.damage.core_systems import CONSEQUENCES
from rules.fullthrust.events import (
    BreachRepaired,
    CoreSystemHit,
    DamageNotTaken,
    DamageTaken,
    ExplosionRolled,
    LifeSupportFailed,
    LostSystem,
    PickChanged,
    SystemReported,
    SystemsLost,
)
from rules.fullthrust.referee_events import (
    RepairsTried,
)


def _source(event: DamageTaken | DamageNotTaken) -> str:
    return f" from {plain(source)}" if (source := event.by or event.cause) else ""


@render.register
def _(event: DamageTaken) -> Post:
    facts = {
        f"{event.splash} stopped by the planet": event.splash,
        f"{event.on_armour} on armour": event.on_armour,
        f"×{event.multiplied} on the hull, being unready": event.multiplied > 1,
        f"{event.wasted} beyond its last box": event.wasted,
    }
    shares = f" ({told})" if (told := ", ".join(fact for fact, holds in facts.items() if holds)) else ""
    armour = f", armour {event.armour_left}/{event.armour}" if event.armour else ""
    text = f"🔥 {bold(event.ship)} takes {event.points} damage{_source(event)}{shares}: "
    text += f"Hull {event.hull_left}/{event.hull}{armour}."
    if event.rows:
        text += f" {'Rows' if len(event.rows) > 1 else 'Row'} {listed(map(str, event.rows))} filled."
    if event.parties_lost:
        text += f" {count(event.parties_lost, 'damage control party', 'damage control parties')} lost."
    return Post(text)


@render.register
def _(event: DamageNotTaken) -> Post:
    ship, damage = plain(event.ship), f"{event.points} damage"
    texts = {
        "avoided": f"{ship} takes none of the {damage}{_source(event)}.",
        "avoided-in-advance": f"{ship} avoids the {damage}, as its officers arranged.",
        "already-wrecked": f"The {damage}{_source(event)} is wasted: {ship} has no hull left.",
        "out-of-the-fight": f"The {damage} to {ship} lapses: it is {event.state}.",
    }
    return Post(texts[event.why])


def _lost(system: LostSystem) -> str:
    thrust = f" (thrust {system.thrust[0]} of {system.thrust[1]})" if system.thrust else ""
    return plain(system.label) + thrust + " with the group inside" * system.with_group


@render.register
def _(event: SystemsLost) -> Post:
    lost = [*map(_lost, event.systems), *["a damage control party"] * event.parties]
    if not lost:
        return Post(f"{plain(event.ship)} loses no system.")
    swaps = tuple(
        Button(
            label=f"Lose {tag} instead of {pick.lost}",
            target=LoseInstead(ship=f"#{event.ship.id}", lost=pick.lost, instead=tag),
        )
        for pick in event.picks
        for tag in pick.instead
    )
    choice = " Its owner may still pick another of the same symbol." if swaps else ""
    return Post(f"🔧 {bold(event.ship)} loses {listed(lost)}.{choice}", buttons=swaps)


@render.register
def _(event: CoreSystemHit) -> Post:
    consequence = CONSEQUENCES[event.system]
    if event.die is None:
        return Post(f"The {plain(event.name.lower())} of {plain(event.ship)} is hit: {consequence}.")
    turns = count(event.turns, "turn") if event.turns else "good"
    lasts = f"after {turns}" if event.system == "life-support" else f"for {turns}"
    return die_line(event.ship, f"loses its {event.name.lower()}", event.die, None, f"{consequence} {lasts}")


@render.register
def _(event: LifeSupportFailed) -> Post:
    return Post(prose(f"Life support fails aboard {event.ship.name}."))


_EXPLOSIONS = {
    "breaking-up": ("breaks up", "it explodes", "no explosion"),
    "ftl-drive": ("loses its FTL drive", "it explodes", "no explosion"),
    "reactor": ("rolls for Reactor Hit", "it explodes", "the reactor holds"),
    "power-core": ("rolls for its power core", "it goes up", "it holds"),
}


@render.register
def _(event: ExplosionRolled) -> Post:
    what, exploded, held = _EXPLOSIONS[event.peril]
    return die_line(event.ship, what, event.die, event.need, exploded if event.exploded else held)


@render.register
def _(event: RepairsTried) -> Post:
    who = (
        f"{plain(event.engineer)} of {plain(event.ship)}"
        if event.engineer
        else f"Damage control on {plain(event.ship)}"
    )
    jobs = (
        f"{plain(job.system)} ({' '.join(map(str, job.dice))}, needing {or_more(job.need)})"
        + " **repaired**" * job.done
        for job in event.jobs
    )
    failure = "" if any(job.done for job in event.jobs) else ", in vain"
    return Post(f"🛠️ {who} works on {', '.join(jobs)}{failure}.")


@render.register
def _(event: SystemReported) -> Post:
    ship, thrust = event.ship.name, f": thrust {event.thrust[0]} of {event.thrust[1]}" if event.thrust else ""
    texts = {
        "repaired": f"{event.label} of {ship} is repaired{thrust}.",
        "spent": f"{event.label} of {ship} is spent, and no longer rolls at thresholds.",
        "launched": f"{ship} launches the group in {event.tag}.",
        "recovered": f"{ship} recovers its group into {event.tag}.",
        "dumped": f"{ship} dumps its power core.",
        "abandoned": f"The crew of {ship} abandon ship in good order, and join the reserve.",
    }
    return Post(prose(texts[event.state]))


@render.register
def _(event: BreachRepaired) -> Post:
    return Post(prose(f"The hull breach aboard {event.ship.name} is repaired."))


@render.register
def _(event: PickChanged) -> Post:
    return Post(prose(f"{event.ship.name} loses {event.label} in place of {event.spared}."))
