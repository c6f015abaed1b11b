"""Officers and systems: all that is neither helm nor fire, and taking it back."""

from collections.abc import Iterator
from functools import partial

from rules.battle.standing_orders import BEFORE_THE_DICE, REACTIONS, SetStanding, Standing, standing_for
from rules.core.choices import Checkbox, Checklist, Choice, Item, Menu, dotted, submenu
from rules.core.draft import Command
from rules.core.english import count, listed
from rules.fullthrust.alert_status import ALLOWS, SetAlert, title
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.devices import device_items
from rules.fullthrust.choices.officers import action_items, card_items
from rules.fullthrust.choices.summary import other_words, spend_words, use_words
from rules.fullthrust.damage.damage_control import jobs_of
from rules.fullthrust.devices import ALL
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.ship import AFFLICTIONS, Alert
from rules.officers.actions import actions
from rules.officers.officer import aboard

MOST_IN_RESERVE = 3


def systems_menu(chooser: Chooser, with_weapons: bool) -> Menu:
    """`with_weapons` is for a ship that has no Fire menu, and may still send fighters or missiles."""
    now = listed(other_words(chooser.view, chooser.order), most=3)
    return Menu("Officers and systems", lambda: _choices(chooser, with_weapons), now)


def _choices(chooser: Chooser, with_weapons: bool) -> Iterator[Item]:
    yield from _cancellations(chooser)
    for device in (
        device for device in ALL if not (device.helm or device.danger) and (with_weapons or not device.fired)
    ):
        yield from device_items(chooser, device, chooser.order)
    yield from card_items(chooser)
    yield from action_items(chooser)
    if jobs_of(chooser.ft_ship) and chooser.ft_ship.can_repair:
        yield _repairs(chooser)
    if chooser.ship.side == chooser.view.side and aboard(chooser.view, chooser.ship.id):
        yield Menu("Standing orders", partial(_reactions, chooser), "when officers act unasked", stays_open=True)
    yield from submenu("Lower the alert", partial(_alerts, chooser), f"now at {title(chooser.ft_ship.alert)}")
    for device in (device for device in ALL if device.danger):
        yield from device_items(chooser, device, chooser.order)
    if chooser.order != FullThrustOrder():
        yield chooser.choice("Clear its orders", FullThrustOrder(), "hold course, and fire at will")


def _cancellations(chooser: Chooser) -> Iterator[Choice]:
    view, order = chooser.view, chooser.order
    parts = [
        *((use_words(view, use), order.without(use)) for use in order.uses),
        *(
            (spend_words(view, spend), order.replace(spends=tuple(each for each in order.spends if each != spend)))
            for spend in order.spends
        ),
        *(
            (card.card, order.replace(cards=tuple(each for each in order.cards if each != card)))
            for card in order.cards
        ),
    ]
    for words, without in dict(parts).items():
        yield from chooser.offer(f"Cancel {words}", without, keeps=lambda _: True)


def _repairs(chooser: Chooser) -> Checklist:
    ft_ship, order = chooser.ft_ship, chooser.order

    def boxes() -> Iterator[Checkbox]:
        for job in jobs_of(ft_ship):
            yield Checkbox(AFFLICTIONS.get(job) or ft_ship.system(job).label, job, "", job in order.repairs)

    def command(jobs: tuple[str, ...]) -> Command:
        return chooser.set_orders({chooser.ship.id: chooser.nearest(order.replace(repairs=jobs))})

    return Checklist("Repair first", boxes, command, listed(order.repairs, most=3) or "the gravest damage", least=0)


def _policy_words(standing: Standing) -> str:
    words = {"auto": "Whenever it helps", "ask": "Ask me", "never": "Never"}[standing.policy]
    return f"{words}, keeping {count(standing.reserve, 'action')}" if standing.reserve else words


def _reactions(chooser: Chooser) -> Iterator[Menu]:
    yield Menu("Every reaction", partial(_policies, chooser, "all"))
    for reaction in REACTIONS:
        now = _policy_words(standing_for(chooser.view, chooser.ship, reaction))
        label = reaction.replace("-", " ").capitalize()
        yield Menu(label, partial(_policies, chooser, reaction), dotted(now, actions()[reaction].effect))


def _policies(chooser: Chooser, reaction: str) -> Iterator[Choice]:
    auto = Standing(reaction=reaction, policy="auto")
    policies = [
        auto,
        *([] if reaction in BEFORE_THE_DICE else [auto.replace(policy="ask")]),
        auto.replace(policy="never"),
        *(auto.replace(reserve=reserve) for reserve in range(1, MOST_IN_RESERVE + 1)),
    ]
    now = standing_for(chooser.view, chooser.ship, reaction) if reaction in REACTIONS else None
    for each in policies:
        command = SetStanding(ship=f"#{chooser.ship.id}", reaction=reaction, policy=each.policy, reserve=each.reserve)
        yield Choice(_policy_words(each), command, "the turn waits for you" * (each.policy == "ask"), each == now)


def _alerts(chooser: Chooser) -> Iterator[Choice]:
    """In a battle a captain can only lower it."""
    levels = list(Alert)
    for alert in reversed(levels[: levels.index(chooser.ft_ship.alert)]):
        if alert is not Alert.YELLOW_TWO or chooser.view.options.of(FullThrustOptions).yellow_steps == 2:
            command = SetAlert(ship=f"#{chooser.ship.id}", status=alert.value)
            yield Choice(title(alert), command, f"at once, and cannot be undone: {ALLOWS[alert]}")
