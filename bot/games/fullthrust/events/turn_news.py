"""Which of Full Thrust's events are news, and how a turn's post words them."""

import re
from string import digits

from bot.reports.officer_news import add_cure, add_deed
from bot.reports.ship_news import ShotFrom
from bot.reports.turn_news import GAMES_WITH_NEWS, TurnNews, Weight, gather, gather_reaction
from rules.battle.events import Reacted
from rules.fullthrust import events, referee_events
from rules.fullthrust.alert_status import AlertChanged, title
from rules.fullthrust.craft import events as craft
from rules.fullthrust.craft.ordnance.plasma_bolt import BOLT
from rules.fullthrust.design.design import GAME
from rules.fullthrust.movement import events as movement
from rules.fullthrust.officers import events as officers
from rules.fullthrust.officers import reaction_effects as reactions
from rules.fullthrust.sensors import events as sensors

GAMES_WITH_NEWS.add(GAME)

_ACTIONS = {
    "evade": "evades the fire of {firer}",
    "halve-attack": "spoils the aim of {firer}",
    "avoid-damage": "turns aside the fire of {firer}",
    "upgrade-battery": "upgrades a battery",
    "reinforce-shields": "reinforces the screens",
    "boost-shields": "boosts the screens",
    "tune-turning": "tunes the helm",
    "tune-engines": "tunes the engines",
    "emergency-thrust": "calls for emergency thrust",
    "boost-shot": "overcharges a battery",
    "second-guess": "waits to see the enemy move",
    "dodge": "steers clear of a collision",
}
_LAUNCHES = {
    "bolt": "launches a plasma bolt",
    "fighters": "launches fighters",
    "missiles": "launches missiles",
    "salvo": "launches a salvo",
    "mine": "lays a mine",
    "nova-cannon": "fires its nova cannon",
    "wave-gun": "fires its wave gun",
}
_DICE = re.compile(r" \(rolled [^)]*\)$")
_SAID_WITH_A_VOWEL = re.compile(r"[aeiouAEIOU]|[FHLMNRSX](?![a-z])")


def _system(label: str) -> str:
    """`a C battery` for `C1 (C battery)`, and `a firecon` for `Firecon2`."""
    name = label.partition(" (")[2].removesuffix(")") or label.rstrip(digits) or label
    name = name[0].lower() + name[1:] if name[1:2].islower() else name
    return f"{'an' if _SAID_WITH_A_VOWEL.match(name) else 'a'} {name}"


@gather.register
def _(event: referee_events.Fired, news: TurnNews) -> None:
    news.fired = True
    news.of(event.target).shots[event.ship.name] = ShotFrom(event.gunner, f"{event.apart or event.distance:.0f} MU")


@gather.register
def _(event: events.DamageTaken, news: TurnNews) -> None:
    ship = news.of(event.ship)
    ship.hits.append(event.points)
    ship.hull_left, ship.hull = event.hull_left, event.hull
    if attacker := event.by.name if event.by else _DICE.sub("", event.cause or ""):
        ship.attackers[attacker] += event.points


@gather.register
def _(event: events.SystemsLost, news: TurnNews) -> None:
    for system in event.systems:
        drive = system.thrust and ("half its drive" if system.thrust[0] else "its drive")
        news.of(event.ship).lost[system.tag or system.label] = drive or _system(system.label)


@gather.register
def _(event: referee_events.RepairsTried, news: TurnNews) -> None:
    """A system that is lost and repaired in one turn is no change."""
    for job in event.jobs:
        if job.done and not news.of(event.ship).lost.pop(job.system, None):
            who = f"{event.engineer.name} of " if event.engineer else ""
            system = "its drive" if job.system.lower() == "drive" else "a system"
            news.add(Weight.MINOR, event.ship, f"{who}{event.ship.name} repairs {system}.")


@gather.register
def _(event: events.CoreSystemHit, news: TurnNews) -> None:
    news.add(Weight.MAJOR, event.ship, f"The {event.name.lower()} of {event.ship.name} is hit.")


@gather.register
def _(event: events.EventCardApplied, news: TurnNews) -> None:
    if event.name and not event.kept:
        news.add(Weight.NOTABLE, event.ship, f"Aboard {event.ship.name}: {event.name}.")


@gather.register
def _(event: events.KeptCardPlayed, news: TurnNews) -> None:
    news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} plays {event.name}.")


@gather.register
def _(event: events.MutinyRolled, news: TurnNews) -> None:
    if event.die >= event.need:
        news.add(Weight.MAJOR, event.ship, f"The mutiny aboard {event.ship.name} is put down.")


@gather.register
def _(
    event: events.LifeSupportFailed
    | events.CaptainRelieved
    | sensors.CloakChanged
    | movement.FtlDriveUsed
    | officers.AttackEvaded,
    news: TurnNews,
) -> None:
    news.quote(Weight.MAJOR, event.ship, event)


@gather.register
def _(event: AlertChanged, news: TurnNews) -> None:
    news.add(Weight.MINOR, event.ship, f"{event.ship.name} goes to {title(event.alert)}.")


@gather.register
def _(event: officers.OfficerActed, news: TurnNews) -> None:
    done, action = event.result, event.paid.action
    if done.patient:
        add_cure(news, event.paid.officer, event.ship, done.patient)
    elif action in _ACTIONS:
        deed = _ACTIONS[action].format(firer=done.firer and done.firer.name)
        add_deed(news, Weight.NOTABLE if done.firer else Weight.MINOR, event.paid.officer, event.ship, deed)


@gather_reaction.register
def _(reaction: reactions.Dodge, event: Reacted, news: TurnNews) -> None:
    add_deed(news, Weight.MAJOR, event.paid.officer, event.ship, f"misses {reaction.body} by a hair")


@gather_reaction.register
def _(reaction: reactions.CancelCard, event: Reacted, news: TurnNews) -> None:
    add_deed(news, Weight.MINOR, event.paid.officer, event.ship, "contains the damage")


@gather.register
def _(event: craft.CraftLaunched, news: TurnNews) -> None:
    news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} {_LAUNCHES[event.what]}.")


@gather.register
def _(event: craft.ScreenMet, news: TurnNews) -> None:
    news.add(Weight.MINOR, event.ship, f"Fighters screen {event.ship.name}.")


@gather.register
def _(event: craft.Scrambled, news: TurnNews) -> None:
    if event.wrecked:
        news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} wrecks a bay in scrambling.")


@gather.register
def _(event: craft.MoraleRolled, news: TurnNews) -> None:
    if event.broken:
        news.add(Weight.NOTABLE, None, f"{event.craft.name} breaks for home.")


@gather.register
def _(event: craft.CraftAttacked, news: TurnNews) -> None:
    news.fired = True


@gather.register
def _(event: craft.FightersFired | craft.PointDefenceFired, news: TurnNews) -> None:
    news.fired = True
    if isinstance(event, craft.FightersFired) and event.lost:
        news.craft_lost["fighter"] += event.lost
    if event.target.type != BOLT:
        news.craft_lost["fighter" if event.target.sort == "fighters" else "missile"] += event.kills


@gather.register
def _(event: sensors.CloakedShipDetected, news: TurnNews) -> None:
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} is detected through its cloak.")


@gather.register
def _(event: movement.MoveTrimmed | movement.HelmTaken, news: TurnNews) -> None:
    news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} cannot fly as ordered.")


@gather.register
def _(event: movement.CollisionRolled, news: TurnNews) -> None:
    how = "scrapes past" if event.die is not None and event.die >= event.need else "runs at"
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} {how} {event.body}.")


@gather.register
def _(event: movement.LeftTheTable, news: TurnNews) -> None:
    away = f"for {event.die} turns" if event.die >= event.need else "for good"
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} leaves the table {away}.")


@gather.register
def _(event: movement.ReturnedToTable | movement.ArrivedByFtl, news: TurnNews) -> None:
    how = "comes out of FTL" if isinstance(event, movement.ArrivedByFtl) else "comes back onto the table"
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} {how}.")
