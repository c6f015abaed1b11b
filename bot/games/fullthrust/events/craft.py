"""Fighters, missiles, mines and blasts, as posts."""

from collections.abc import Sequence

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import bold, plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed, or_more
from rules.fullthrust.craft.events import (
    CaughtGoingHome,
    CraftAttacked,
    CraftLaunched,
    CraftLost,
    FightersFired,
    GroupEvaded,
    GroupRecovered,
    GroupTurnedHome,
    MineSwept,
    MoraleRolled,
    PilotsRolled,
    PointDefenceFired,
    Scrambled,
    ScreenMet,
)
from rules.fullthrust.craft.ordnance.plasma_bolt import BOLT


def _roll(who: str, deed: str, dice: Sequence[int], need: int | None, result: str) -> Post:
    needing = f", needing {or_more(need)}" if need else ""
    thrown = f" ({' '.join(map(str, dice))}{needing})" if dice else ""
    return Post(f"🚀 {bold(who)} {plain(deed)}{thrown}: **{plain(result)}**.")


@render.register
def _(event: CraftLaunched) -> Post:
    deeds = {
        "salvo": f"launches a salvo from {listed(event.tags)}",
        "bolt": f"launches a plasma bolt from {listed(event.tags)}",
        "mine": "lays a mine",
        "nova-cannon": "fires its nova cannon",
        "wave-gun": "fires its wave gun",
    }
    deed = deeds.get(event.what, f"launches {listed(event.tags)}")
    return Post(prose(f"{event.ship.name} {deed}."))


@render.register
def _(event: GroupRecovered) -> Post:
    next_flight = f"it can fly in turn {event.ready_in}" if event.ready_in else "it is out of the battle"
    rearming = f" Rolled {event.die}: {next_flight}." if event.die else ""
    return Post(prose(f"{event.ship.name} recovers {event.tag}.{rearming}"))


@render.register
def _(event: GroupTurnedHome) -> Post:
    return Post(prose(f"{event.craft.name} is spent and turns for home. Its ship must `hold` to take it aboard."))


@render.register
def _(event: CraftLost) -> Post:
    if event.blast:
        return Post(prose(f"{event.craft.name} is caught in the blast of {event.blast.name}, and destroyed."))
    fate = "has run out of fuel, and is lost" if event.cause == "no-fuel" else "finds no target, and is gone"
    return Post(prose(f"{event.craft.name} {fate}."))


_ATTACKS = {
    "fighters": "attacks",
    "torpedoes": "looses its torpedoes at",
    "swarm": "swarms over",
    "missile": "strikes",
    "needle-missile": "strikes",
    "emp-missile": "bursts by",
    "mine": "has a mine go off by",
    "blast": "sweeps over",
    "bolt": "bursts on",
    "shuttles": "tries to board",
}


@render.register
def _(event: CraftAttacked) -> Post:
    need, result = event.need, listed([f"{event.damage} damage", *(f"{tag} hit" for tag in event.knocked_out)])
    if event.attack == "needle-missile":
        aim = f"{event.aimed_at or 'every system'} {'hit' if event.knocked_out else 'missed'} (needing {need}+)"
        need, result = None, f"{aim}, and {event.damage} damage"
    elif event.attack == "shuttles":
        result = f"{count(event.on_target or 0, 'shuttle')} through"
    elif event.attack == "emp-missile":
        result = f"every system is lost on {event.systems_lost_on}+" if event.systems_lost_on else "no effect"
    salvo = f"has {event.on_target} on target and {len(event.dice)} through to"
    deed = salvo if event.attack == "salvo" else _ATTACKS[event.attack]
    return _roll(event.craft.name, f"{deed} {event.target.name}", event.dice, need, result)


@render.register
def _(event: FightersFired) -> Post:
    targets = listed(each.name for each in (event.target, *event.others))
    result = f"{event.kills} off its strength" if event.target.type == BOLT else count(event.kills, "kill")
    risks = f", and {event.lost} of its own lost ({' '.join(map(str, event.risks))}, on 6)" * bool(event.risks)
    return _roll(event.craft.name, f"fires on {targets}", event.dice, event.need, result + risks)


@render.register
def _(event: ScreenMet) -> Post:
    return Post(prose(f"{event.screen.name} screens {event.ship.name} from {event.attacker.name}."))


@render.register
def _(event: GroupEvaded) -> Post:
    deed = "refuses the dogfight" if event.what == "dogfight" else "evades the guns, for 1 endurance"
    return Post(prose(f"{event.craft.name} {deed}."))


@render.register
def _(event: Scrambled) -> Post:
    launched = f"{listed(event.tags)} out {'after the attack' if event.late else 'in time'}"
    result = launched if event.tags else f"{event.wrecked} is wrecked" if event.wrecked else "none gets out"
    return _roll(event.ship.name, "scrambles fighters", (event.die,), None, result)


@render.register
def _(event: PilotsRolled) -> Post:
    rolled = f" (rolled {event.die})" if event.die else ""
    return Post(prose(f"{event.craft.name} {'has an ace' if event.ace else 'is a turkey group'}{rolled}."))


@render.register
def _(event: MoraleRolled) -> Post:
    result = "it goes in" if event.die <= event.most else "it breaks for home" if event.broken else "it hangs back"
    return _roll(event.craft.name, f"needs {event.most} or less to attack", (event.die,), None, result)


@render.register
def _(event: CaughtGoingHome) -> Post:
    result = {"no-reply": "it cannot reply", "evades": "it evades", "fights": "it fights"}[event.outcome]
    return _roll(event.craft.name, "is caught on its way home", (event.die,), None, result)


@render.register
def _(event: PointDefenceFired) -> Post:
    deed = f"fires {listed(event.mounts)} on {event.target.name}"
    result = f"{event.kills} off its strength" if event.target.type == BOLT else count(event.kills, "kill")
    return _roll(event.ship.name, deed, event.dice, event.need, result)


@render.register
def _(event: MineSwept) -> Post:
    result = {"cleared": "it is cleared", "set-off": "it goes off", "stays": "it stays"}[event.outcome]
    return die_line(event.ship, "sweeps a mine", event.die, event.need, result)
