"""The star map's setting up, shipyards and battles."""

from collections.abc import Iterator

from bot.messages.news.contest import rises
from bot.messages.news.text import MOST_NAMED, news_text, sentence
from rules.campaign.starmap import events
from rules.campaign.starmap.records import place_of
from rules.core.english import count, listed

_GAINS = {"passage": "gets through", "escape": "gets away", "yard": "wrecks the yard"}


def _with_design(ship: events.NewShip) -> str:
    return f"{ship.name} ({ship.design})"


@news_text.register
def _(item: events.MapGenerated) -> str:
    return f"A new map for {item.sides} sides, from seed {item.seed}, alike for each."


@news_text.register
def _(item: events.SeasonBegun) -> str:
    lines = [f"The map has {count(item.systems, 'system')}."]
    if item.homes:
        lines.append(f"Homes: {listed(f'{side} at {system}' for side, system in item.homes)}.")
    if item.vacant:
        lines.append(f"Open to a new side this week, or else to the computer: {listed(item.vacant)}.")
    target = f", or sooner if a side reaches {item.target} victory points" if item.target else ""
    lines.append(f"The season ends with week {item.last_week}{target}.")
    if item.pay_rises:
        lines.append(f"Systems pay {rises(item.pay_rises)}.")
    return " ".join(lines)


@news_text.register
def _(item: events.HomeGiven) -> str:
    return f"{item.side} has its home at {item.system}."


@news_text.register
def _(item: events.ShipPlacedOnMap) -> str:
    if item.system:
        return f"{item.ship.name} is now at {item.system}, with no orders."
    return f"The umpire moves {item.ship.name} on the map."


@news_text.register
def _(item: events.MissionsAdded) -> str:
    return f"Planets now offer {count(item.total, 'away mission')}, among them {listed(item.names, most=12)}."


@news_text.register
def _(item: events.OfficerNameShown) -> str:
    return f"{item.was} is now {item.name}."


@news_text.register
def _(item: events.FleetRaised) -> str:
    ships = listed(map(_with_design, item.ships), most=MOST_NAMED)
    return f"{item.side} had no ships on the map, and puts to space with {ships}."


@news_text.register
def _(item: events.LaidDown) -> str:
    text = f"{_with_design(item.ship)} is laid down at {item.yard} for {item.cost} supply"
    if item.supply_left is None:
        return f"{text}."
    return f"{text}, which leaves {item.supply_left}. It is launched when the week turns, and crewed from the reserve."


@news_text.register
def _(item: events.BuildCancelled) -> str:
    return f"{item.name} will not be built, and {item.refund} supply is refunded."


@news_text.register
def _(item: events.FleetsMet) -> str:
    lines = [f"{listed(item.sides)} have met {place_of(item.system, item.lane_to)}."]
    for side, had_it in item.ambushes:
        lines.append(f"{side} has achieved surprise." if had_it else f"{side} tried for surprise, and was seen.")
    if item.planet:
        lines.append(f"Set up a planet {item.planet:g} MU across, as far from one fleet as from another.")
    if item.apart:
        lines.append(f"The fleets start {item.apart} {'hexes' if item.on_hexes else 'MU'} apart.")
    if item.stake:
        lines.append(f"If {item.stake[0]} wins, it {_GAINS[item.stake[1]]}.")
    return " ".join(lines)


@news_text.register
def _(item: events.NoBattle) -> str:
    return f"There is no battle {place_of(item.system, item.lane_to)} after all: only one side is left to fight it."


@news_text.register
def _(item: events.BattleTakenOver) -> str:
    return (
        f"{item.battle} was not finished at the table, so the referee takes it over. The fleets form up afresh, "
        "with the damage that they have. `/help topic:orders` says how to give orders."
    )


def _far_stronger(side: str | None) -> str:
    return f"{side} is far the stronger, and has the field. " if side else ""


def _withdrawal(beaten: events.Withdrawal, got_away: bool) -> Iterator[str]:
    if beaten.struck:
        yield f"{listed(beaten.struck, most=MOST_NAMED)} could not leave, and struck."
    if beaten.fell_back and not got_away:
        yield f"{beaten.side} falls back."


@news_text.register
def _(item: events.SystemDecided) -> str:
    holder = f"{item.holder or 'Nobody'} {'takes' if item.taken else 'holds'} {item.system}"
    lines = [f"{holder} from {item.loser}." if item.loser else f"{holder}."]
    if item.yard_reopens:
        lines.insert(0, f"{item.left} has wrecked the yard until week {item.yard_reopens}.")
    elif item.left:
        lines.insert(0, f"{item.left} has got away.")
    got_away = None if item.yard_reopens else item.left
    lines += (line for beaten in item.beaten for line in _withdrawal(beaten, beaten.side == got_away))
    return _far_stronger(item.far_stronger) + " ".join(lines)


@news_text.register
def _(item: events.LaneDecided) -> str:
    if not item.victor:
        return "The fleets turn back."
    if item.through:
        return f"{item.victor} has fought its way through."
    cleared = f"{item.victor} has cleared the lane, and has the right of way there as the week turns."
    return _far_stronger(item.far_stronger) + cleared


@news_text.register
def _(item: events.YardReopened) -> str:
    return f"The yard at {item.system} is repaired."


@news_text.register
def _(item: events.PrizeCrewed) -> str:
    crew = listed(f"{each.officer.name} ({each.post})" for each in item.postings)
    return f"A prize crew goes aboard {item.ship}: {crew}."


@news_text.register
def _(item: events.StoryRevealed) -> str:
    return sentence(item.report)
