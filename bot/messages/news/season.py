"""The star map's news in the weekly turn, and as the season ends."""

from bot.messages.markdown import plain
from bot.messages.news.text import NewsLine, news_text
from bot.messages.news.week import names
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.starmap import week_news
from rules.core.english import count, listed


@news_text.register
def _(item: week_news.SystemsScored) -> str:
    planets, points = count(item.planets, "planet"), count(item.points, "victory point")
    more = f" Away missions earn it {item.from_missions} more." if item.from_missions else ""
    return f"{item.side.name} holds {planets}, and earns {points}.{more}"


@news_text.register
def _(item: week_news.SystemsPaid) -> str:
    return f"Our systems paid {count(item.points, 'victory point')} and {item.supply} supply."


@news_text.register
def _(item: week_news.LeadTaken) -> str:
    return f"{item.side.name} takes the lead" + (f" from {item.former.name}." if item.former else ".")


@news_text.register
def _(item: week_news.WeeksLeft) -> str:
    target = f", unless a side reaches {item.target} first" if item.target else ""
    return "Next week is the last." if item.weeks == 1 else f"{item.weeks} weeks are left{target}."


@news_text.register
def _(item: week_news.SeasonWon) -> str:
    points = count(item.points, "victory point")
    if len(item.winners) > 1:
        return f"{names(item.winners)} share the season, with {points} each."
    margin = f" to {item.runner_up}" if item.runner_up < item.points else ", on the tie-break"
    return f"{names(item.winners)} wins the season, with {points}{margin}."


@news_text.register
def _(item: week_news.OfficerHonoured) -> str | NewsLine:
    name, side = item.officer.name, item.side.name
    if item.honour == "best":
        return NewsLine(f"Officer of the season for {side}", f"{name}, with {item.number} points.")
    if item.honour == "most-honoured":
        return NewsLine("Most honoured", f"{name} ({side}), with {item.number} promotions and awards.")
    if item.number == 1:
        return f"{name} ({side}) did not come home."
    return f"{count(item.number, 'officer')} did not come home. The most senior was {name} ({side})."


@news_text.register
def _(item: week_news.ShipOfTheSeason) -> NewsLine:
    battles = count(item.battles, "battle")
    return NewsLine("Ship of the season", f"{item.ship.name} ({item.side.name}), which came through {battles}.")


@news_text.register
def _(item: week_news.CostliestBattle) -> NewsLine:
    return NewsLine("The costliest battle", f"{item.name}, with {count(item.ships_lost, 'ship')} lost.")


@news_text.register
def _(item: week_news.SystemsTaken) -> str:
    systems = (each.system + (f" (from {each.former.name})" if each.former else "") for each in item.systems)
    return f"{item.side.name} takes {listed(systems)}."


@news_text.register
def _(item: week_news.MapRevealed) -> str:
    return "The map as the season ended, with nothing hidden."


@news_text.register
def _(item: week_news.LaunchFailed) -> str:
    if item.refunded:
        return f"{item.name} cannot be launched at {item.yard}, and its supply is refunded."
    if item.wrecked:
        return f"{item.name} waits on the slip until the yard at {item.yard} is repaired."
    return f"{item.name} waits on the slip until the battle at {item.yard} is over."


@news_text.register
def _(item: week_news.ShipLaunched) -> str:
    crew = f", with {item.officers} of {count(item.berths, 'berth')} filled" if item.berths else ""
    return f"{item.ship.name} ({item.design}) is launched at {item.yard}{crew}."


@news_text.register
def _(item: week_news.PostsFilled) -> str:
    return f"{item.ship.name} takes on {listed(f'{each.officer.name} ({each.post})' for each in item.postings)}."


@render.register
def _(event: week_news.TwinRenamed) -> Post:
    return Post(f"Another ship is called {plain(event.was)}, so ours is now {plain(event.now)}.")
