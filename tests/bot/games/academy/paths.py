"""Playing the academy through its rules."""

from bot.games.fullthrust.academy.lessons import SEND, Lesson, progress_at
from rules.battle.officers.events import Hailed


def helm_paths():
    """One path to each move that the helm can reach."""
    paths, moves = [""], {None}
    for path in paths:
        for tap in progress_at(path).taps:
            if not tap.endswith(SEND) and (move := progress_at(tap).order.move) not in moves:
                moves.add(move)
                paths.append(tap)
    return paths[1:]


def endings(progress, lessons=(Lesson.STEER,)):
    """Every way on from here, with the lessons that it met."""
    if progress.lesson is None:
        yield progress, lessons
    for tap in progress.taps:
        after = progress_at(tap)
        yield from endings(progress_at(tap + SEND) if after.before else after, (*lessons, progress.lesson))


def check_every_path_from(helm):
    played = list(endings(progress_at(helm + SEND)))
    assert len(played) >= 2 * 2 * 2, "two targets, two actions, and to save a system or pass"
    for ending, lessons in played:
        assert sorted(lessons, key=list(Lesson).index) == list(Lesson), ending.path
        assert ending.path.count(SEND) == 4, ending.path
        assert any(isinstance(event, Hailed) for event in ending.news), ending.path
        assert ending.exercise.ship.active, ending.path
