"""Treaties in the gazette, and allies who win the season."""

from bot.messages.news.text import news_text
from rules.campaign.diplomacy.events import TreatyNews
from rules.campaign.diplomacy.joint_win import AlliesWon
from rules.core.english import listed

A_TREATY = {"truce": "a truce", "alliance": "an alliance"}


@news_text.register
def _(item: TreatyNews) -> str:
    side, other = item.side.name, item.other.name
    if item.ended:
        return f"{side} breaks its {item.terms} with {other}. They are at war again."
    return f"{side} and {other} sign {A_TREATY[item.terms]}."


@news_text.register
def _(item: AlliesWon) -> str:
    names, points = listed(side.name for side in item.winners), listed(map(str, item.points_each))
    return f"{names} win the season as allies, with {points} victory points."
