"""The campaign as it stands: its sides, its options, and what a side keeps sealed."""

from dataclasses import replace
from datetime import datetime

from bot.messages.campaign import TODO, standings_text
from bot.messages.markdown import bold, headed, lines, paragraphs, plain, when
from bot.messages.pages.ships import sealed_on
from bot.messages.post import Post
from bot.messages.presenter import PRESENTERS, presenter_in
from bot.messages.starmap import map_page, season_line
from rules.battle.battle import Battle, open_battles
from rules.campaign.gazette import standings
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings
from rules.core.english import count, listed
from rules.core.options import Options, describe, option_fields, option_named
from rules.core.participants import Side
from rules.core.ships import fleet
from rules.core.state import View


def week_line(view: View) -> str:
    info = view.info
    if info.closed:
        return f"The campaign ended in week {info.week}."
    if info.paused_at:
        return f"**Week {info.week}** is paused, until `/umpire turn resume`."
    return f"**Week {info.week}** ends {when(info.week_due)}."


def _side_line(view: View, side: Side, now: datetime) -> str:
    present = view.present(side.id, now)
    players = listed(plain(p.name) + ("" if p in present else " (away)") for p in view.players(side.id))
    allowance = f"; {max(0, view.options.fleet_points - side.commissioned)} points of allowance left"
    home = star_map.home_of(side.id) if (star_map := view.find(StarMap, 0)) else None
    return (
        f"{bold(side.name)} ({plain(side.culture)}): {players or 'no player'}; "
        + count(len(fleet(view, side.id)), "ship")
        + (f"; home at {plain(home)}" if home else "")
        + allowance * (not builds_at_yards(view, side.id))
    )


def builds_at_yards(view: View, side: int) -> bool:
    """On a star map the allowance lasts for the first week."""
    star_map = view.find(StarMap, 0)
    if not (star_map and star_map.home_of(side)):
        return False
    return view.week > star_map.first_week or view.get(Side, side).commissioned >= view.options.fleet_points


def campaign_status(view: View, now: datetime) -> list[Post]:
    info, options = view.info, view.options
    changed = [name for name in option_fields() if options.shown(name) != Options().shown(name)]
    umpires = listed(plain(umpire.name) for umpire in info.umpires)
    return [
        Post(
            paragraphs(
                lines(
                    week_line(view),
                    f"Weeks turn every {plain(str(info.schedule))}. Umpired by {umpires}.",
                    season_line(view) if view.find(StarMap, 0) else "",
                ),
                headed("Sides", (_side_line(view, side, now) for side in view.all(Side))),
                headed("Battles", (name_and_moment(view, battle) for battle in open_battles(view))),
                headed("Options changed", (f"`{name} {options.shown(name)}`" for name in changed)),
            ),
            title=plain(info.name),
            buttons=(TODO,),
        )
    ]


def name_and_moment(view: View, battle: Battle) -> str:
    return f"{plain(battle.name)}, {presenter_in(view, battle).moment(view, battle)}"


def standings_page(view: View) -> list[Post]:
    return [Post(standings_text(standings(view)) or "There are no sides yet.", title=f"Standings, week {view.week}")]


def option_line(options: Options, name: str) -> str:
    return f"`{name} {options.shown(name)}`: {describe(name)}"


def option_page(view: View, typed: str) -> list[Post]:
    name = option_named(typed)
    return [Post(f"{option_line(view.options, name)}. The default is `{Options().shown(name)}`.")]


def sealed_page(view: View) -> list[Post]:
    """All that the view's side keeps sealed."""
    ships = (headed(plain(ship.name), sealed_on(view, ship)) for ship in fleet(view, view.side))
    mapped = view.find(SideHoldings, view.side) is not None
    nothing = "Nothing is sealed but its map and fleet orders." if mapped else "Nothing is sealed."
    return [
        Post(paragraphs(*ships) or nothing, title=f"Sealed by {plain(view.side_name(view.side or 0))}"),
        *(post for presenter in PRESENTERS.values() for post in presenter.sealed_maps(view)),
        *(replace(post, buttons=()) for post in (map_page(view) if mapped else ())),
    ]
