"""`/threshold odds`."""

from collections.abc import Sequence

from bot.messages.markdown import bold, bullets, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import percent
from rules.cards.odds import SAMPLES
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fullthrust.damage.threshold_odds import SystemOdds, threshold_odds
from rules.fullthrust.options import FullThrustOptions

EXACT = "Exact: every order in which the cards could be drawn is counted."
CHAINED = (
    "With the extra cards. A draw's first three cards with rows are counted exactly, and any later ones "
    f"over {SAMPLES:,} fixed shuffles, which is good to about half a point. Events are left out."
)


def _three(chances: Sequence[float]) -> str:
    return " / ".join(map(percent, chances))


def _line(risk: SystemOdds) -> str:
    name = bold(f"{risk.system.label}, second hit" if risk.again else risk.system.label)
    dice = " / ".join(f"{chance:.0%}" for chance in risk.dice) if any(risk.dice) else "never"
    return f"{name}: cards {_three(risk.cards) if any(risk.cards) else 'never'}; dice {dice}"


def _average(chances: Sequence[Sequence[float]]) -> str:
    return " / ".join(f"{sum(check):.2f}" for check in zip(*chances, strict=True))


def threshold_odds_page(view: View, ship: Ship | Design) -> list[Post]:
    found = threshold_odds(view, ship)
    cards, dice = _average([risk.cards for risk in found.systems]), _average([risk.dice for risk in found.systems])
    method = view.options.of(FullThrustOptions).thresholds
    return [
        Post(
            paragraphs(
                f"The chance of a hit at the first / second / third check. Checks here use {method}.",
                bullets(map(_line, found.systems)),
                f"**Hits on average**: cards {cards}; dice {dice}",
                f"-# Each check is taken alone, on the ship as it stands, from a freshly shuffled deck of "
                f"{found.symbols} symbols. {EXACT if found.exact else CHAINED} Of several systems with one symbol, "
                "cards take the default one first. Before any officer acts; core systems roll dice either way.",
            ),
            title=f"Threshold odds for {plain(ship.name)}",
        )
    ]
