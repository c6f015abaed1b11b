"""Full Thrust's commands in the groups that all games share. Its presenter says where each is listed."""

from collections.abc import Iterable
from contextlib import suppress

from discord.app_commands import Namespace, Transform

from bot.cogs.autocomplete import (
    AnyShip,
    BattleName,
    Completed,
    OtherShip,
    OwnShip,
    Shipmate,
    among,
    given_ship,
    other_ships,
)
from bot.cogs.slash import anywhere, slash
from bot.interactions.context import Interaction, submit
from bot.interactions.trials import answer
from rules.battle.answers import open_for
from rules.battle.officers.commands import Act, DemandSurrender
from rules.battle.officers.game_rules import officer_rules
from rules.battle.setup import SORTS
from rules.campaign.fleet.trials import has_campaign, is_trial
from rules.cards.event_deck import deck_of
from rules.core.refusal import Refusal
from rules.core.state import View
from rules.fullthrust.alert_status import SetAlert
from rules.fullthrust.commands.cards import DrawEvent
from rules.fullthrust.commands.tabletop_reports import STATES, ReportSystem
from rules.fullthrust.commands.trials import HailTrial
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.officers.action_effects import fit_for
from rules.fullthrust.ship import Alert, Scan, ship_state_of
from rules.officers.actions import SIZES, ActionCost, action_named, actions
from rules.officers.officer import aboard


def _actions(view: View, given: Namespace) -> list[str]:
    """Those that someone aboard can pay for come first."""
    with suppress(Refusal):
        ship = given_ship(view, given)
        offered = (action for action in actions() if officer_rules(ship).offers(view, action))
        return sorted(offered, key=lambda action: not ActionCost(ship=ship.id, action=action).payer(view))
    return list(actions())


def _targets(view: View, given: Namespace) -> Iterable[str]:
    ship, action = given_ship(view, given), action_named(given.action or "").id
    if waiting := open_for(view, ship, action):
        return [asked.chance.subject for asked in waiting]
    if action in ("upgrade-battery", "boost-shot"):
        return [system.tag for system in fit_for(ship_state_of(view, ship), action)]
    if action == "cure":
        return [officer.name for officer in aboard(view, ship.id) if officer.hurt]
    return SIZES if action == "dodge" else other_ships(view, given)


def _systems(view: View, given: Namespace) -> list[str]:
    ft_ship = ship_state_of(view, given_ship(view, given))
    if ft_ship.known < Scan.SYSTEMS:
        return []
    breach = ["hull-breach"] if ft_ship.active("hull-breach") else []
    return [*breach, *(system.tag for system in (*ft_ship.design.systems, *ft_ship.core))]


ActionName = Transform[str, Completed(_actions)]
ActionTarget = Transform[str, Completed(_targets)]
SystemTag = Transform[str, Completed(_systems)]
SystemState = Transform[str, among(STATES)]
EventName = Transform[str, Completed(lambda view, given: [card.name for card in deck_of(view).cards])]
AlertStatus = Transform[str, among([alert.value for alert in Alert])]
BodySort = Transform[str, among(SORTS)]


@slash(
    None,
    "Report a system knocked out or repaired at the table",
    system="Its tag, such as B2",
    state="knocked-out, repaired, spent, launched…",
    by="Who knocked it out",
)
async def system(
    interaction: Interaction, ship: AnyShip, system: SystemTag, state: SystemState, by: OtherShip | None = None
) -> None:
    await submit(interaction, ReportSystem(ship=ship, system=system, state=state, by=by))


@slash(None, "Set a ship's alert status", status="white, green, yellow-one, yellow-two or red")
async def alert(interaction: Interaction, ship: OwnShip, status: AlertStatus) -> None:
    await submit(interaction, SetAlert(ship=ship, status=status))


@slash(
    None,
    "Spend an officer's actions in a battle",
    action="What to do",
    officer="Who pays; unset, the cheapest who can",
    target="A ship, officer, battery or card, if it needs one",
    times="How many times over",
)
async def act(
    interaction: Interaction,
    ship: OwnShip,
    action: ActionName,
    officer: Shipmate | None = None,
    target: ActionTarget | None = None,
    times: int = 1,
    dice: str | None = None,
) -> None:
    await submit(interaction, Act(ship=ship, action=action, officer=officer, target=target, times=times, dice=dice))


@anywhere
@slash(
    None,
    "Demand that a damaged enemy ship surrender",
    rows="For one unrecorded roll: its hull rows filled",
    ship="Your ship",
    target="An enemy with a hull row filled",
    officer="Who hails; unset, the cheapest who can",
)
async def surrender(
    interaction: Interaction,
    rows: int | None = None,
    ship: OwnShip | None = None,
    target: OtherShip | None = None,
    officer: Shipmate | None = None,
    dice: str | None = None,
) -> None:
    def request(view: View) -> DemandSurrender | HailTrial:
        if not has_campaign(view):
            return HailTrial(rows=rows)
        if rows is not None or (ship and is_trial(view, ship)):
            return HailTrial(ship=ship, rows=rows, target=target)
        if not (ship and target):
            raise Refusal("Give your `ship` and its `target`, or `rows` for a trial that changes nothing.")
        return DemandSurrender(ship=ship, target=target, officer=officer, dice=dice)

    await answer(interaction, request, dice)


@slash(
    None,
    "Put an asteroid, planet, swarm or dust cloud on the table",
    diameter="In MU",
    name="Its name",
    sort="Unset, an asteroid or by its size a planet",
    gravity="At the surface, in m/s²",
    atmosphere="Whether it has air",
)
async def body(
    interaction: Interaction,
    x: float,
    y: float,
    diameter: float,
    name: str | None = None,
    course: int = 12,
    velocity: int = 0,
    sort: BodySort | None = None,
    gravity: float | None = None,
    atmosphere: bool = False,
    battle: BattleName | None = None,
) -> None:
    command = PlaceBody(
        x=x,
        y=y,
        diameter=diameter,
        name=name,
        course=course,
        velocity=velocity,
        sort=sort,
        gravity=gravity,
        atmosphere=atmosphere,
        battle=battle,
    )
    await submit(interaction, command)


@slash(None, "Draw an event card for a ship", card="Unset, the next in the deck")
async def event(
    interaction: Interaction,
    ship: AnyShip,
    card: EventName | None = None,
    dice: str | None = None,
    reason: str | None = None,
) -> None:
    await submit(interaction, DrawEvent(ship=ship, card=card, dice=dice, reason=reason))
