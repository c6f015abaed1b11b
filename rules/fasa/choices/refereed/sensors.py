"""Scanning an enemy, and searching for the cloaked."""

from collections.abc import Iterator
from functools import partial

from rules.core.choices import Choice, Item, Menu
from rules.fasa.choices.refereed.chooser import FasaChooser, away
from rules.fasa.choices.refereed.summary import system_words
from rules.fasa.order import ARC_WORDS, ScanOrder
from rules.fasa.sensors import questions
from rules.fasa.ship import FasaShip

_ANSWERS = {
    "power": "how it has shared its power",
    "movement": "its movement points",
    "shields": "which are up",
    "weapons": "which are armed",
    "settings": "spreads, double charges and arcs",
}


def sensor_menus(chooser: FasaChooser) -> Iterator[Menu]:
    if chooser.fasa_ship.track("sensors").out:
        return
    if not all(enemy.hidden for enemy in chooser.enemies):
        yield Menu("Scan", partial(_scans, chooser), "one question a phase, once sensors lock")
    if any(enemy.hidden for enemy in chooser.enemies):
        yield Menu("Search for cloaked ships", partial(_searches, chooser), "one arc in each phase")


def _scans(chooser: FasaChooser) -> Iterator[Item]:
    seen = [enemy for enemy in chooser.enemies if not enemy.hidden]
    if seen[1:]:
        for enemy in seen:
            yield Menu(f"Scan {chooser.name(enemy.id)}", partial(_questions, chooser, enemy.id), away([chooser], enemy))
    else:
        yield from _questions(chooser, seen[0].id)
    if chooser.order.scan:
        yield from chooser.offer("Do not scan", chooser.order.replace(scan=None))


def _questions(chooser: FasaChooser, target: int) -> Iterator[Choice]:
    for question in questions(chooser.view.get(FasaShip, target)):
        order = chooser.order.replace(scan=ScanOrder(target=target, question=question), search=None)
        answer = _ANSWERS.get(question, "its points" if question.startswith("shield-") else "its charge")
        yield from chooser.offer(f"Ask about {system_words(question)}", order, answer)


def _searches(chooser: FasaChooser) -> Iterator[Choice]:
    order = chooser.order.replace(scan=None)
    yield from chooser.offer("Search where it was last seen", order.replace(search=None), "not while you are cloaked")
    for arc, word in ARC_WORDS.items():
        yield from chooser.offer(f"Search {word}", order.replace(search=arc))
