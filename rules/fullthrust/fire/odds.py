"""The exact chances of an attack, as ships stand now and before any officer acts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rules.battle.battle import Battle
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.damage.armour_and_hull import share_out
from rules.fullthrust.fire.allocation import volley_shots
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.order import FireOrder
from rules.fullthrust.ship import FullThrustShip, Scan, ship_state_of
from rules.fullthrust.table.positions import on_the_table
from rules.fullthrust.table.restrictions import why_no_fire
from rules.fullthrust.weapons.beam import reroll_score
from rules.fullthrust.weapons.weapon import FACES, ShotConditions


@dataclass(frozen=True)
class Odds:
    shots: Sequence[Shot]
    totals: Sequence[float]
    """The chance of each damage total from 0. The last is of that much or more, which is a certain kill."""
    threshold: float
    """That it fills a row and the ship lives to check."""
    kill: float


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
    shots = volley_shots(FireSolver(campaign, ship), FireOrder(target=target.id), ())
    return odds_of(shots, campaign.get(FullThrustShip, target.id))


def odds_of(shots: Sequence[Shot], ft_ship: FullThrustShip) -> Odds:
    """Re-rolls have no limit, but all totals past a certain kill are alike, so nothing is cut short.

    The first dice are counted by what armour can stop, what it cannot, and how many re-rolls they earn.
    """
    most = ft_ship.hull_left + ft_ship.armour_left
    states = {(0, 0, 0, 0): 1.0}
    for shot in shots:
        chances: dict[tuple[int, int, int], float] = defaultdict(float)
        for chance, score in shot.battery.weapon.chances(shot.aim):
            chances[score.soft, score.pierce, score.again] += chance
        bores = shot.battery.weapon.only_at_bases and ft_ship.armour_left > 0
        for _ in range(shot.dice):
            before, states = states, defaultdict(float)
            for (soft, pierce, again, deep), so_far in before.items():
                for (more_soft, more_pierce, another), chance in chances.items():
                    key = min(most, soft + more_soft), min(most, pierce + more_pierce), again + another
                    states[*key, min(most, deep + more_pierce * bores)] += so_far * chance
    rerolls = _rerolls(shots[0].aim, max(again for _, _, again, _ in states), most)
    totals, hull = [0.0] * (most + 1), [0.0] * (most + 1)
    for (soft, pierce, again, deep), so_far in states.items():
        for extra, chance in enumerate(rerolls[again]):
            totals[min(most, soft + pierce + extra)] += so_far * chance
            hull[share_out(ft_ship, soft, pierce + extra, deep, shots[0].aim.buried).hull] += so_far * chance
    to_the_row = next(end for end in accumulate(ft_ship.design.rows) if end > ft_ship.damage) - ft_ship.damage
    return Odds(shots, totals, sum(hull[to_the_row : ft_ship.hull_left]), sum(hull[ft_ship.hull_left :]))


def _rerolls(aim: ShotConditions, chains: int, most: int) -> list[list[float]]:
    """For each number of re-rolls earned, the chance of each total that they and their own re-rolls add."""
    scores = [reroll_score(aim, face) for face in FACES]
    again = next((score.pierce for score in scores if score.again), 0)
    one: list[float] = []
    for total in range(most):
        ends_here = sum(score.pierce == total and not score.again for score in scores) / 6
        if not again:
            one.append(ends_here * 6 / 5)  # under heavy penalties a six scores nothing, and only rolls again
        else:
            one.append(ends_here + (one[total - again] / 6 if total >= again else 0))
    one.append(max(0, 1 - sum(one)))
    sums = [[1.0]]
    for _ in range(chains):
        added = [0.0] * (most + 1)
        for a, first in enumerate(sums[-1]):
            for b, second in enumerate(one):
                added[min(most, a + b)] += first * second
        sums.append(added)
    return sums
