"""The records that a new season takes from one that has ended."""

from collections import Counter
from typing import Literal

from rules.battle.battle import Battle
from rules.campaign.files.scenarios import SavedBattleSetup, built_in, scenario_named
from rules.campaign.seasons.fame import past_season
from rules.campaign.starmap.map import StarMap
from rules.campaign.teams.ping_settings import PingSettings
from rules.core.model import Frozen, Record
from rules.core.participants import IdCounter, Player, Side
from rules.core.ships import fleet
from rules.core.state import Campaign
from rules.officers.cultures import FormerOfficers
from rules.officers.officer import EARLIER_SEASON, BridgePost, Health, Officer, aboard, standing_record


class VeteranShip(Frozen):
    name: str
    side: int
    design: str
    crew: tuple[tuple[int, tuple[BridgePost, ...]], ...]


class LastSeason(Record):
    """What `BeginSeason` needs of the season before. It drops this record."""

    kind: Literal["last-season"] = "last-season"
    id: int = 0
    scenario: str | None
    star_map: StarMap | None
    veterans: tuple[VeteranShip, ...]
    """Those that fought most are first."""


def season_scenarios() -> dict[str, str]:
    """The title of each built-in scenario that has a star map."""
    return {name: scenario.name for name in built_in() if (scenario := scenario_named(name)).map}


def carried_over(ended: Campaign) -> Campaign:
    """Ids go on from where they were, so nothing in a service record names a new ship."""
    seasons = {title: name for name, title in season_scenarios().items()}
    played = [seasons[setup.name] for setup in ended.all(SavedBattleSetup) if setup.name in seasons]
    last = LastSeason(
        scenario=played[-1] if played else None, star_map=ended.find(StarMap, 0), veterans=_veterans(ended)
    )
    officers = {officer.id: _rested(officer) for officer in ended.all(Officer) if _serves_on(officer)}
    season, gone = past_season(ended), (officer for officer in ended.all(Officer) if officer.id not in officers)
    return Campaign.of(
        (
            last,
            season,
            FormerOfficers(id=season.id, name_keys=tuple(officer.name_key for officer in gone)),
            ended.info.replace(week=1, reminded=False, paused_at=None, closed=False),
            *ended.all(IdCounter),
            *ended.all(PingSettings),
            *(record for record in ended.records() if record.lasts),
            *(setup for setup in ended.all(SavedBattleSetup) if not setup.ships and setup.name not in seasons),
            *(Side(id=s.id, name=s.name, culture=s.culture, umpires_own=s.umpires_own) for s in ended.all(Side)),
            *(p if p.officer in officers else p.replace(officer=None) for p in ended.all(Player) if not p.left),
            *officers.values(),
        )
    )


def _serves_on(officer: Officer) -> bool:
    return officer.health is not Health.DEAD and not officer.retired


def _rested(officer: Officer) -> Officer:
    """Ashore, healed and free."""
    kept = ("id", "name", "side", "rank", "fields", "points", "levels_rolled", "refusals")
    service = tuple(line.replace(week=EARLIER_SEASON) for line in standing_record(officer))
    return Officer(**{field: getattr(officer, field) for field in kept}, service=service)


def _veterans(ended: Campaign) -> tuple[VeteranShip, ...]:
    fought = Counter(id for battle in ended.all(Battle) for id in battle.ships)
    return tuple(
        VeteranShip(
            name=ship.name,
            side=ship.side,
            design=ship.design,
            crew=tuple((o.id, o.posts) for o in aboard(ended, ship.id) if _serves_on(o) and o.side == ship.side),
        )
        for ship in sorted(fleet(ended), key=lambda ship: (-fought[ship.id], -ship.points))
    )
