"""`/battle odds`."""

from bot.messages.markdown import headed, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import percent
from rules.core.english import listed
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.attack_odds import AttackChances, odds_against
from rules.starcruiser.ship import StarCruiserShip


def _in_short(odds: AttackChances) -> str:
    return f"{odds.mean:.1f} damage; any {percent(1 - odds.totals[0])}; a kill {percent(odds.kill)}"


def _attack(odds: AttackChances) -> str:
    return f"{odds.flight[0]} {plain(odds.flight[1])}" if odds.flight else f"Guns at range {odds.distance}"


def odds_page(view: View, ship: Ship, target: Ship) -> list[Post]:
    odds = odds_against(view, ship, target)
    now = odds.now and f"**Now**, {listed(odds.guns_now)} at range {odds.now.distance}: {_in_short(odds.now)}."
    crew = ", and the crew as built" * view.get(StarCruiserShip, ship.id).masked
    return [
        Post(
            paragraphs(
                now,
                headed(
                    "End on, with every gun bearing", (f"{_attack(each)}: {_in_short(each)}" for each in odds.end_on)
                ),
                f"-# Mean hull damage, with every system of the target working, no missile shot down{crew}.",
            ),
            title=f"{plain(ship.name)} firing on {plain(target.name)}",
        )
    ]
