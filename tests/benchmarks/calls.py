"""How often players are called in a 5-against-5 battle, and how many of those calls are empty.

Whenever a ship has no intent, its player takes the console's "All go to" for their objective's place, or else
"All close on" for the nearest enemy. Then they Send.
A call is empty if it is not the first, no intent has ended, Send brings no warning, and nobody then fires or launches.
"""

from dataclasses import dataclass
from functools import partial
from statistics import median

from rules.battle.events import OrdersCalled, TurnFought
from rules.battle.objectives.goals import goals_for
from rules.battle.orders.calls import SavedOrder, call_in, waited_for
from rules.battle.orders.entry import ships_to_order
from rules.campaign.battles.order_commands import Ready, fleet_choices_for
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import Join
from rules.core import data
from rules.core.draft import NeedsConfirmation
from rules.engine import view
from rules.fullthrust.craft.events import CraftLaunched
from rules.fullthrust.referee_events import Fired
from tests.benchmarks.figures import Finding
from tests.duels import BATTLES, SEATS, WARSHIPS, fleet_of, mustered, over_seeds


@dataclass
class Calls:
    """Counted for each player who is asked."""

    asked: int = 0
    empty: int = 0
    only_enemy_fires: int = 0
    in_the_battle: int = 0
    flown: int = 0


def _answer(table, call, player):
    """Returns whether the player had a new choice."""
    reader = view(table.campaign, player.id)
    ships = ships_to_order(reader, call)
    unsteered = not all((saved := reader.find(SavedOrder, ship.id)) and saved.order.intent for ship in ships)
    manoeuvres = list(fleet_choices_for(reader, call, ships)[0].items()) if unsteered else ()
    places = (goal.place for goal in goals_for(reader, table.battle, reader.side) if goal.place)
    wanted = [*(f"All go to {place}" for place in places), "All close on"]
    if choice := next((each for label in wanted for each in manoeuvres if each.label.startswith(label)), None):
        table.do(choice.command, player)
    try:
        table.do(Ready(), player)
    except NeedsConfirmation as warned:
        table.do(warned.confirmed, player)
        return True
    return unsteered


def _who_fired(table, entry):
    """The sides that did, in the first turn that the entry fought."""
    turn, sides = 0, set()
    for event in entry.events:
        turn += isinstance(event, TurnFought)
        if turn == 1 and isinstance(event, Fired | CraftLaunched):
            sides.add(event.ship.name.rpartition(" ")[0])
    return sides


def fight(objectives, designs, seed):
    """Odd seeds have two players, and even ones a player against the computer."""
    fleet, calls = fleet_of(seed, designs=designs), Calls()
    table, seats = mustered(seed, (fleet, fleet)), dict(list(SEATS.items())[: 1 + seed % 2])
    for side, player in seats.items():
        table.do(Join(side=side), player)
    table.do(StartBattle(battle_kind="refereed", objective=objectives[seed // 2 % len(objectives)]))
    while table.battle.open:
        call = call_in(table.campaign, table.battle.id)
        waited = waited_for(table.campaign, call, table.now) if call else ()
        had_choice = {side: _answer(table, call, player) for side, player in seats.items() if player.id in waited}
        fired = _who_fired(table, table.meet_next_deadline())
        idle = [side for side, chose in had_choice.items() if not chose and side not in fired]
        calls.asked += len(had_choice)
        calls.empty += len(idle) * (not fired)
        calls.only_enemy_fires += len(idle) * bool(fired)
    calls.in_the_battle = sum(bool(event.mentions) and not event.reminder for event in table.events(OrdersCalled))
    calls.flown = len(table.battle.flown)
    return calls


async def measure(folder):
    objectives = [each["name"] for each in data.table("objectives")["objective"]]
    return [
        *_findings("with an objective", objectives),
        *_findings("with no objective", ["none"]),
        *_findings("of light ships, with no objective", ["none"], ("Corvette", "Frigate", "Destroyer")),
    ]


def _findings(sort, objectives, designs=WARSHIPS):
    battles = over_seeds(partial(fight, objectives, designs), range(BATTLES))
    asked, empty, one_way, flown = (
        sum(getattr(each, field) for each in battles) for field in ("asked", "empty", "only_enemy_fires", "flown")
    )
    middle = median(each.in_the_battle for each in battles)
    return [
        Finding(
            f"calls with no shot and no choice, in {BATTLES} battles {sort}: {empty} of {asked}, {empty / asked:.1%}; "
            f"in {one_way} more only the enemy fired; {flown} turns were flown at once",
            "under 3%",
            empty < 0.03 * asked,
        ),
        Finding(f"calls in a 5-against-5 battle {sort}, median of {BATTLES}: {middle:g}", "4 to 6", 4 <= middle <= 6),
    ]
