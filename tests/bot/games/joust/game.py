"""Joust, a tiny refereed game. Each turn a ship rams an enemy for 2 damage, or guards and takes half."""

from typing import ClassVar, Literal

from rules.battle.agenda import Step
from rules.battle.awards import wreck
from rules.battle.battle import Battle, enemies_of, ships_in
from rules.battle.control import COMPUTER
from rules.battle.events import SavedLine, TurnFought
from rules.battle.game import Game, Hit
from rules.battle.orders.calls import Order, SavedOrder, issue_call
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.preview import Preview
from rules.battle.referee import Referee
from rules.battle.victory import advance
from rules.core.choices import Choice, Menu
from rules.core.events import Event, Ref
from rules.core.model import Record
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship

NAME = "joust"
MOVES = ("ram", "guard")
RAM = 2


class JoustDesign(Design):
    kind: Literal["joust-design"] = "joust-design"
    game: ClassVar[str] = NAME
    hull: int


class JoustShip(Record):
    kind: Literal["joust-ship"] = "joust-ship"
    design: JoustDesign
    hull: int


class JoustOrder(Order):
    kind: Literal["joust-order"] = "joust-order"
    move: Literal["ram", "guard"] = "guard"


class Rammed(Event):
    kind: Literal["joust-rammed"] = "joust-rammed"
    ship: Ref
    points: int


def order_of(campaign, ship):
    saved = campaign.find(SavedOrder, ship.id)
    return saved.order if saved else JoustOrder()


class TakeDamage(Step):
    kind: Literal["joust-damage"] = "joust-damage"
    hit: Hit

    def run(self, draft):
        ship, state = draft.get(Ship, self.hit.ship), draft.get(JoustShip, self.hit.ship)
        draft.emit(Rammed(ship=ship.ref, points=self.hit.points))
        if not draft.update(state, hull=max(0, state.hull - self.hit.points)).hull and ship.active:
            wreck(draft, ship, exploded=False, by=self.hit.by)
        return ()


class Ram(Step):
    kind: Literal["joust-ram"] = "joust-ram"
    ships: tuple[int, ...]

    def run(self, draft):
        draft.update(draft.get(Battle, draft.battle), joined=True)
        for ship in draft.each(Ship, self.ships):
            if order_of(draft, ship).move == "ram":
                target = next(enemy for enemy in enemies_of(draft, ship) if enemy.active)
                points = RAM // 2 if order_of(draft, target).move == "guard" else RAM
                yield TakeDamage(hit=Hit(ship=target.id, by=ship.id, points=points))


class NextJoust(Step):
    kind: Literal["joust-next"] = "joust-next"

    def run(self, draft):
        battle = draft.get(Battle, draft.battle)
        for id in battle.ships:
            draft.drop(SavedOrder, id)
        if onward := advance(draft, battle, last_shot=None):
            call_for_orders(draft, onward)
        return ()


def call_for_orders(draft, battle):
    issue_call(draft, battle, "the-joust", [ship for ship in ships_in(draft, battle) if ship.active])


class JoustOrderEntry(OrderEntry):
    example = "ram"

    def set_order(self, ship, order):
        self.require_orderable(ship)
        line = f"{ship.name}: {order.move}"
        self.save(ship, order, SavedLine(ship=ship.ref, line=line, outcome=f"It will {order.move}."), line)

    def take_lines(self, ship, own, shared):
        self.steer(ship, (own or shared)[-1])

    def steer(self, ship, move):
        self.set_order(ship, JoustOrder(move=keyword(move, MOVES, "move")))

    def aim(self, ship, target, weapons):
        raise Refusal("A galley has no guns.")


class JoustReferee(Referee):
    order_entry = JoustOrderEntry

    def is_set_up(self, campaign, battle):
        return True

    def begin(self, draft, battle, field):
        call_for_orders(draft, battle)

    def order(self, view, ship):
        return order_of(view, ship)

    def line(self, view, ship):
        return f"{ship.name}: {order_of(view, ship).move}"

    def warnings(self, view, call, ship):
        return ()

    def preview(self, view, call, ship, order):
        return Preview()

    def choices(self, view, call, ship, set_orders):
        return [Menu("Move", lambda: [Choice(move, set_orders({ship.id: JoustOrder(move=move)})) for move in MOVES])]

    def give_ai_orders(self, draft, call, ships):
        for ship in ships:
            JoustOrderEntry(draft, call, COMPUTER, ship.side).set_order(ship, JoustOrder(move="ram"))

    def heading(self, campaign, call):
        return TurnFought(name=campaign.get(Battle, call.battle).name, turn=call.turn)

    def resolve(self, call):
        return [Ram(ships=call.ships), NextJoust()]


class Joust(Game):
    name = NAME
    title = "Joust"
    referee = JoustReferee()

    def designs(self):
        return [JoustDesign(name="Galley", points=10, hull=5)]

    def launch(self, draft, ship, design):
        draft.put(JoustShip(id=ship, design=design, hull=design.hull))

    def forget(self, draft, ship):
        draft.drop(JoustShip, ship.id)

    def hull_left(self, campaign, ship):
        return campaign.get(JoustShip, ship.id).hull

    def condition(self, campaign, ship):
        return f"{self.hull_left(campaign, ship)} planks"

    def strike(self, hit):
        return TakeDamage(hit=hit)
