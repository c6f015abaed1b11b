"""Ships and designs, as pages to look at."""

from collections.abc import Iterator

from bot.games.fasa.ship_sheet import FasaSheet, fasa_sheet, power_sealed, readings_of, ship_effects
from bot.games.fullthrust.ship_sheet import FullThrustSheet, as_scanned, full_thrust_sheet
from bot.games.starcruiser.messages import star_cruiser_sheet
from bot.messages.markdown import bold, headed, lines, paragraphs, plain
from bot.messages.orders import place_of
from bot.messages.post import Post
from bot.messages.roster import officer_line
from bot.messages.starmap import place_on_the_map
from rules.battle.battle import Battle
from rules.battle.hexes import motion_shown
from rules.battle.orders.calls import SavedOrder
from rules.battle.standing_orders import StandingOrders
from rules.campaign.games import game_of
from rules.campaign.week import duty_of
from rules.core.english import count
from rules.core.model import Tagged
from rules.core.participants import Player, Side
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fasa.design.design import FasaDesign
from rules.fasa.ship import FasaShip
from rules.fullthrust.alert_status import title
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.map_view import remark_on
from rules.fullthrust.ship import Alert, FullThrustShip, Scan
from rules.fullthrust.table.positions import Position
from rules.officers.officer import aboard
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip


def ship_line(view: View, ship: Ship) -> str:
    state = "" if ship.active else f", {ship.state}"
    place = f"; {where}" if ship.active and (where := whereabouts(view, ship)) else ""
    return f"{bold(ship.name)} ({plain(_design_of(view, ship))}): {game_of(ship).condition(view, ship)}{state}{place}"


def _design_of(view: View, ship: Ship) -> str:
    ft_ship = view.find(FullThrustShip, ship.id)
    return "unidentified" if ft_ship and ft_ship.known is Scan.CONTACT else ship.design


def whereabouts(view: View, ship: Ship) -> str:
    if bridge := view.find(HexPosition, ship.id):
        return motion_shown(bridge.at, bridge.course, bridge.speed)
    position, ft_ship = view.find(Position, ship.id), view.find(FullThrustShip, ship.id)
    if position is None:
        return title(ft_ship.alert) if ft_ship and ft_ship.alert is not Alert.RED else ""
    if position.returns_on:
        return f"off the table until the end of turn {position.returns_on}"
    place = place_of(position.at, position.course, position.velocity)
    return "; ".join(filter(None, (place, plain(remark_on(view, position)))))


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


def effects_on(view: View, ship: Ship) -> Iterator[str]:
    if fasa_ship := view.find(FasaShip, ship.id):
        yield from ship_effects(view, fasa_ship, weapons=False)
    ft_ship = view.find(FullThrustShip, ship.id)
    effects = ft_ship.effects if ft_ship else ()
    for effect in dict.fromkeys(effects):
        times = f" ×{effects.count(effect)}" if effects.count(effect) > 1 else ""
        yield plain(effect.text) + times + (f" ({effect.duration})" if effect.duration else "")


def sealed_on(view: View, ship: Ship) -> Iterator[str]:
    """Nothing, unless the view is of the ship's own side."""
    hand, standing = view.find(KeptCards, ship.id), view.find(StandingOrders, ship.id)
    if view.find(SavedOrder, ship.id) and (referee := game_of(ship).referee):
        yield f"Orders: `{referee.line(view, ship)}`"
    yield from power_sealed(view, ship)
    for craft in view.all(Craft):
        if craft.mother == ship.id and (mission := craft.mission):
            target = view.find(Ship, mission.ship)
            task = f"{mission.task} {plain(target.name)}" if target else mission.task
            yield f"{craft.tag}{', still aboard' * craft.aboard}: {task}"
    for card in hand.cards if hand else ():
        yield f"Kept card {bold(card.name)}: {plain(card.text)}"
    for order in standing.orders if standing else ():
        reserve = f", holding back {count(order.reserve, 'action')}" if order.reserve else ""
        yield f"Standing order `{order.reaction}`: {order.policy}{reserve}"


def _scanned_page(view: View, ship: Ship, ft_ship: FullThrustShip) -> Post:
    return Post(
        paragraphs(
            lines(plain(f"{view.side_name(ship.side)} · {_design_of(view, ship)}"), whereabouts(view, ship)),
            *as_scanned(ship, ft_ship),
            headed("In effect", effects_on(view, ship)),
            "The rest of its sheet is hidden until it is scanned: see `/rule sensors`.",
        ),
        title=plain(ship.name),
    )


def _facts(design: Design) -> str:
    if isinstance(design, FullThrustDesign):
        return f"{design.ship_class}, {design.edition.label}, mass {design.mass}, {design.points} points"
    return f"{'FASA' if isinstance(design, FasaDesign) else 'Star Cruiser'}, {design.points} points"


def _sheet_text(sheet: FullThrustShip | StarCruiserShip | FasaShip) -> str:
    if isinstance(sheet, FullThrustShip):
        return full_thrust_sheet(sheet)
    return star_cruiser_sheet(sheet) if isinstance(sheet, StarCruiserShip) else fasa_sheet(sheet)


def _picture(
    view: View, ship: Ship, subtitle: str, sheet: FullThrustShip | StarCruiserShip | FasaShip
) -> Tagged | None:
    if isinstance(sheet, FasaShip):
        fighting, readings = ship.active and ship.battle is not None, readings_of(view, ship)
        return FasaSheet(title=ship.name, subtitle=subtitle, fasa_ship=sheet, in_battle=fighting, readings=readings)
    return (
        FullThrustSheet(title=ship.name, subtitle=subtitle, ft_ship=sheet)
        if isinstance(sheet, FullThrustShip)
        else None
    )


def ship_page(view: View, ship: Ship) -> list[Post]:
    sheet = view.find(FullThrustShip, ship.id) or view.find(FasaShip, ship.id) or view.get(StarCruiserShip, ship.id)
    if isinstance(sheet, FullThrustShip) and sheet.known < Scan.DAMAGE:
        return [_scanned_page(view, ship, sheet)]
    side, state = view.side_name(ship.side), "" if ship.active else f" · {ship.state}"
    subtitle = f"{side} · {ship.design}{state}"
    return [
        Post(
            paragraphs(
                lines(
                    f"{plain(subtitle)} ({plain(_facts(sheet.design))})",
                    "; ".join(_duties(view, ship)),
                    whereabouts(view, ship),
                ),
                _sheet_text(sheet),
                headed("In effect", effects_on(view, ship)),
                headed("Officers", (officer_line(view, officer) for officer in aboard(view, ship.id))),
                headed("Sealed", sealed_on(view, ship)),
            ),
            title=plain(ship.name),
            picture=_picture(view, ship, subtitle, sheet),
        )
    ]


def design_page(design: Design) -> list[Post]:
    head = f"{plain(_facts(design))}; {count(design.berths, 'berth')}"
    if isinstance(design, StarCruiserDesign):
        return [
            Post(
                lines(head, star_cruiser_sheet(StarCruiserShip(id=0, design=design, cq=design.cq))),
                title=plain(design.name),
            )
        ]
    if isinstance(design, FasaDesign):
        built = FasaSheet(title=design.name, subtitle=_facts(design), fasa_ship=FasaShip.built(0, design))
        return [Post(lines(_facts(design), fasa_sheet(built.fasa_ship)), title=plain(design.name), picture=built)]
    assert isinstance(design, FullThrustDesign)
    ft_ship = FullThrustShip(id=0, design=design)
    picture = FullThrustSheet(title=design.name, subtitle=_facts(design), ft_ship=ft_ship)
    return [Post(lines(head, full_thrust_sheet(ft_ship)), title=plain(design.name), picture=picture)]
