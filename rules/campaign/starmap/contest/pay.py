"""Pay that rises as a season goes on, and aid for the sides that are behind."""

from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.season_rules import scaled_supply, season_rules
from rules.core.participants import Side
from rules.core.state import Campaign


def with_rising_pay(star_map: StarMap) -> StarMap:
    """For a new map. A race to a target has no late weeks, and a short season no room for them."""
    weeks, rule = star_map.last_week - star_map.first_week + 1, season_rules().pay
    if star_map.target or weeks < rule.rises_from_weeks:
        return star_map
    return star_map.replace(pay_rises=tuple(star_map.first_week + round(weeks * share) for share in rule.rises_after))


def points_behind(campaign: Campaign, side: int) -> int:
    best = max(each.victory_points for each in campaign.each(Side, campaign.get(StarMap, 0).sides))
    return best - campaign.get(Side, side).victory_points


def clear_leader(campaign: Campaign) -> int | None:
    """Of three sides or more, one that leads by more than a side's share of the map pays in so many weeks."""
    star_map = campaign.get(StarMap, 0)
    ranked = sorted(star_map.sides, key=lambda side: points_behind(campaign, side))
    if len(ranked) < 3:
        return None
    share = sum(system.value for system in star_map.systems) * star_map.pay_times(campaign.week) / len(ranked)
    return ranked[0] if points_behind(campaign, ranked[1]) > season_rules().computer.clear_lead * share else None


def aid_for(campaign: Campaign, side: int) -> int:
    """The supply that a side gets each week for being behind."""
    rule = season_rules().aid
    return scaled_supply(campaign, min(rule.most, rule.per_point * points_behind(campaign, side)))
