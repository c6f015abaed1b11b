"""Beginning the next season, on the records that were carried over from the last."""

import re
from typing import Literal

from rules.campaign.dice_secrets import renew_secrets
from rules.campaign.events import CampaignOpened
from rules.campaign.files.scenarios import Scenario, built_in, read_scenario, scenario_named, set_up
from rules.campaign.fleet.designs import design_named, designs
from rules.campaign.players import found_side
from rules.campaign.seasons.carry_over import LastSeason, season_scenarios
from rules.campaign.seasons.events import SeasonCarriedOver, StartingFleet
from rules.campaign.seasons.fleets import PlannedShip, chosen_fleet, launch_fleets, points_of
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.setup.generator import generate
from rules.campaign.starmap.setup.homes import SEEDS, lay_out
from rules.campaign.starmap.setup.map_file import MOST_HOMES, StarMapFile
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.files import decoding
from rules.core.names import LONGEST_NAME, fold, keyword, new_name
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.officers.officer import Officer


class BeginSeason(Command):
    """The first command in a campaign that is `carried_over` from another."""

    kind: Literal["begin-season"] = "begin-season"
    name: str | None = None
    scenario: str | None = None
    text: str | None = None
    """A scenario file, in place of a built-in one."""

    def summary(self) -> str:
        return self.summary_without("text")

    def _chosen(self) -> Scenario | None:
        if self.text is None:
            return scenario_named(_season_named(self.scenario)) if self.scenario else None
        if self.scenario:
            raise Refusal("A season begins with one scenario. Give `scenario` or `file`, and not both.")
        scenario = read_scenario(decoding.parse(self.text))
        if scenario.map is None:
            raise Refusal(f"{scenario.name} has no `[map]`, so it is not a season.")
        return scenario

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("begin the next season")
        if (last := draft.find(LastSeason, 0)) is None:
            raise Refusal(f"{draft.info.name} has not ended. `/umpire close` ends it now.")
        draft.final, draft.undoable = True, False
        draft.drop(LastSeason, 0)
        after, due = draft.info.name, draft.info.schedule.next_after(draft.now)
        info = draft.update(draft.info, name=new_name(self.name or _name_after(after), "campaign"), week_due=due)
        draft.emit(
            CampaignOpened(name=info.name, umpire=draft.author.name, schedule=str(info.schedule), due=due, after=after)
        )
        renew_secrets(draft)
        chosen, played = self._chosen(), scenario_named(last.scenario) if last.scenario else None
        scenario = chosen or played or Scenario()
        if chosen or played:
            options = {} if scenario == played else scenario.options
            set_up(draft, scenario.model_copy(update={"side": (), "map": None, "options": options}))
        seats = _seats(draft, scenario)
        if scenario.map and (chosen or not last.star_map):
            written: StarMapFile | None = _with_homes(scenario.map, seats)
        else:
            written = _map_again(draft, last.star_map) if last.star_map else None
        draft.emit(_give_fleets(draft, last, scenario, seats, after, _game_for(draft, written, scenario)))
        if written:
            lay_out(draft, _with_room(draft, written))
            _supply_the_computer(draft)


def _supply_the_computer(draft: Draft) -> None:
    """It builds only at yards, so a side that nobody plays has what is left of its allowance as supply."""
    for holdings in draft.all(SideHoldings):
        side = draft.get(Side, holdings.side)
        if not (draft.players(side.id) or side.umpires_own):
            draft.update(holdings, supply=holdings.supply + draft.options.fleet_points - side.commissioned)
            draft.update(side, commissioned=draft.options.fleet_points)


def _name_after(name: str) -> str:
    numbered = re.fullmatch(r"(.*), season ([0-9]{1,4})", name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    ending = f", season {number}"
    return stem[: LONGEST_NAME - len(ending)].rstrip() + ending


def _season_named(typed: str) -> str:
    name, seasons = keyword(typed, built_in(), "scenario"), season_scenarios()
    if name not in seasons:
        raise Refusal(f"{name} is one battle, and not a season. Choose {listed(seasons, 'or')}, or leave it out.")
    return name


def _seats(draft: Draft, scenario: Scenario) -> dict[str, Side]:
    """Who takes each of the scenario's sides: its namesake, or else the next side without one, or else a new side."""
    named = {fold(written.name) for written in scenario.side}
    others = [side for side in draft.all(Side) if fold(side.name) not in named and not side.umpires_own]
    return {
        written.name: draft.side_called(written.name)
        or (others.pop(0) if others else found_side(draft, written.name, written.culture))
        for written in scenario.side
    }


def _with_homes(written: StarMapFile, seats: dict[str, Side]) -> StarMapFile:
    names = {name: side.name for name, side in seats.items()}
    systems = (s.model_copy(update={"home": names.get(str(s.home), s.home)}) for s in written.system)
    return written.model_copy(update={"system": tuple(systems)})


def _map_again(draft: Draft, old: StarMap) -> StarMapFile:
    homes = {home.system: draft.side_name(home.side) if home.side else True for home in old.homes}
    systems = [
        system.model_dump(exclude={"yard_reopens"}, exclude_none=True)
        | {"yard": system.yard or system.yard_reopens is not None}
        | ({"home": homes[system.name]} if system.name in homes else {})
        for system in old.systems
    ]
    weeks = old.last_week - old.first_week + 1
    return StarMapFile.model_validate({"game": old.game, "weeks": weeks, "target": old.target, "system": systems})


def _with_room(draft: Draft, written: StarMapFile) -> StarMapFile:
    """A map with too few homes gives way to a generated one."""
    homes = [system.home for system in written.system if system.home]
    sides = sum(not side.umpires_own or side.name in homes for side in draft.all(Side))
    if min(sides, MOST_HOMES) <= len(homes):
        return written
    generated = generate(min(sides, MOST_HOMES), draft.dice.pick_unrecorded(range(SEEDS), "map:next"))
    return generated.model_copy(update={"game": written.game, "weeks": written.weeks, "target": written.target})


def _game_for(draft: Draft, written: StarMapFile | None, scenario: Scenario) -> str | None:
    """A map that names none is for the game of its scenario's ships."""
    if written is None:
        return None
    games = (design_named(draft, ship.design).game for side in scenario.side for ship in side.ship)
    if game := written.game or next(games, None):
        return game
    raise Refusal(f"{scenario.name} has no ships, so its `[map]` needs a `game`.")


def _give_fleets(
    draft: Draft, last: LastSeason, scenario: Scenario, seats: dict[str, Side], after: str, game: str | None
) -> SeasonCarriedOver:
    """The points are the scenario's; with none, the allowance; and with neither, the largest fleet that is left.

    `game` is the map's, if there is one. Veterans of another are paid off.
    """
    known = {design.name: design for design in reversed(designs(draft)) if game in (None, design.game)}
    new = {
        seats[side.name].id: [PlannedShip(s.name, design_named(draft, s.design), s.officers) for s in side.ship]
        for side in scenario.side
    }
    housed = last.star_map.sides if last.star_map else []
    sides = [s for s in draft.all(Side) if not (game and s.umpires_own) or s.id in new or s.id in housed]
    veterans = {
        side.id: [
            PlannedShip(ship.name, known[ship.design], veteran=ship)
            for ship in last.veterans
            if ship.side == side.id and ship.design in known
        ]
        for side in sides
    }
    points = (
        max(map(points_of, new.values()), default=0)
        or draft.options.fleet_points
        or max(map(points_of, veterans.values()), default=0)
    )
    usual = next(iter(new.values()), [])
    fleets = {side.id: chosen_fleet(veterans[side.id], new.get(side.id, usual), points) for side in sides}
    officers = {side.id: draft.count_where(Officer, "side", side.id) for side in sides}
    launched = launch_fleets(draft, fleets)
    left = {side: points - points_of(ships) for side, ships in fleets.items()}
    if any(left.values()) and draft.options.fleet_points < points:
        draft.update(draft.info, options=draft.options.replace(fleet_points=points))
    for side in sides:
        draft.update(side, commissioned=draft.options.fleet_points - left[side.id])
    return SeasonCarriedOver(
        after=after,
        points=points,
        fleets=tuple(
            StartingFleet(
                side=side.name,
                veterans=tuple(ship.ref for plan, ship in launched if plan.veteran and ship.side == side.id),
                new_ships=sum(not plan.veteran for plan in fleets[side.id]),
                officers=officers[side.id],
                allowance=left[side.id],
            )
            for side in sides
        ),
    )
