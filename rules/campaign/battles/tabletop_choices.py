"""The report of damage at a table, by tap."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.battle.tabletop_choices import MOST_POINTS_LISTED, Offer, TabletopQuestion, by_whom, firers_at
from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.games import game_of
from rules.core.choices import Choice
from rules.core.english import count
from rules.core.ships import Ship
from rules.core.state import View

ON_ONE_PAGE = 20


def damage_prompt(view: View, ship: Ship) -> TabletopQuestion:
    game, several = game_of(ship), sum(firer is not None for firer in firers_at(view, ship)) != 1
    question = "Who fired" if several else game.tabletop.hit_question
    return TabletopQuestion(
        f"{ship.name} is hit", partial(_choices, view, ship), game.condition(view, ship), question=question
    )


def _choices(view: View, ship: Ship) -> Iterable[Offer]:
    if not ship.active:
        return ()
    own = game_of(ship).tabletop.hits(view, ship)
    return by_whom(firers_at(view, ship), partial(_points, view, ship), "How many points") if own is None else own


def _points(view: View, ship: Ship, by: str) -> Iterator[Offer]:
    tabletop = game_of(ship).tabletop
    armoured, layered = tabletop.has_armour(view, ship), tabletop.has_layers(view, ship)

    def report(points: int) -> Offer:
        label, command = count(points, "point"), ReportDamage(ship=f"#{ship.id}", points=points, by=by)
        if armoured:
            return TabletopQuestion(label, partial(_pierced, command, layered), question="How many pass the armour")
        return Choice(label, command)

    yield from map(report, range(1, ON_ONE_PAGE + 1))
    more = range(ON_ONE_PAGE + 1, MOST_POINTS_LISTED + 1)
    yield TabletopQuestion(f"Over {ON_ONE_PAGE}", lambda: map(report, more), question="How many points")


def _pierced(command: ReportDamage, layered: bool) -> Iterator[Choice]:
    yield Choice("Armour first", command, "as with most hits")
    if layered:
        yield Choice("One piercing hit", command.replace(piercing=True), "a point on each layer, as with a K-gun")
        yield Choice("All to the hull", command.replace(hull=command.points), "as with a needle")
    past = "the outer layer" if layered else "the armour"
    yield from (Choice(f"{n} past {past}", command.replace(pierce=n)) for n in range(1, command.points + 1))
