"""Which objective a meeting calls for, and who attacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.battle.objectives.objective import Objective
from rules.campaign.files.objectives import objectives
from rules.campaign.starmap.map import StarMap, game_on
from rules.campaign.starmap.movement.ftl_and_tugs import stranded
from rules.campaign.starmap.records import Encounter, ShipLocation, Stake, holder_of
from rules.campaign.starmap.season_rules import Fact, SituationRule, rules_on_the_map, season_rules
from rules.core.names import slug
from rules.core.ships import Ship
from rules.core.state import Campaign

Fleets = Mapping[int, Sequence[Ship]]
"""Each with its allies' ships, by the first of their sides."""


@dataclass(frozen=True)
class Engagement:
    objective: Objective | None
    attacker: int
    defender: int
    stake: Stake | None


def engagement_for(campaign: Campaign, encounter: Encounter, fleets: Fleets) -> Engagement | None:
    """By the first situation that fits. An objective has two roles, so a battle of more fleets has none."""
    if len(fleets) != 2:
        return None
    holder = holder_of(campaign, encounter.system)
    first, second = sorted([*fleets][:: 1 if encounter.week % 2 else -1], key=lambda side: side == holder)
    pairs = {(a, d): _facts(campaign, encounter, fleets[a], fleets[d]) for a, d in ((first, second), (second, first))}
    for situation in season_rules().situation:
        for (attacker, defender), facts in pairs.items():
            if facts.issuperset(situation.when):
                objective = next(_objectives_for(campaign, encounter, situation), None)
                side = attacker if situation.whose == "attacker" else defender
                stake = Stake(what=situation.stake, side=side) if objective and situation.stake else None
                return Engagement(objective, attacker, defender, stake)
    return None


def _objectives_for(campaign: Campaign, encounter: Encounter, situation: SituationRule) -> Iterator[Objective]:
    """An umpire's own come first, and take turns by the week. None may need a planet that is not there."""
    known = objectives(campaign)
    own = [objective for objective in known.values() if situation.name in objective.when]
    turn = encounter.week % len(own) if own else 0
    more = rules_on_the_map(campaign).more_turns
    usual = [known[slug(situation.objective)]] if situation.objective else []
    has_planet = campaign.get(StarMap, 0).system(encounter.system).planet and not encounter.lane_to
    for objective in (*own[turn:], *own[:turn], *usual):
        places = {goal.place for role in objective.roles for goal in role.goals}
        if has_planet or not any(body.sort == "planet" and body.name in places for body in objective.bodies):
            longer = more and objective.turns and objective in usual
            yield objective.replace(turns=(objective.turns or 0) + more) if longer else objective


def _facts(campaign: Campaign, encounter: Encounter, ours: Sequence[Ship], theirs: Sequence[Ship]) -> set[Fact]:
    """`ours` attack. Nothing here may follow from a route or a build order, nor from what only a scan would show."""
    system, game = campaign.get(StarMap, 0).system(encounter.system), game_on(campaign)
    in_system, in_plain_sight = not encounter.lane_to, not campaign.options.sensors
    held = in_system and holder_of(campaign, system.name) in {ship.side for ship in theirs}
    points = [sum(ship.points for ship in own) for own in (ours, theirs)]
    weaker = points[0] < season_rules().battles.weaker_below * points[1]
    facts: dict[Fact, bool] = {
        "lane": not in_system,
        "system": in_system,
        "planet": in_system and system.planet,
        "held": held,
        "yard": held and system.yard,
        "weaker": weaker,
        "strong": not weaker,
        "surprise": any(ship.side in dict(encounter.ambushes) for ship in ours),
        "running": _avoid_battle(campaign, ours),
        "fleeing": _avoid_battle(campaign, theirs),
        "dock": in_plain_sight and any(campaign.get(ShipLocation, ship.id).in_dock for ship in theirs),
        "cargo": in_plain_sight and any(game.is_merchant(campaign, ship) for ship in theirs),
        "transports": in_plain_sight and any(game.is_merchant(campaign, ship) for ship in ours),
    }
    return {fact for fact, holds in facts.items() if holds}


def _avoid_battle(campaign: Campaign, ships: Sequence[Ship]) -> bool:
    locations = campaign.each(ShipLocation, (ship.id for ship in ships))
    return all(each.stance == "avoid" and not each.in_dock for each in locations) and not stranded(campaign, locations)
