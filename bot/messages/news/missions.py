"""Away missions: their odds, their parties and their reports."""

from bot.messages.markdown import plain, prose
from bot.messages.news.obituary import medal_text, trait_aside
from bot.messages.news.text import NewsLine, news_line, news_text, sentence
from bot.messages.news.week import names
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.starmap.missions import events
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.grouping import grouped

_FATES = {"wounded": "was wounded", "killed": "was killed", "came-back": "came back"}


def titled(mission: str, way: str | None) -> str:
    return f"{mission} ({way})" if way else mission


def odds_text(odds: events.MissionOdds) -> str:
    return f"{odds.chance:.0%} (2d6+{odds.bonus}, needing {odds.difficulty})"


def risk_text(risk: events.MissionRisk) -> str:
    return f"{risk.wound} in 6 of a wound" + (f" and {risk.death} in 6 of death" if risk.death else "")


@news_text.register
def _(item: events.PartyBriefed) -> str:
    sends = f"{item.ship.name} sends {names(item.party)} to {item.system} for {titled(item.mission, item.way)}."
    return f"{sends} Chance: {odds_text(item.odds)}."


@render.register
def _(event: events.PartyBriefed) -> Post:
    return Post(plain(sentence(event)))


@render.register
def _(event: events.PartySent) -> Post:
    stakes = f"It earns {count(event.points, 'victory point')}. If it fails, each runs {risk_text(event.risk)}."
    return Post(prose(f"{sentence(event.briefing)} {stakes} `/fleet cancel` calls it off."))


@render.register
def _(event: events.PartySentFor) -> Post:
    return Post(f"{plain(event.by)} sent a party from {plain(event.ship)} on a mission.")


@render.register
def _(event: events.PartyChanged) -> Post:
    if event.briefing:
        return Post(f"The party has changed. {plain(sentence(event.briefing))}")
    called_off = f"Nobody in the party from {event.ship.name} can go now, so {event.mission} is called off."
    return Post(prose(f"{called_off} `/fleet mission` sends another."))


@news_text.register
def _(item: events.PartyRecalled) -> str:
    return f"{item.ship.name} sends nobody down this week."


@news_text.register
def _(item: events.MissionPostponed) -> str:
    return f"The party from {item.ship.name} could not go down. The mission still waits."


@news_text.register
def _(item: events.MissionReport) -> NewsLine:
    if item.points:
        result = f"{item.side.name} earns {count(item.points, 'victory point')}."
    else:
        fates = (f"{each.officer.name} {_FATES[each.fate]}." for each in item.casualties)
        result = " ".join(fates) or "All came back unhurt."
    roll = f"rolled {'+'.join(map(str, (*item.dice, item.bonus)))}, needing {item.difficulty}"
    opening = f"{names(item.party)} went down from {item.ship.name}."
    if item.trait:
        leader = f"{item.party[0].name}{trait_aside(item.trait)} went down from {item.ship.name}"
        opening = f"{leader} with {names(item.party[1:])}." if item.party[1:] else f"{leader} alone."
    plan = f" The plan: {item.way}." if item.way else ""
    medals = "".join(f" {medal_text(won)}" for won in item.medals)
    return NewsLine(item.mission, f"{opening}{plan} {item.outcome} {result}{medals} ({roll})")


@news_text.register
def _(item: events.LateReport) -> NewsLine:
    line = news_line(item.report)
    return NewsLine(line.subject, f"{line.text} That was in week {item.week}.")


def gist(item: Event) -> str:
    """Any item of news, but a mission's report without its party and its dice."""
    report = item.report if isinstance(item, events.LateReport) else item
    if not isinstance(report, events.MissionReport):
        return sentence(item)
    fates = "".join(
        f" {listed(each.officer.name for each in alike)} {_FATES[fate].replace('was', 'were' if alike[1:] else 'was')}."
        for fate, alike in grouped(report.casualties, lambda each: each.fate).items()
    )
    medals = "".join(f" {medal_text(won)}" for won in report.medals if won.deed == "missions")
    result = f"earns {count(report.points, 'victory point')}" if report.points else "fails"
    return f"{report.mission}: {report.ship.name}'s party {result}.{fates}{medals}"
