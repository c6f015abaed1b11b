"""The exact chances of an attack, as ships stand now and before any officer acts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rules.battle.battle import Battle
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.damage.layers import layers_of
from rules.fullthrust.fire.allocation import volley_shots
from rules.fullthrust.fire.damage_chances import DamageChances
from rules.fullthrust.fire.shared_power import within_its_power
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import FireOrder, order_of
from rules.fullthrust.savasku.pools import powered
from rules.fullthrust.ship import FullThrustShip, Scan, ship_state_of
from rules.fullthrust.table.positions import on_the_table
from rules.fullthrust.table.restrictions import why_no_fire


@dataclass(frozen=True)
class Odds:
    shots: Sequence[Shot]
    totals: Sequence[float]
    """The chance of each damage total from 0. The last is of that much or more, which is a certain kill."""
    threshold: float
    """That it fills a row and the ship lives to check."""
    kill: float
    exact: bool = True
    """Of those two, which may be too low against layered armour if the outcomes are too many to follow."""


def odds_against(campaign: Campaign, ship: Ship, target: Ship) -> Odds:
    ship_state_of(campaign, ship)
    battle = campaign.find(Battle, ship.battle)
    if battle is None or not battle.refereed:
        raise Refusal(f"Odds need to know where ships are, and {ship.name} is not in a refereed battle.")
    if (
        cause := "it is out of the fight, or out of sight"
        if ship not in on_the_table(campaign, battle)
        else why_no_fire(campaign, ship)
    ):
        raise Refusal(f"{ship.name} cannot fire: {cause}.")
    for party in (ship, target):
        if ship_state_of(campaign, party).known < Scan.DAMAGE:
            raise Refusal(f"Odds need the sheet of {party.name}, and your side has not scanned it in full.")
    solver = FireSolver(campaign, ship)
    solver.ft_ship = powered(campaign, ship, order_of(campaign, ship))
    shots = within_its_power(solver.ft_ship, volley_shots(solver, FireOrder(target=target.id), ()))
    return odds_of(shots, campaign.get(FullThrustShip, target.id))


def odds_of(shots: Sequence[Shot], ft_ship: FullThrustShip) -> Odds:
    most = ft_ship.hull_left + ft_ship.armour_left
    chances = DamageChances([(shot.battery.weapon, shot.aim, shot.dice) for shot in shots], most)
    hull = [0.0] * (ft_ship.hull_left + 1)
    for points, chance in enumerate(chances.behind(layers_of(ft_ship, shots[0].aim.buried))):
        hull[min(ft_ship.hull_left, points * ft_ship.alert.hull_damage)] += chance
    to_the_row = next(end for end in accumulate(ft_ship.design.rows) if end > ft_ship.damage) - ft_ship.damage
    return Odds(shots, chances.behind(()), sum(hull[to_the_row:-1]), hull[-1], chances.exact)
