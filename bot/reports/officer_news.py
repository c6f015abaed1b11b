"""Hails and officers' actions in any game, as a turn's post words them."""

from bot.reports.turn_news import TurnNews, Weight, gather, gather_reaction
from rules.battle.events import Reacted
from rules.battle.officers.events import ActionUsed, AvoidHit, Hailed, SaveLife, SaveSystem
from rules.core.events import Ref

_DEEDS = {
    "evade": "evades the fire of {firer}",
    "halve-attack": "spoils the aim of {firer}",
    "upgrade-battery": "upgrades a weapon",
    "reinforce-shields": "reinforces the defences",
    "boost-shields": "boosts the defences",
    "tune-turning": "tunes the helm",
    "tune-engines": "tunes the engines",
    "boost-shot": "gets in another shot",
    "second-guess": "waits to see the enemy move",
}


def add_deed(news: TurnNews, weight: Weight, officer: Ref, ship: Ref, deed: str) -> None:
    news.add(weight, ship, f"{officer.name} of {ship.name} {deed}.")


def add_cure(news: TurnNews, doctor: Ref, ship: Ref, patient: Ref) -> None:
    deed = "treats their own wounds" if patient.id == doctor.id else f"gets {patient.name} back on duty"
    add_deed(news, Weight.NOTABLE, doctor, ship, deed)


@gather.register
def _(event: Hailed, news: TurnNews) -> None:
    if event.die < event.need:
        news.add(Weight.NOTABLE, event.target, f"{event.target.name} refuses to surrender to {event.ship.name}.")


@gather_reaction.register
def _(reaction: AvoidHit, event: Reacted, news: TurnNews) -> None:
    deed = f"turns aside {reaction.points} damage from {reaction.firer}"
    add_deed(news, Weight.MAJOR, event.paid.officer, event.ship, deed)


@gather_reaction.register
def _(reaction: SaveLife, event: Reacted, news: TurnNews) -> None:
    news.add(Weight.MAJOR, event.ship, f"{event.paid.officer.name} saves the life of {reaction.officer}.")


@gather_reaction.register
def _(reaction: SaveSystem, event: Reacted, news: TurnNews) -> None:
    add_deed(news, Weight.MINOR, event.paid.officer, event.ship, "contains the damage")


@gather.register
def _(event: ActionUsed, news: TurnNews) -> None:
    if event.patient:
        add_cure(news, event.paid.officer, event.ship, event.patient)
    else:
        deed = _DEEDS[event.paid.action].format(firer=event.firer and event.firer.name)
        add_deed(news, Weight.NOTABLE if event.firer else Weight.MINOR, event.paid.officer, event.ship, deed)
