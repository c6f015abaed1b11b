"""The week's news, read from the records, so that what was undone is never reported."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.battle.battle import Battle
from rules.campaign import gazette_sections
from rules.campaign.events import Placing
from rules.campaign.starmap.records import Encounter
from rules.core.english import count, listed
from rules.core.participants import Side
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign
from rules.fasa import crew_efficiency
from rules.officers.cultures import culture_of, ref
from rules.officers.officer import FIELDS, Health, Mark, Officer, Rank, ServiceLine

MOST_NAMED = 8


@dataclass(frozen=True)
class Recruitment:
    side: str
    throw: str | None
    number: int
    recruits: list[Officer]
    """Fewer than `number`, if the campaign is full."""


@dataclass(frozen=True)
class WeekWork:
    """The week's routine, which leaves no mark in the records. `healed` and `freed` are names, the rest sentences."""

    shared: dict[str, str]
    """By the name of the ship whose pool it was."""
    drills: list[str]
    courses: list[str]
    repairs: list[str]
    healed: list[str]
    freed: list[str]
    postings: list[str]
    intakes: list[Recruitment]


def in_full(campaign: Campaign, work: WeekWork) -> dict[str, list[str]]:
    return {
        gazette_sections.BATTLES: [*battles(campaign)],
        gazette_sections.HONOURS: [*honours(campaign)],
        gazette_sections.LOSSES: [*losses(campaign, campaign.week)],
        gazette_sections.EFFICIENCY: [*crew_efficiency.news(campaign)],
        gazette_sections.TRAINING: [*work.shared.values(), *work.drills, *work.courses],
        gazette_sections.DOCKYARD: work.repairs,
        gazette_sections.SICKBAY: [
            *(f"{name} is fit again." for name in work.healed),
            *(f"{name} is back from captivity." for name in work.freed),
        ],
        gazette_sections.POSTINGS: work.postings,
        gazette_sections.RECRUITS: [line for intake in work.intakes for line in _each_recruit(campaign, intake)],
    }


def _each_recruit(campaign: Campaign, intake: Recruitment) -> Iterator[str]:
    if intake.throw:
        yield f"{intake.side} {intake.throw}: {count(intake.number, 'recruit')}."
    for recruit in intake.recruits:
        fields = listed(f"{field} (rolled {FIELDS.index(field) + 1})" for field in recruit.fields)
        yield f"{ref(campaign, recruit).name} joins {intake.side}: {fields}."


def of_a_season(campaign: Campaign, work: WeekWork, war: dict[str, list[str]]) -> dict[str, list[str]]:
    """The news comes first, and those who share a fate share a line. `war` has the map's own sections."""
    return {
        gazette_sections.BATTLES: [*battles(campaign)],
        gazette_sections.MISSIONS: war[gazette_sections.MISSIONS],
        gazette_sections.LOSSES: [*losses_in_brief(campaign, campaign.week)],
        gazette_sections.HONOURS: [*_honours_in_brief(campaign)],
        gazette_sections.EFFICIENCY: [*crew_efficiency.news(campaign)],
        gazette_sections.WAR: war[gazette_sections.WAR],
        gazette_sections.HOUSEKEEPING: [
            *work.postings,
            *work.drills,
            *work.repairs,
            *_routine_in_brief(work),
        ],
    }


def fates_in_brief(campaign: Campaign) -> list[str]:
    return [*losses_in_brief(campaign, campaign.week), *_honours_in_brief(campaign)]


def _routine_in_brief(work: WeekWork) -> Iterator[str]:
    intakes = (
        f"{intake.side} {len(intake.recruits)}" + (f" ({intake.throw})" if intake.throw else "")
        for intake in work.intakes
        if intake.recruits or intake.throw
    )
    lists: dict[str, Iterable[str]] = {
        "Fit again": work.healed,
        "Back from captivity": work.freed,
        "Pools shared by default": work.shared,
        "Recruits": intakes,
    }
    return (f"{head}: {names}." for head, items in lists.items() if (names := listed(items, most=MOST_NAMED)))


def losses_in_brief(campaign: Campaign, week: int) -> Iterator[str]:
    dead = _by_fate(campaign, "death", week)
    for ship, line in _ships_lost(campaign, week):
        crew = dead.pop((ship.side, f"Lost with {ship.name}."), None)
        yield f"{line} Lost with it: {listed(ref(campaign, officer).name for officer in crew)}." if crew else line
    for (side, cause), officers in dead.items():
        yield f"{listed(ref(campaign, officer).name for officer in officers)} ({campaign.side_name(side)}). {cause}"


def _honours_in_brief(campaign: Campaign) -> Iterator[str]:
    for (side, honour), officers in _by_fate(campaign, "honour", campaign.week).items():
        yield f"{listed(officer.name for officer in officers)} ({campaign.side_name(side)}). {honour}"
    for navy in campaign.all(Side):
        offered = (officer for officer in campaign.where(Officer, "side", navy.id) if officer.offered_admiral)
        if names := listed(ref(campaign, officer).name for officer in offered):
            rank = culture_of(campaign, navy.id).rank_title(Rank.ADMIRAL)
            yield f"{names} ({navy.name}). Offered the rank of {rank}."


def _by_fate(campaign: Campaign, mark: Mark, week: int) -> dict[tuple[int, str], list[Officer]]:
    fates: dict[tuple[int, str], list[Officer]] = {}
    for officer, text in _marks(campaign, mark, week):
        fates.setdefault((officer.side, text), []).append(officer)
    return fates


def standings(campaign: Campaign) -> tuple[Placing, ...]:
    placings = (
        Placing(
            side=side.name,
            side_id=side.id,
            victory_points=side.victory_points,
            won=side.won,
            drawn=side.drawn,
            lost=side.lost,
            ships=len(fleet(campaign, side.id)),
            fleet_points=sum(ship.points for ship in fleet(campaign, side.id)),
        )
        for side in campaign.all(Side)
    )
    return tuple(sorted(placings, key=lambda placing: placing.score, reverse=True))


def result_of(campaign: Campaign, battle: Battle) -> str:
    others = listed(campaign.side_name(side) for side in battle.sides if side != battle.winner)
    if battle.open:
        return f"{others} are still engaged, in turn {battle.turn}."
    turns = count(battle.turn, "turn")
    if battle.winner:
        return f"{campaign.side_name(battle.winner)} defeated {others} in {turns}."
    drew = listed(campaign.side_name(side) for side in battle.sides if side not in battle.losers)
    lost = listed(map(campaign.side_name, battle.losers))
    return f"{drew} drew in {turns}, and {lost} lost." if drew and lost else f"{others} drew in {turns}."


def battles(campaign: Campaign) -> Iterator[str]:
    for battle in campaign.all(Battle):
        if battle.open or battle.closed_week == campaign.week:
            outcomes = (met.outcome for met in campaign.where(Encounter, "battle", battle.id) if met.outcome)
            yield " ".join([f"{battle.name}: {result_of(campaign, battle)}", *outcomes])


def honours(campaign: Campaign) -> Iterator[str]:
    return _marked(campaign, "honour", campaign.week)


def losses(campaign: Campaign, week: int) -> Iterator[str]:
    yield from (line for _, line in _ships_lost(campaign, week))
    yield from _marked(campaign, "death", week)


def _ships_lost(campaign: Campaign, week: int) -> Iterator[tuple[Ship, str]]:
    for ship in campaign.all(Ship):
        side = campaign.side_name(ship.side)
        if ship.taken_week == week:
            yield ship, f"{ship.name} ({ship.design}) surrendered, and is now a prize of {side}."
        if ship.lost_week == week and not ship.afloat:
            yield ship, f"{ship.name} ({side} {ship.design.removeprefix(f'{side} ')}): {ship.state}."


def _marked(campaign: Campaign, mark: Mark, week: int) -> Iterator[str]:
    for officer, text in _marks(campaign, mark, week):
        yield f"{ref(campaign, officer).name} ({campaign.side_name(officer.side)}). {text}"


def _marks(campaign: Campaign, mark: Mark, week: int) -> Iterator[tuple[Officer, str]]:
    for officer in campaign.all(Officer):
        if lines := [line.text for line in standing_record(officer) if (line.week, line.mark) == (week, mark)]:
            yield officer, " ".join(lines)


def standing_record(officer: Officer) -> list[ServiceLine]:
    """The service record, less any death that an umpire has corrected."""
    deaths = [n for n, line in enumerate(officer.service) if line.mark == "death"]
    corrected = deaths[:-1] if officer.health is Health.DEAD else deaths
    return [line for n, line in enumerate(officer.service) if n not in corrected]
