"""The week's news, read from the records, so that what was undone is never reported."""

from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.campaign.events import Placing
from rules.campaign.starmap.records import Encounter
from rules.core.charter import Side
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign
from rules.core.words import count, listed
from rules.officers.cultures import ref
from rules.officers.officer import Mark, Officer


def standings(campaign: Campaign) -> tuple[Placing, ...]:
    placings = (
        Placing(
            side=side.name,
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


def battles(campaign: Campaign) -> Iterator[str]:
    for battle in campaign.all(Battle):
        others = listed(campaign.side_name(side) for side in battle.sides if side != battle.winner)
        if battle.open:
            yield f"{battle.name}: {others} are still engaged, in turn {battle.turn}."
        elif battle.closed_week == campaign.week:
            result = f"{campaign.side_name(battle.winner)} defeated {others}" if battle.winner else f"{others} drew"
            outcomes = (encounter.outcome or "" for encounter in campaign.where(Encounter, "battle", battle.id))
            yield " ".join([f"{battle.name}: {result} in {count(battle.turn, 'turn')}.", *outcomes])


def honours(campaign: Campaign) -> Iterator[str]:
    return _marked(campaign, "honour")


def losses(campaign: Campaign) -> Iterator[str]:
    for ship in campaign.all(Ship):
        if ship.taken_week == campaign.week:
            yield f"{ship.name} ({ship.design}) surrendered, and is now a prize of {campaign.side_name(ship.side)}."
        if ship.lost_week == campaign.week and not ship.afloat:
            side = campaign.side_name(ship.side)
            yield f"{ship.name} ({side} {ship.design.removeprefix(f'{side} ')}): {ship.state}."
    yield from _marked(campaign, "death")


def _marked(campaign: Campaign, mark: Mark) -> Iterator[str]:
    for officer in campaign.all(Officer):
        if lines := [line.text for line in officer.service if (line.week, line.mark) == (campaign.week, mark)]:
            yield f"{ref(campaign, officer).name} ({campaign.side_name(officer.side)}). {' '.join(lines)}"
