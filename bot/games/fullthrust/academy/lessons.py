"""Which lesson comes next, and which of the console's choices it offers.

A path has a letter for each tap, and playing it again from the start gives the same battle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache
from itertools import islice
from string import ascii_lowercase

from bot.console.screens.decisions import reaction_link
from bot.games.fullthrust.academy.exercise import SHIP, Exercise, opening
from rules.battle.answers import Answer
from rules.battle.officers.hails import why_not_hail
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.order_commands import Ready, choices_for
from rules.core.choices import Choice, Item, Menu
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.fullthrust.events import CardsDrawn
from rules.fullthrust.order import FullThrustOrder, order_of

SEND = "_"
PATHS_KEPT = 128
OFFICERS = "Officers and systems"
ACTIONS = ("Boost shot", "Boost shields")


class Lesson(Enum):
    STEER = "Steer"
    FIRE = "Fire"
    ACTION = "An officer's action"
    THRESHOLD = "A threshold"
    HAIL = "Hail"


@dataclass(frozen=True)
class Progress:
    path: str
    exercise: Exercise
    lesson: Lesson | None
    """None once the academy is over."""
    learnt: frozenset[Lesson] = frozenset()
    news: tuple[Event, ...] = ()
    """What has happened since the last lesson."""
    before: "Progress | None" = field(default=None, repr=False, compare=False)
    """The tap before, in the same lesson."""

    @property
    def order(self) -> FullThrustOrder:
        return order_of(self.exercise.view, self.exercise.ship)

    @property
    def so_far(self) -> list["Progress"]:
        return [*self.before.so_far, self] if self.before else [self]

    @cached_property
    def menu(self) -> Menu:
        """As the console has it, with all its choices."""
        match self.lesson:
            case Lesson.STEER:
                return _menu(self.exercise, "Helm")
            case Lesson.FIRE:
                return _menu(self.exercise, "Fire")
            case Lesson.THRESHOLD:
                return Menu("React", lambda: _answers(self.exercise), as_buttons=True)
        return _menu(self.exercise, OFFICERS)

    @cached_property
    def choices(self) -> list[Choice]:
        """The helm's add up. Any other takes the place of the one before."""
        match self.lesson:
            case None:
                return []
            case _ if self.before and self.lesson is not Lesson.STEER:
                return self.so_far[0].choices
            case Lesson.FIRE:
                return list(_choices(self.menu.items(), "Fire at ", unless="Fire at will"))
            case Lesson.ACTION:
                items = list(self.menu.items())
                return [choice for action in ACTIONS for choice in islice(_choices(items, action), 1)]
            case Lesson.HAIL:
                names = _hailable(self.exercise)
                return [each for each in _choices(self.menu.items(), "Hail") if each.label.endswith(names)]
        return list(_choices(self.menu.items()))

    @property
    def taps(self) -> dict[str, Choice]:
        """By the path that each leads to. A lesson's turn is sent only once it is tried, if it can be."""
        stem = self.path if self.lesson is Lesson.STEER else self.so_far[0].path
        taps = {stem + letter: choice for letter, choice in zip(ascii_lowercase, self.choices, strict=False)}
        if self.before or (self.lesson and not taps):
            taps[self.path + SEND] = Choice("Send", Ready(call=self.exercise.call.id, despite_warnings=True))
        return taps


def _menu(exercise: Exercise, label: str) -> Menu:
    menus = choices_for(exercise.view, exercise.call, exercise.ship)
    return next((menu for menu in menus if menu.label == label), Menu(label, list))


def _choices(items: Iterable[Item], start: str = "", unless: str = "") -> Iterator[Choice]:
    """Those whose labels start so, from their submenus too."""
    for item in (item for item in items if item.label.startswith(start) and item.label != unless):
        if isinstance(item, Menu):
            yield from _choices(item.items())
        elif isinstance(item, Choice):
            yield item


def _answers(exercise: Exercise) -> Iterator[Choice]:
    link = reaction_link(exercise.view, exercise.decision) if exercise.decision else None
    for item in (item for row in (link.screen().rows if link else ()) for item in row.items()):
        if isinstance(item, Choice) and isinstance(item.command, Answer) and not item.command.auto:
            yield item


def _hailable(exercise: Exercise) -> tuple[str, ...]:
    return tuple(enemy.name for enemy in exercise.enemies if not why_not_hail(exercise.view, exercise.ship, enemy))


def cards_drawn(progress: Progress) -> CardsDrawn | None:
    drawn = (event for event in progress.news if isinstance(event, CardsDrawn))
    return next((event for event in drawn if event.ship.name == SHIP), None)


def _given(exercise: Exercise, menu: str, label: str) -> Exercise:
    """With an order that the instructor gives, so that the player has one thing to do."""
    choice = next(_choices(_menu(exercise, menu).items(), label), None)
    return exercise.after(choice.command) if choice and not choice.chosen else exercise


def _next_lesson(exercise: Exercise, learnt: frozenset[Lesson]) -> Lesson | None:
    """A threshold is taught when it comes. A hail is taught last, and until it can be the guns go on firing."""
    if exercise.decision:
        return Lesson.THRESHOLD
    if Lesson.HAIL in learnt or not (exercise.battle.open and exercise.enemies):
        return None
    due = (lesson for lesson in (Lesson.FIRE, Lesson.ACTION) if lesson not in learnt)
    return next(due, Lesson.HAIL if Lesson.THRESHOLD in learnt and _hailable(exercise) else Lesson.FIRE)


def _finished(progress: Progress, path: str, exercise: Exercise) -> Progress:
    """After the tap that ends a lesson. Only one decision is put to the player."""
    assert progress.lesson
    learnt, deciding = progress.learnt | {progress.lesson}, progress.lesson is Lesson.THRESHOLD
    view = exercise.view
    while deciding and (decision := exercise.decision):
        exercise = exercise.after(Answer(decision=decision.id, player=view.user))
    entries = exercise.journal[len(progress.exercise.journal) :]
    news = tuple(event for entry in entries for event in entry.events if event.seen_by(view.user, view.side))
    if deciding and exercise.battle.open:
        exercise = exercise.after(SetStanding(ship=SHIP, reaction="save-system", policy="never"))
    lesson = _next_lesson(exercise, learnt)
    if lesson not in (None, Lesson.THRESHOLD):
        exercise = _given(exercise, "Manoeuvre", f"Close on {exercise.enemies[0].name}")
    if lesson is Lesson.ACTION:
        exercise = _given(exercise, "Fire", f"Fire at {exercise.enemies[0].name}")
    if lesson is Lesson.HAIL:
        exercise = _given(exercise, "Fire", "Hold fire").after(SetStanding(ship=SHIP, reaction="evade", policy="auto"))
    return Progress(path, exercise, lesson, learnt, news)


@lru_cache(PATHS_KEPT)
def progress_at(path: str) -> Progress:
    """A helm order that is reached twice keeps its first path, so that a path stays short."""
    if not path:
        return Progress("", opening(), Lesson.STEER)
    last = progress_at(path[:-1])
    if (choice := last.taps.get(path)) is None:
        raise Refusal("The academy has changed since that message. Start it again from `/help`.")
    exercise = last.exercise.after(choice.command)
    if path.endswith(SEND) or last.lesson is Lesson.THRESHOLD:
        return _finished(last, path, exercise)
    progress = replace(last, path=path, exercise=exercise, before=last)
    same = (each for each in last.so_far if last.lesson is Lesson.STEER and _move(each) == _move(progress))
    return next(same, progress)


def _move(progress: Progress) -> tuple[int, int]:
    move = progress.order.move
    return (move.turn, move.change) if move else (0, 0)
