"""Kafer rolls and chits at a table, by tap."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.battle.battle import Battle, ships_in
from rules.battle.officers.choices import LABEL, table_choices
from rules.battle.tabletop_choices import TabletopChoices, TabletopQuestion, may_order, with_items
from rules.core.choices import Choice, Menu
from rules.core.english import or_less
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.starcruiser.kafers import STIMULI, RollKafers, is_kafer, why_not_roll
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.turn.chit_command import DrawChit
from rules.starcruiser.turn.chit_draw import Cup, can_form_squadrons, is_spent, still_fighting
from rules.starcruiser.turn.fleet_commanders import picks_left

_STIMULI = dict(zip(STIMULI, ("Fired on", "A contact was fired on", "Enemy detected"), strict=True))


class StarCruiserTabletop(TabletopChoices):
    def for_battle(self, view: View, battle: Battle) -> Iterator[Choice | Menu]:
        yield from _chits(view, battle)
        kafers = [ship for ship in ships_in(view, battle) if is_kafer(view, ship) and may_order(view, ship)]
        yield from with_items(TabletopQuestion("Kafer roll", partial(_kafer_rolls, view, kafers), question="Who rolls"))

    def for_ship(self, view: View, ship: Ship) -> Iterator[Menu]:
        if may_order(view, ship):
            yield Menu("Kafer roll", partial(_stimuli, view, [ship], f"#{ship.id}"))
            if ship.active:
                yield Menu(LABEL, partial(table_choices, OFFICERS, view, ship))


def _kafer_rolls(view: View, kafers: Sequence[Ship]) -> Iterator[Choice | Menu]:
    """`all` is the reader's own Kafers, so it is offered only when all that are fighting are in this battle."""
    able = [ship for ship in kafers if not why_not_roll(view, ship, STIMULI[0])]
    own = [ship for ship in fleet(view, view.side) if ship.battle and ship.active and is_kafer(view, ship)]
    if able[1:] and all(ship in kafers for ship in own) and all(ship.side == view.side for ship in able):
        yield TabletopQuestion("All Kafers", partial(_stimuli, view, able, "all"), question="What roused them")
    for ship in able:
        yield TabletopQuestion(ship.name, partial(_stimuli, view, [ship], f"#{ship.id}"), question="What roused it")


def _stimuli(view: View, ships: Sequence[Ship], named: str) -> Iterator[Choice]:
    needs = dict(zip(STIMULI, view.options.of(StarCruiserOptions).kafer_thresholds, strict=True))
    for stimulus, label in (*_STIMULI.items(), (None, "A quiet turn")):
        if any(not why_not_roll(view, ship, stimulus) for ship in ships):
            die = view.options.of(StarCruiserOptions).kafer_die
            detail = f"CQ rises on {or_less(needs[stimulus or 'detected'])} of a d{die}"
            yield Choice(label, RollKafers(ship=named, stimulus=stimulus), detail)


def _chits(view: View, battle: Battle) -> Iterator[Choice | Menu]:
    cup, draw = view.find(Cup, battle.id), Choice("Draw a chit", DrawChit(battle=f"#{battle.id}"))
    if cup is None:
        yield from [draw] * (
            view.options.of(StarCruiserOptions).turn_mode == "chits" and can_form_squadrons(view, battle)
        )
    elif not cup.acted:
        yield from [draw] * (not is_spent(view, cup))
    elif not is_spent(view, cup):
        picks = [
            Choice(f"Activate {each.name}", DrawChit(battle=f"#{battle.id}", squadron=each.name), "commander's pick")
            for each in cup.squadrons
            if each.side == view.side and still_fighting(view, each) and picks_left(view, cup, each.side)
        ]
        yield TabletopQuestion("Next squadron", lambda: (draw, *picks), question="Draw or pick") if picks else draw
