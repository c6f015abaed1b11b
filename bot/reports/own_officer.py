"""What has become of the officer whom the reader has claimed."""

from collections.abc import Iterable

from bot.messages.markdown import bold, plain
from bot.messages.news.deeds import deed_text
from rules.campaign.fleet.claims import claimed_by
from rules.campaign.starmap.missions.events import MissionReport
from rules.core.english import listed
from rules.core.events import Event
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.events import Died, MedalWon, Promoted, WoundsRolled
from rules.officers.officer import Health, Officer, standing_record


def fate(events: Iterable[Event], view: View, other_news: bool) -> str:
    """A line if these events touched them. Beside the side's other losses and gains, the living always have one."""
    officer = claimed_by(view, view.user)
    if officer is None:
        return ""
    touched = [event for event in events if _touches(event, officer.id)]
    you = f"You, {bold(ref(view, officer))}"
    if officer.health is Health.DEAD:
        causes = (deed_text(line.deed) for line in standing_record(officer) if line.mark == "death")
        return f"🕯️ {you}, are dead. {plain(next(causes, ''))}".strip() if touched else ""
    if officer.retired or not (touched or other_news):
        return ""
    promoted = "promoted, and " * any(isinstance(event, Promoted) for event in touched)
    awards = (each for event in touched for each in (event.medals if isinstance(event, MissionReport) else [event]))
    medals = listed(f"the {each.medal}" for each in awards if isinstance(each, MedalWon) and _touches(each, officer.id))
    return f"{you}, are {promoted}{plain(_condition(view, officer))}." + f" You have won {medals}." * bool(medals)


def _touches(event: Event, officer: int) -> bool:
    match event:
        case Died() | Promoted():
            return event.officer.id == officer
        case WoundsRolled():
            return any(wound.officer.id == officer and wound.result != "unhurt" for wound in event.wounds)
        case MedalWon():
            return any(winner.id == officer for winner in event.officers)
        case MissionReport():
            return any(member.id == officer for member in event.party)
    return False


def _condition(view: View, officer: Officer) -> str:
    if officer.captive_until is not None:
        return "a prisoner"
    ship = view.find(Ship, officer.ship)
    health = {Health.INJURED: "injured", Health.SICKBAY: "in sickbay"}.get(officer.health, "unhurt")
    return f"{health} {f'aboard {ship.name}' if ship else 'ashore'}"
