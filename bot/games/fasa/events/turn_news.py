"""Which of FASA's events are news, and how a turn's post words them."""

from bot.reports.ship_news import ShotFrom
from bot.reports.turn_news import GAMES_WITH_NEWS, TurnNews, Weight, gather
from rules.fasa import events
from rules.fasa.design.design import GAME

GAMES_WITH_NEWS.add(GAME)


def _system(name: str) -> str:
    """A weapon goes by its tag, which is in capitals."""
    if not name.islower():
        return "a weapon"
    return "its " * (not name[-1].isdigit()) + name.replace("-", " ")


def _lost(harm: events.Harm, side: int) -> dict[str, str]:
    """By a name that is the same however often it is hit."""
    match harm.what:
        case "generator":
            return {f"shield-{side}": f"shield {side}"}
        case "sensors":
            return {"sensors": "its sensors"}
        case "weapon-damaged" | "weapon-inoperable":
            return dict.fromkeys(harm.items, "a weapon")
        case "engineering":
            return {grid: _system(grid) for grid in harm.items}
    return {}


@gather.register
def _(event: events.FireDeclared, news: TurnNews) -> None:
    news.fired, news.firing = True, event.ship.name
    news.of(event.target).shots[event.ship.name] = ShotFrom(None, f"range {event.range}")


@gather.register
def _(event: events.Struck, news: TurnNews) -> None:
    ship, cause = news.of(event.ship), event.cause
    by = cause.delayed or (f"the blast of {cause.blast}" if cause.blast else news.firing)
    if through := event.points - event.shield - event.armour:
        ship.attackers[by] += through
    ship.stopped += event.points - through
    for harm in event.harm:
        ship.lost |= _lost(harm, event.side)
        if harm.what == "engine":
            ship.power_lost += harm.points
        elif harm.what in ("superstructure", "flank", "bridge", "no-weapon", "feedback"):
            ship.hits.append(harm.points)


@gather.register
def _(event: events.Tally, news: TurnNews) -> None:
    ship = news.of(event.ship)
    ship.hull_name = "superstructure"
    ship.hull_left, ship.hull = event.condition.superstructure, event.condition.full_superstructure


@gather.register
def _(event: events.HeadingForced, news: TurnNews) -> None:
    ship = news.of(event.ship)
    ship.power_lost += event.warp
    ship.hits += [event.superstructure] * bool(event.superstructure)
    news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} makes an emergency turn.")


@gather.register
def _(event: events.ChargeDecayed, news: TurnNews) -> None:
    news.of(event.ship).hits.append(event.points)
    news.add(Weight.NOTABLE, event.ship, f"A held charge decays inside {event.ship.name}.")


@gather.register
def _(event: events.DrainHit, news: TurnNews) -> None:
    news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} is drained of power.")


@gather.register
def _(event: events.CloakSwitched, news: TurnNews) -> None:
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} {'cloaks' if event.cloaked else 'decloaks'}.")


@gather.register
def _(event: events.ArcSearched, news: TurnNews) -> None:
    if event.found:
        news.add(Weight.MAJOR, event.found, f"{event.ship.name} finds {event.found.name} under its cloak.")


@gather.register
def _(event: events.PodsJettisoned, news: TurnNews) -> None:
    news.add(Weight.MAJOR, event.ship, f"{event.ship.name} jettisons its pods.")


@gather.register
def _(event: events.CoreBreached, news: TurnNews) -> None:
    news.add(Weight.GRAVE, event.ship, f"The warp core of {event.ship.name} breaches.")


@gather.register
def _(event: events.RolledUnder, news: TurnNews) -> None:
    system = event.attempt.item
    if event.attempt.purpose == "repair" and event.degree == "success" and system not in ("warp", "impulse"):
        news.add(Weight.MINOR, event.ship, f"{event.ship.name} repairs {_system(system)}.")
