"""`/help` and `/rule`."""

from functools import cache

import data
from bot.messages.post import Post
from bot.messages.status import option_line
from bot.messages.text import headed, paragraphs, plain
from rules.core.files import Typed
from rules.core.names import keyword
from rules.core.options import Options
from rules.officers.actions import actions
from rules.thresholds.event_deck import stock_cards

FIRST_TOPIC = "start"
_WHEN = {
    "before-battle": "Declared after a battle opens and before its first move or damage.",
    "battle": "Declared during a battle.",
    "reaction": "An answer to what has just happened. You are asked, unless a standing order settles it.",
}


class Topic(Typed):
    title: str
    text: str
    ruling: str = ""
    options: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    return {name: Topic(**table) for name, table in data.table("help").items()}


@cache
def rules() -> dict[str, Topic]:
    """The summaries, and one for each action and event that has none of its own."""
    written = {name: Topic(**table) for name, table in data.table("rules").items()}
    made = {card.id: Topic(title=card.name, text=f"An event card: {card.text}.") for card in stock_cards()}
    for action in actions().values():
        facts = f"{action.effect[0].upper()}{action.effect[1:]}. {_WHEN[action.when]}\nPrices: {action.price_list}."
        extra = written.pop(action.id, Topic(title=action.id, text=""))
        made[action.id] = extra.model_copy(update={"text": paragraphs(facts, extra.text)})
    return written | {name: topic for name, topic in made.items() if name not in written}


def help_page(typed: str | None) -> list[Post]:
    name = keyword(typed or FIRST_TOPIC, topics(), "help topic")
    others = " · ".join(f"`{other}`" for other in topics() if other != name)
    return [Post(paragraphs(topics()[name].text, f"More with `/help`: {others}"), title=topics()[name].title)]


def rule_page(typed: str, options: Options) -> list[Post]:
    rule = rules()[keyword(typed, rules(), "rule")]
    in_force = headed("In force here", (option_line(options, name) for name in rule.options))
    return [
        Post(paragraphs(rule.text, rule.ruling and f"**Our ruling.** {rule.ruling}", in_force), title=plain(rule.title))
    ]
