"""Treaties, gifts and letters."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME, asking_first, prompted
from bot.console.screen import BACK, Item, Link, Row, Screen, buttons
from bot.messages.events.diplomacy import EFFECTS
from bot.messages.markdown import bold, lines, paragraphs
from bot.messages.pages.treaties import treaty_lines
from bot.messages.render import render
from rules.campaign.diplomacy.choices import gift_choices, letter_prompt, treaty_offers
from rules.campaign.diplomacy.commands import EndTreaty
from rules.campaign.diplomacy.computer import is_computers
from rules.campaign.diplomacy.letters import Letter, MarkLettersRead, mailbox_of, may_write, unread
from rules.campaign.diplomacy.treaties import treaty_between
from rules.core.choices import Choice, dotted
from rules.core.english import count, shortened
from rules.core.participants import Side
from rules.core.state import View

_LETTERS_SHOWN = 2
_LONGEST_EXCERPT = 200


def letter_topics(view: View, now: datetime) -> Iterator[Topic]:
    """One at a time, the oldest first."""
    for number, letter in list(unread(view).items())[:1]:
        screen = partial(_letter_screen, view, number, letter)
        yield Topic(Link(f"A letter from {letter.side.name}", screen, key=f"letter-{number}"), due=True)


def diplomacy_topics(view: View, now: datetime) -> Iterator[Topic]:
    if view.side and (others := [side for side in view.all(Side) if side.id != view.side]):
        screen = partial(_sides_screen, view, view.side, others)
        yield Topic(Link("Diplomacy", screen, "Treaties, gifts and letters", key="diplomacy"))


def _letter_screen(view: View, number: int, letter: Letter) -> Screen:
    answerable = view.find(Side, letter.side.id) and may_write(view, letter.other.id, letter.side.id)
    reply = letter_prompt("Reply", letter.side.id, letter.side.name, number) if answerable else None
    return Screen(lambda: render(letter).text, [buttons(reply, Choice("Done", MarkLettersRead(through=number)), HOME)])


def _relation(view: View, own: int, other: int) -> str:
    treaty = treaty_between(view, own, other)
    return treaty.terms + ", ending when the week turns" * bool(treaty.ended_by) if treaty else "at war"


def _sides_screen(view: View, own: int, others: list[Side]) -> Screen:
    def link(side: Side) -> Link:
        points, computer = count(side.victory_points, "victory point"), "the computer" * is_computers(view, side.id)
        detail = dotted(_relation(view, own, side.id), points, computer)
        return Link(side.name, partial(_side_screen, view, own, side), detail, key=str(side.id))

    return Screen(
        lambda: lines(bold("Diplomacy"), treaty_lines(view)),
        [Row("Which side", lambda: map(link, others)), buttons(HOME)],
    )


def _side_screen(view: View, own: int, other: Side) -> Screen:
    treaty = treaty_between(view, own, other.id)

    def text() -> str:
        letters = [each for each in mailbox_of(view, own).letters if other.id in (each.side.id, each.other.id)]
        latest = (each.replace(text=shortened(each.text, _LONGEST_EXCERPT)) for each in letters[-_LETTERS_SHOWN:])
        return paragraphs(
            lines(
                f"{bold(other.name)}: {_relation(view, own, other.id)}.",
                *(f"-# {terms.capitalize()}: {effect}." for terms, effect in EFFECTS.items()),
            ),
            *(render(letter).text for letter in latest),
        )

    def deeds() -> Iterator[Item]:
        yield from treaty_offers(view, own, other.id)
        if treaty and not treaty.ended_by:
            question = (
                f"End your {treaty.terms} with {bold(other.name)}? All are told now. It holds until the week turns."
            )
            yield asking_first(
                f"End the {treaty.terms}", question, Choice("Give notice", EndTreaty(side=f"#{other.id}"))
            )
        if not is_computers(view, other.id) and may_write(view, own, other.id):
            yield letter_prompt("Write a letter", other.id, other.name)
        yield BACK

    gifts = Row("Give", lambda: prompted(gift_choices(view, own, other.id), (other.name,)))
    return Screen(text, [gifts, Row("Buttons", deeds, as_buttons=True)])
