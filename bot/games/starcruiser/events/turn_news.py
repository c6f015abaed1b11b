"""Which of Star Cruiser's events are news, and how a turn's post words them."""

from bot.games.starcruiser.events.combat import unit_shown
from bot.reports.ship_news import ShotFrom
from bot.reports.turn_news import GAMES_WITH_NEWS, TurnNews, Weight, gather
from rules.starcruiser import events
from rules.starcruiser.design import GAME
from rules.starcruiser.records import ACTIVE, PASSIVE, POWER

GAMES_WITH_NEWS.add(GAME)

_SYSTEMS = {POWER: "its power plant", ACTIVE: "its active sensors", PASSIVE: "its passive sensors"}


def _system(tag: str) -> str:
    return _SYSTEMS.get(tag, "a station" if tag.startswith("Station") else "a laser")


@gather.register
def _(event: events.LasersFired, news: TurnNews) -> None:
    news.fired = True
    hits = [shot.hit for shot in event.shots if shot.hit]
    if event.target.count is not None:
        news.craft_lost[event.target.name] += len(hits)
        return
    ship, firer = news.of(event.about[-1]), unit_shown(event.firer)
    ship.shots[firer] = ShotFrom(None, f"range {event.distance}")
    if points := sum(hit.points for hit in hits):
        ship.attackers[firer] += points
    ship.lost |= {hit.system: _system(hit.system) for hit in hits if hit.effect == "knocked-out"}


@gather.register
def _(event: events.HullDamaged, news: TurnNews) -> None:
    ship = news.of(event.ship)
    ship.hits.append(event.points)
    ship.hull_left, ship.hull = event.hull.left, event.hull.full


@gather.register
def _(event: events.DamageControlRolled, news: TurnNews) -> None:
    if event.die >= event.need:
        news.add(Weight.MINOR, event.ship, f"{event.ship.name} repairs {_system(event.system)}.")


@gather.register
def _(event: events.SquadronPicked | events.PickFailed, news: TurnNews) -> None:
    news.quote(Weight.MINOR, None, event)


@gather.register
def _(event: events.BlipIdentified | events.DecoyDestroyed, news: TurnNews) -> None:
    news.quote(Weight.NOTABLE, None, event)


@gather.register
def _(event: events.FighterMoved, news: TurnNews) -> None:
    news.quote(Weight.MINOR, event.ship, event)
