"""Crew efficiency and perks."""

from bot.messages.markdown import prose
from bot.messages.news.text import news_text
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import count, listed
from rules.fasa import events
from rules.fasa.ship import CrewChange, Perk

PERK_EFFECTS: dict[Perk, str] = {
    "sensors": "+1 to lock sensors, and two questions a phase",
    "repairs": "+1 to repair",
    "gunnery": "+1 to hit",
    "cloak-detection": "+1 to detect cloaked ships",
    "target-selection": "may aim at a system, under `targeting campaign_perk`",
}


def _change(change: CrewChange) -> str:
    perks = listed(change.perks)
    return {
        "gained": f"Gained {count(change.number, 'point')}.",
        "earned": f"Earned {perks}.",
        "saved": f"Saved {perks}.",
        "not-saved": f"Failed to save {perks}, for one battle.",
        "suspended": f"Lost {perks} for the battle, at {change.number}% casualties.",
        "lost": f"Lost {perks} for good, at {change.number}% casualties.",
    }[change.what]


@news_text.register
def report_line(event: events.CrewReported) -> str:
    news = [*map(_change, event.changes), *[f"{count(event.picks, 'perk')} to pick."] * bool(event.picks)]
    return f"{event.ship.name} ({event.efficiency}%; {listed(event.perks) or 'no perk'}). {' '.join(news)}"


@render.register
def _(event: events.CrewReported) -> Post:
    return Post(prose(report_line(event)))


@render.register
def _(event: events.PerksLost) -> Post:
    return Post(prose(f"{event.ship.name}: {_change(event.change)}"))


@render.register
def _(event: events.EfficiencyAwarded) -> Post:
    picks = f" It has {count(event.picks, 'perk')} to pick with `/fasa perk`." * bool(event.picks)
    text = f"The crew efficiency of {event.ship.name} goes from {event.was}% to {event.now}%.{picks}"
    return Post(prose(text), mentions=event.mentions)


@render.register
def _(event: events.PerkPicked) -> Post:
    how = f"rolls {event.roll[0]} on a d{event.roll[1]}, for" if event.roll else "chooses"
    return Post(prose(f"The crew of {event.ship.name} {how} the perk {event.perk}: {PERK_EFFECTS[event.perk]}."))
