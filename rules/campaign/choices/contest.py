"""Calling for relief, founding a side in a season, and voting to end one."""

from collections.abc import Iterator

from rules.campaign.players import MOST_SIDES
from rules.campaign.starmap.contest.early_end import VoteToEnd, would_play_on
from rules.campaign.starmap.contest.latecomers import FoundSide, why_not_found
from rules.campaign.starmap.contest.relief import CallRelief, relief_systems
from rules.campaign.starmap.fog_of_war import enemies_seen
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings, holder_of
from rules.campaign.starmap.season_rules import rules_on_the_map
from rules.core.choices import Choice, Prompt, dotted
from rules.core.english import count, listed
from rules.core.names import LONGEST_NAME
from rules.core.participants import Side
from rules.core.state import View


def relief_choices(view: View, side: int) -> Iterator[Choice]:
    star_map, called = view.get(StarMap, 0), view.get(SideHoldings, side).relief
    for system in map(star_map.system, relief_systems(view, side)):
        holder = holder_of(view, system.name)
        near = sum(len(enemies_seen(view, side, name)) for name in (system.name, *system.lanes))
        detail = dotted(
            f"pays {system.value}",
            "ours" if holder == side else view.side_name(holder) if holder else "unclaimed",
            f"{count(near, 'enemy', 'enemies')} seen within a lane" if near else None,
        )
        chosen = called is not None and called.system == system.name
        yield Choice(f"Relief to {system.name}", CallRelief(system=system.name), detail, chosen)


def founding_choices(view: View) -> Iterator[Choice | Prompt]:
    if not view.find(StarMap, 0) or why_not_found(view, view.user):
        return
    if view.side:
        yield Choice("Take a place on the map", FoundSide(name=view.side_name(view.side)))
    elif len(view.all(Side)) < MOST_SIDES:
        unused = (name for name in rules_on_the_map(view).sides if not view.side_called(name))
        yield from (Choice(f"Found {name}", FoundSide(name=name)) for name in unused)
        yield Prompt("Name my own", "Your side's name", lambda name: FoundSide(name=name), longest=LONGEST_NAME)


def vote_choices(view: View, side: int) -> Iterator[Choice]:
    """From the second week to the last but one."""
    star_map = view.get(StarMap, 0)
    if view.get(SideHoldings, side).end_week == view.week:
        yield Choice("Play on", VoteToEnd(agree=False), "Take back your vote to end the season")
    elif star_map.first_week < view.week < star_map.last_week:
        others = listed(view.side_name(other) for other in would_play_on(view) if other != side)
        detail = f"It ends with this week, if agreed by {others}" if others else "It ends with this week"
        yield Choice("Vote to end the season", VoteToEnd(), detail)
