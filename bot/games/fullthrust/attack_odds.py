"""`/battle odds`."""

from collections.abc import Iterator, Sequence

from bot.messages.markdown import headed, lines, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import NEGLIGIBLE, percent
from rules.core.english import count
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.fire.odds import odds_against

_ROUGH = " The first two may be low: with so many dice, they take nothing to pass the inner armour."


def _totals(chances: Sequence[float]) -> Iterator[str]:
    """The long tail of re-rolls is one line."""
    for total, chance in enumerate(chances):
        rest = sum(chances[total + 1 :])
        if rest < NEGLIGIBLE:
            open_ended = rest > 1e-12 or total == len(chances) - 1
            yield f"{total}{' or more' * open_ended}: {percent(chance + rest)}"
            return
        if chance:
            yield f"{total}: {percent(chance)}"


def odds_page(view: View, ship: Ship, target: Ship) -> list[Post]:
    odds = odds_against(view, ship, target)
    aim = odds.shots[0].aim
    dice = ", ".join(f"{shot.battery.tag} {count(shot.dice, 'die', 'dice')}" for shot in odds.shots)
    return [
        Post(
            paragraphs(
                f"At {aim.distance:.1f} MU, against screen level {aim.screens}: {dice}.",
                lines(f"A threshold check: **{percent(odds.threshold)}**", f"A kill: **{percent(odds.kill)}**"),
                headed("Damage", _totals(odds.totals)),
                "-# Before any officer acts." + _ROUGH * (not odds.exact),
            ),
            title=f"{plain(ship.name)} firing on {plain(target.name)}",
        )
    ]
