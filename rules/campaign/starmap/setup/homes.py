"""Laying out a map, giving sides their homes, and keeping every ship that belongs on it there."""

from typing import Literal

from rules.battle.officers.game_rules import sails_without_officers
from rules.campaign.fleet.crews import create_crew, posts_for
from rules.campaign.fleet.designs import designs
from rules.campaign.games import GAMES
from rules.campaign.players import found_side, likely_typo_of
from rules.campaign.starmap.contest.pay import with_rising_pay
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.events import HomeGiven, MapGenerated, SeasonBegun, ShipPlacedOnMap, StoryRevealed
from rules.campaign.starmap.fog_of_war import Intelligence, survey
from rules.campaign.starmap.hidden_dice import LABEL
from rules.campaign.starmap.map import (
    HomeSystem,
    StarMap,
    game_on,
    games_with_a_season,
    on_the_map,
    season_of,
    star_map_of,
)
from rules.campaign.starmap.map_view import Mapped, map_for
from rules.campaign.starmap.missions.away_missions import follow_parties, tell_stories
from rules.campaign.starmap.permissions import tell_side
from rules.campaign.starmap.records import ShipLocation, SideHoldings, unsettled
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.generator import generate
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, HIGHEST_TARGET, MOST_HOMES, MOST_WEEKS, StarMapFile
from rules.campaign.starmap.unseen import keep_last_seen, make_public, ship_ruled_on
from rules.core.dice.roller import SEASON
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.last_seen import LastSeen
from rules.core.names import fold, keyword, quoted
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet, require_afloat
from rules.core.state import View

SEEDS = 1_000_000


def lay_out(draft: Draft, written: StarMapFile, generated: MapGenerated | None = None) -> None:
    """Until its first week has turned, a map may be replaced by another."""
    if (old := draft.find(StarMap, 0)) and old.first_week < draft.week:
        raise Refusal(f"The season has been under way since week {old.first_week}, so its map cannot be replaced.")
    for kind in (ShipLocation, SideHoldings, Intelligence):
        for record in draft.all(kind):
            draft.drop(kind, record.id)
    games = [ship.game for ship in fleet(draft)]
    commonest = max(games_with_a_season(), key=games.count)
    game = keyword(written.game or commonest, games_with_a_season(), "game with a star map")
    if games and game not in games:
        raise Refusal(f"A season uses one game. That map is for {GAMES[game].title}, and the ships here are not.")
    star_map = StarMap(
        game=game,
        systems=written.systems(),
        homes=_homes(draft, written, game),
        first_week=draft.week,
        last_week=draft.week + (written.weeks or season_rules().weeks) - 1,
        target=written.target,
    )
    star_map = draft.put(with_rising_pay(star_map))
    _fit_out(draft)
    for side in star_map.sides:
        _move_in(draft, side)
    if all(secret.battle != SEASON for secret in draft.dice.live()):
        draft.emit(draft.dice.commit(LABEL, SEASON))
    survey(draft)
    begun = _season_begun(draft, star_map)
    draft.emit(Mapped(news=(generated, begun) if generated else (begun,), chart=map_for(View(draft, 0, None))))
    Dispatches().send(draft)


def _fit_out(draft: Draft) -> None:
    """Each ship must be one that the referee can fight with. One that has sailed without officers gets a crew."""
    known = {design.name: design for design in reversed(designs(draft)) if design.game == game_on(draft).name}
    for ship in fleet(draft):
        if on_the_map(draft, ship) and (design := known.get(ship.design)):
            season_of(draft).require_fit(draft, design)
            if sails_without_officers(ship) and design.berths and not ship.battle:
                crewed = draft.update(ship, berths=design.berths, has_pool=True)
                create_crew(draft, crewed, posts_for(draft, crewed, ()), {})


def clear_empty_map(draft: Draft) -> None:
    """One with no ship on it gives way, in its first week, to a scenario's, which may be of another game."""
    if (old := draft.find(StarMap, 0)) and old.first_week == draft.week and not draft.all(ShipLocation):
        draft.drop(StarMap, 0)


def _homes(draft: Draft, written: StarMapFile, game: str) -> tuple[HomeSystem, ...]:
    """Sides that the map does not name take its other homes in turn, those with ships for it first."""
    given = {system.name: system.home for system in written.system if isinstance(system.home, str)}
    unnamed = [side.name for side in draft.all(Side) if fold(side.name) not in map(fold, given.values())]
    named = {system: _side_called(draft, name, unnamed) for system, name in given.items()}
    with_ships = {ship.side for ship in fleet(draft) if ship.game == game}
    waiting = [side.id for side in draft.all(Side) if side.id not in named.values()]
    waiting.sort(key=lambda side: side not in with_ships)
    homes = tuple(
        HomeSystem(system=system.name, side=named.get(system.name) or (waiting.pop(0) if waiting else None))
        for system in written.system
        if system.home
    )
    if homeless := [draft.side_name(side) for side in waiting if side in with_ships]:
        raise Refusal(f"That map has {len(homes)} homes, which leaves none for {listed(homeless)}. It needs more.")
    return homes


def _side_called(draft: Draft, name: str, unnamed: list[str]) -> int:
    """A new name founds a side, unless it looks like a typo for one that the map does not name."""
    if side := draft.side_called(name):
        return side.id
    if meant := likely_typo_of(name, unnamed):
        raise Refusal(
            f"The map gives a home to {quoted(name)}, and there is no such side. Did you mean {meant}? "
            "To have both, found the new side first."
        )
    return found_side(draft, name).id


def _season_begun(draft: Draft, star_map: StarMap) -> SeasonBegun:
    return SeasonBegun(
        systems=len(star_map.systems),
        homes=tuple((draft.side_name(home.side), home.system) for home in star_map.homes if home.side),
        vacant=tuple(home.system for home in star_map.homes if not home.side),
        last_week=star_map.last_week,
        target=star_map.target,
        pay_rises=star_map.pay_rises,
    )


def _move_in(draft: Draft, side: int) -> None:
    home = draft.get(StarMap, 0).home_of(side)
    assert home
    draft.put(SideHoldings(id=side, side=side, systems=(home,)))
    draft.put(Intelligence(id=side, side=side))
    for ship in draft.where(Ship, "side", side):
        _keep_location(draft, ship.id)


def give_home(draft: Draft, side: int) -> bool:
    """The first that is vacant, if any is."""
    star_map = draft.get(StarMap, 0)
    vacant = next((home for home in star_map.homes if home.side is None), None)
    if vacant is None or star_map.home_of(side):
        return False
    draft.update(star_map, homes=tuple(home.replace(side=side) if home is vacant else home for home in star_map.homes))
    _move_in(draft, side)
    draft.emit(HomeGiven(side=draft.side_name(side), system=vacant.system))
    return True


def _keep_location(draft: Draft, id: int) -> bool:
    """A new ship starts at home, one that changes sides stays where it is, and a wreck goes when its battle ends."""
    ship, location = draft.find(Ship, id), draft.find(ShipLocation, id)
    if not (ship and on_the_map(draft, ship) and (ship.afloat or ship.battle)):
        draft.drop(ShipLocation, id)
    elif location is None or location.side != ship.side:
        system = location.system if location else draft.get(StarMap, 0).home_of(ship.side)
        assert system
        draft.put(ShipLocation(id=id, side=ship.side, system=system))
    return draft.find(ShipLocation, id) is not location


def keep_locations(draft: Draft) -> bool:
    """For every ship that the draft has written. Returns whether any came, went or changed sides."""
    changed = [id for kind, id in list(draft.before) if kind is Ship and _keep_location(draft, id)]
    return bool(changed)


def sync_locations(draft: Draft) -> None:
    """After every command, so that no other rule need know that there is a map."""
    if not draft.find(StarMap, 0) or draft.undone:
        return
    if draft.info.closed:
        _reveal_all(draft)
        return
    founded = [id for (kind, id), was in list(draft.before.items()) if kind is Side and was is None]
    housed = [side for side in founded if give_home(draft, side)]
    if keep_locations(draft) or housed:
        survey(draft)
    keep_last_seen(draft)
    follow_parties(draft)


def _reveal_all(draft: Draft) -> None:
    make_public(draft, (last.id for last in draft.all(LastSeen)))
    for story in list(tell_stories(draft, every=True)):
        draft.emit(StoryRevealed(report=story))


class GenerateMap(Command):
    kind: Literal["generate-map"] = "generate-map"
    sides: int | None = None
    weeks: int | None = None
    target: int | None = None
    seed: int | None = None
    game: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("make a map")
        ranges = {"sides": (FEWEST_HOMES, MOST_HOMES), "weeks": (1, MOST_WEEKS), "target": (1, HIGHEST_TARGET)}
        for name, (least, most) in ranges.items():
            if (given := getattr(self, name)) is not None and not least <= given <= most:
                raise Refusal(f"`{name}` is {least} to {most}, not {given}.")
        sides = self.sides or min(MOST_HOMES, max(FEWEST_HOMES, len(draft.all(Side))))
        last = draft.find(StarMap, 0)
        seed = (
            draft.dice.pick_unrecorded(range(SEEDS), f"map:{last and last.systems}") if self.seed is None else self.seed
        )
        game = self.game or (last.game if last else None)
        written = generate(sides, seed).model_copy(update={"weeks": self.weeks, "target": self.target, "game": game})
        lay_out(draft, written, MapGenerated(sides=sides, seed=seed))


class PlaceOnMap(Command):
    kind: Literal["place-on-map"] = "place-on-map"
    ship: str
    system: str
    reason: str | None = None

    def summary(self) -> str:
        return self.summary_without("system")

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("place a ship on the map; a player uses `/fleet move`")
        system, ship = star_map_of(draft).system_named(self.system), ship_ruled_on(draft, self.ship)
        require_afloat(ship)
        if not on_the_map(draft, ship):
            title = game_on(draft).title
            raise Refusal(f"The map is for the {title} ships of sides with a home, and {ship.name} is not one.")
        if ship.battle:
            raise Refusal(f"{ship.name} is in a battle, and cannot be moved until that is over.")
        for encounter in unsettled(draft):
            draft.update(encounter, ships=tuple(id for id in encounter.ships if id != ship.id))
        draft.put(ShipLocation(id=ship.id, side=ship.side, system=system.name))
        survey(draft)
        draft.emit(ShipPlacedOnMap(ship=ship.ref))
        tell_side(draft, ship.side, ShipPlacedOnMap(ship=ship.ref, system=system.name))
        draft.give_reason(self.reason)
