"""`/help` and `/rule`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.help.manual import Passage, passages
from bot.messages.markdown import headed, paragraphs, plain
from bot.messages.pages.status import option_line
from bot.messages.post import Post
from bot.messages.presenter import academy_buttons
from rules.campaign.games import GAMES
from rules.cards.event_deck import EventCard, stock_cards
from rules.core import data
from rules.core.english import count
from rules.core.names import keyword, slug
from rules.core.options import Options
from rules.officers.actions import Action, actions

FIRST_TOPIC = "start"
ACADEMY = "New here? Press **Academy** for a first battle: five minutes, in private."
_ALIKE = ("hail", "cure", "save-life")
_WHEN = {
    "before-battle": "Declared after a battle opens and before its first move or damage.",
    "battle": "Declared during a battle.",
    "reaction": "An answer to what has just happened.",
}


@cache
def topics() -> dict[str, Passage]:
    return {name: passage for passage in passages() for name in passage.topics}


@cache
def rules() -> dict[str, Passage]:
    """The manual's rules, and a page for each action and event card, to which a rule of its name adds."""
    made = {action.id: _action_facts(action) for action in actions().values()}
    made |= {card.id: _card_facts(card) for card in stock_cards()}
    written = {name: passage for passage in passages() for name in passage.rules}
    for name, facts in made.items():
        if more := written.get(name):
            ruling = more.text if "**Ruling" in more.text else f"**Ruling.** {more.text}"
            made[name] = replace(more, title=facts.title, text=paragraphs(facts.text, ruling))
    for action in actions().values():
        made[action.id] = replace(made[action.id], text=paragraphs(made[action.id].text, _in_other_games(action)))
    return written | made


def _action_facts(action: Action) -> Passage:
    effect = action.effect[0].upper() + action.effect[1:]
    return Passage(title=action.id, text=f"{effect}. {_WHEN[action.when]}\nPrices: {action.price_list}.")


def _in_other_games(action: Action) -> str:
    effects = () if action.id in _ALIKE else action.games.items()
    return "\n".join(f"**{GAMES[game].title}:** {effect}." for game, effect in effects)


def _card_facts(card: EventCard) -> Passage:
    if card.kept:
        return Passage(title=card.name, text=f"An event card to keep, for `/threshold play`: {card.text}.")
    lasts = f" It lasts {count(card.turns, 'turn')}, from the next." if card.turns else ""
    return Passage(title=card.name, text=f"An event card: {card.text}.{lasts}")


def help_page(typed: str | None) -> list[Post]:
    name = keyword(typed or FIRST_TOPIC, topics(), "help topic")
    others = " · ".join(f"`{other}`" for other in sorted(topics()) if other != name)
    buttons = academy_buttons() if name == FIRST_TOPIC else ()
    text = paragraphs(ACADEMY * bool(buttons), topics()[name].text, f"More with `/help`: {others}")
    return [Post(text, title=topics()[name].title, buttons=buttons)]


def _rule_meant(typed: str, games: Sequence[str]) -> tuple[str, list[str]]:
    """The page for the first of these games that has one, and the names that give the other games' pages."""
    shared: dict[str, dict[str, str]] = data.table("rule_names")
    in_full = {f"{game}-{name}": page for name, pages in shared.items() for game, page in pages.items()}
    if slug(typed) in in_full:
        return in_full[slug(typed)], []
    name = keyword(typed, rules(), "rule")
    if name not in shared:
        return name, []
    meant = next(game for game in (*games, *shared[name]) if game in shared[name])
    return shared[name][meant], [f"{game}-{name}" for game in shared[name] if game != meant]


def rule_page(typed: str, options: Options, games: Sequence[str] = ()) -> list[Post]:
    """`games` are those that the reader plays, the likeliest first."""
    name, others = _rule_meant(typed, games)
    rule = rules()[name]
    see_also = "-# In other games: " + " · ".join(f"`{other}`" for other in others) if others else ""
    in_force = headed("In force here", (option_line(options, name) for name in rule.options))
    more = f"-# The manual has more, in {rule.page}." if rule.continues else ""
    return [Post(paragraphs(rule.text, in_force, more, see_also), title=plain(rule.title))]
