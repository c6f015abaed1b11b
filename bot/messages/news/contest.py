"""Rising pay, aid, relief, latecomers and an early end."""

from bot.messages.news.text import MOST_NAMED, news_text
from rules.campaign.starmap.contest import events
from rules.campaign.starmap.events import NewShip
from rules.core.english import count, listed


def times(number: int) -> str:
    return {2: "double", 3: "triple"}.get(number, f"{number} times")


def rises(weeks: tuple[int, ...]) -> str:
    return listed(f"{times(number)} from week {week}" for number, week in enumerate(weeks, 2))


def relief_words(points: int, depot: bool) -> str:
    return listed([*[f"{points} points of ships"] * bool(points), *["a depot to build at"] * depot])


def _ships(ships: tuple[NewShip, ...]) -> str:
    return listed((f"{ship.name} ({ship.design})" for ship in ships), most=MOST_NAMED)


@news_text.register
def _(item: events.PayRises) -> str:
    return f"The stakes rise. From now on, systems pay {times(item.times)} victory points."


@news_text.register
def _(item: events.AidSent) -> str:
    return f"We are {count(item.behind, 'victory point')} behind, so we get {item.supply} supply in aid."


@news_text.register
def _(item: events.ReliefCalled) -> str:
    return f"Relief reaches {item.system} as the week turns: {relief_words(item.points, item.depot)}."


@news_text.register
def _(item: events.ReliefArrived) -> str:
    ships = f": {_ships(item.ships)}" * bool(item.ships)
    return f"Relief has reached {item.system}{ships}." + " We can build and repair at its depot." * item.depot


@news_text.register
def _(item: events.PlaceRequested) -> str:
    taken = f", taken from {item.holder}" if item.holder else ""
    return f"{item.player} asks to bring a new side, {item.side}, onto the map, with its home at {item.system}{taken}."


@news_text.register
def _(item: events.LateStartGiven) -> str:
    rising = f"{item.system} breaks away from {item.former}. " if item.former else ""
    points = [f"{count(item.victory_points, 'victory point')}, level with the last side"] * bool(item.victory_points)
    ships = [count(len(item.ships), "ship")] * bool(item.ships)
    return f"{rising}{item.side} starts with {listed(['a yard', *ships, *points])}."


@news_text.register
def _(item: events.EndVoted) -> str:
    if not item.agrees:
        return f"{item.side} takes back its vote to end the season."
    if item.waiting:
        return f"{item.side} votes to end the season with this week. It needs {listed(item.waiting)} too."
    return f"{item.side} votes to end the season. All agree, so this week is the last."


@news_text.register
def _(item: events.EndedEarly) -> str:
    if item.out_of_reach:
        return f"The season ends early. Nobody could catch {item.out_of_reach.name}, even by holding every system."
    return "The season ends early, as all sides have agreed."
