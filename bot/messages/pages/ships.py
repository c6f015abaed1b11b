"""Ships, as pages to look at."""

from collections.abc import Iterator

from bot.messages.markdown import bold, headed, lines, paragraphs, plain
from bot.messages.pages.roster import officer_line
from bot.messages.post import Post
from bot.messages.presenter import presenter_of
from bot.messages.starmap import place_on_the_map
from rules.battle.battle import Battle
from rules.battle.orders.calls import SavedOrder
from rules.battle.standing_orders import StandingOrders
from rules.campaign.games import game_of
from rules.campaign.week import duty_of
from rules.core.english import count
from rules.core.participants import Player, Side
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.officer import aboard


def ship_line(view: View, ship: Ship) -> str:
    presenter, state = presenter_of(ship), "" if ship.active else f", {ship.state}"
    place = f"; {where}" if ship.active and (where := presenter.whereabouts(view, ship)) else ""
    design = plain(presenter.design_name(view, ship))
    return f"{bold(ship.name)} ({design}): {game_of(ship).condition(view, ship)}{state}{place}"


def _duties(view: View, ship: Ship) -> list[str]:
    battle, owner = view.find(Battle, ship.battle), view.find(Player, ship.owner)
    if not ship.afloat:
        return []
    duty = duty_of(view, ship)
    doing = [f"in {plain(battle.name)}"] if battle else [place_on_the_map(view, ship), duty and f"this week: {duty}"]
    return [
        *filter(None, doing),
        *([f"pool {ship.pool}"] if ship.pool else []),
        *([f"owned by {plain(owner.name)}"] if owner else []),
    ]


def ship_list(view: View, only: Side | None) -> list[Post]:
    fleets = (
        headed(
            plain(side.name),
            (
                "; ".join([ship_line(view, ship), *_duties(view, ship)])
                for ship in sorted(view.all(Ship), key=lambda ship: not ship.afloat)
                if ship.side == side.id
            ),
        )
        for side in ([only] if only else view.all(Side))
    )
    return [Post(paragraphs(*fleets) or "No ships yet. `/ship commission` builds one.", title="Fleets")]


def sealed_on(view: View, ship: Ship) -> Iterator[str]:
    """Nothing, unless the view is of the ship's own side."""
    standing = view.find(StandingOrders, ship.id)
    if view.find(SavedOrder, ship.id) and (referee := game_of(ship).referee):
        yield f"Orders: `{referee.line(view, ship)}`"
    yield from presenter_of(ship).sealed(view, ship)
    for order in standing.orders if standing else ():
        reserve = f", holding back {count(order.reserve, 'action')}" if order.reserve else ""
        yield f"Standing order `{order.reaction}`: {order.policy}{reserve}"


def ship_page(view: View, ship: Ship) -> list[Post]:
    presenter = presenter_of(ship)
    if hidden := presenter.hidden_ship_page(view, ship):
        return [hidden]
    side, state = view.side_name(ship.side), "" if ship.active else f" · {ship.state}"
    subtitle = f"{side} · {ship.design}{state}"
    return [
        Post(
            paragraphs(
                lines(
                    f"{plain(subtitle)} ({plain(presenter.design_facts(presenter.design_of(view, ship)))})",
                    "; ".join(_duties(view, ship)),
                    presenter.whereabouts(view, ship),
                ),
                presenter.ship_sheet(view, ship),
                headed("In effect", presenter.effects(view, ship)),
                headed("Officers", (officer_line(view, officer) for officer in aboard(view, ship.id))),
                headed("Sealed", sealed_on(view, ship)),
            ),
            title=plain(ship.name),
            picture=presenter.ship_picture(view, ship, subtitle),
        )
    ]
