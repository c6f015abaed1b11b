"""The gazette's headings, and the news that every campaign has."""

from collections.abc import Iterable

from bot.messages.events.fleet import posting_text
from bot.messages.news.deeds import deed_text
from bot.messages.news.text import MOST_NAMED, NewsLine, news_text, sentence
from rules.campaign import news
from rules.campaign.fleet.events import OfficerPosted
from rules.core.english import count, listed
from rules.core.events import Ref
from rules.officers.officer import FIELDS

HEADINGS: dict[news.Topic, str] = {
    "battles": "Battles",
    "missions": "Away missions",
    "losses": "Losses",
    "honours": "Honours",
    "crews": "Crews",
    "war": "The war",
    "housekeeping": "Housekeeping",
    "launches": "Launches",
    "training": "Training",
    "dockyard": "Dockyard",
    "sickbay": "Sickbay and prisoners",
    "postings": "Postings",
    "recruits": "Recruits",
}


def names(named: Iterable[Ref | news.SideRef], most: int | None = None) -> str:
    return listed((each.name for each in named), most=most)


def result_text(battle: news.BattleNews) -> str:
    winners = (battle.winner, *battle.allies)
    others = names(side for side in battle.sides if side.id not in winners)
    if battle.open:
        return f"{others} are still engaged, in turn {battle.turn}."
    turns = count(battle.turn, "turn")
    if winner := names(side for side in battle.sides if side.id in winners):
        return f"{winner} defeated {others} in {turns}."
    drew = names(side for side in battle.sides if side.id not in battle.losers)
    lost = names(side for side in battle.sides if side.id in battle.losers)
    return f"{drew} drew in {turns}, and {lost} lost." if drew and lost else f"{others} drew in {turns}."


@news_text.register
def _(item: news.BattleNews) -> NewsLine:
    return NewsLine(item.name, " ".join([result_text(item), *map(sentence, item.aftermath)]))


@news_text.register
def _(item: news.ShipLoss) -> str:
    side = item.side.name
    if item.fate == "prize":
        return f"{item.ship.name} ({item.design}) surrendered, and is now a prize of {side}."
    crew = f" Lost with it: {names(item.crew)}." if item.crew else ""
    return f"{item.ship.name} ({side} {item.design.removeprefix(f'{side} ')}): {item.fate}.{crew}"


@news_text.register
def _(item: news.OfficerNews) -> str:
    return f"{names(item.officers)} ({item.side.name}). {' '.join(map(deed_text, item.deeds))}"


@news_text.register
def _(item: news.OpenOffers) -> str:
    return f"{names(item.officers)} ({item.side.name}). Offered the rank of {item.rank}."


news_text.register(OfficerPosted, posting_text)


@news_text.register
def _(item: news.PoolsShared) -> str:
    return f"Pools shared by default: {names(item.ships, MOST_NAMED)}."


@news_text.register
def _(item: news.ShipsTrained) -> str:
    return f"{names(item.ships)} trained: {item.points} points a ship."


@news_text.register
def _(item: news.TrainedAshore) -> str:
    return f"{names(item.officers, most=4)} trained ashore: {count(item.points, 'point')} an officer."


@news_text.register
def _(item: news.SystemsRepaired) -> str:
    return f"Systems and armour were mended aboard {names(item.ships, MOST_NAMED)}."


@news_text.register
def _(item: news.ShipRepaired) -> str:
    if item.yard:
        return f"{item.ship.name} was repaired at {item.yard} to {item.condition}, for {item.supply} supply."
    return f"{item.ship.name} was repaired to {item.condition}."


@news_text.register
def _(item: news.RepairUnpaid) -> str:
    return f"{item.ship.name} docked at {item.yard}, but a hull box costs {item.price} supply and there was too little."


@news_text.register
def _(item: news.OfficersReturned) -> str:
    return f"{'Fit again' if item.source == 'sickbay' else 'Back from captivity'}: {names(item.officers, MOST_NAMED)}."


@news_text.register
def _(item: news.Recruitment) -> str:
    return f"Recruits: {listed(map(_intake, item.intakes), most=MOST_NAMED)}."


def _intake(intake: news.Intake) -> str:
    dice = f" (rolled {' '.join(map(str, intake.faces))} on {intake.dice})" if intake.faces else ""
    return f"{intake.side.name} {intake.number}{dice}"


@news_text.register
def _(item: news.RecruitJoined) -> str:
    fields = listed(f"{field} (rolled {FIELDS.index(field) + 1})" for field in item.fields)
    return f"{item.officer.name} joins {item.side.name}: {fields}."
