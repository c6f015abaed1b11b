"""`/officer`."""

from discord import app_commands
from discord.app_commands import Namespace, Transform

from bot.cogs.autocomplete import (
    AnyOfficer,
    AnyShip,
    Berth,
    Completed,
    OwnShipOrAll,
    Policy,
    PostName,
    Reaction,
    SideName,
    given_ship,
)
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, show, submit
from bot.messages.pages.roster import roster, service_record
from rules.battle.standing_orders import SetStanding
from rules.campaign.chat import Say
from rules.campaign.fleet.assignments import Assign, RenameOfficer, Retire, Train
from rules.campaign.fleet.claims import ClaimOfficer
from rules.campaign.fleet.point_awards import Share
from rules.campaign.fleet.starting_points import with_starting_points
from rules.core.names import fold
from rules.core.ships import ship_named
from rules.core.state import View
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer, aboard

group = app_commands.Group(name="officer", description="Your bridge officers and their actions")


def _recipients(view: View, given: Namespace) -> list[str]:
    """The ship's crew, and for starting points the rest of the side."""
    ship = None if fold(given.ship or "") == "all" else given_ship(view, given)
    anyone = ship is None or with_starting_points(view, [ship])
    others = view.where(Officer, "side", ship.side if ship else view.side) if anyone else []
    return list(dict.fromkeys(o.name for o in (*(aboard(view, ship.id) if ship else ()), *others) if o.serving))


Recipient = Transform[str, Completed(_recipients)]


@slash(group, "Who serves where", ship="Only this ship's", side="Another side's")
async def roster_(interaction: Interaction, ship: AnyShip | None = None, side: SideName | None = None) -> None:
    await show(
        interaction,
        lambda view: roster(view, ship_named(view, ship) if ship else None, view.side_named(side) if side else None),
    )


@slash(group, "An officer's service record")
async def show_(interaction: Interaction, officer: AnyOfficer) -> None:
    await show(interaction, lambda view: service_record(view, officer_named(view, officer)))


@slash(
    group,
    "Say once how a ship's officers react",
    ship="A ship, or all",
    reaction="A reaction, or all",
    policy="auto, ask or never",
    reserve="Actions that the officer holds back",
)
async def standing(
    interaction: Interaction, ship: OwnShipOrAll, reaction: Reaction, policy: Policy, reserve: int = 0
) -> None:
    await submit(interaction, SetStanding(ship=ship, reaction=reaction, policy=policy, reserve=reserve))


@slash(
    group,
    "Share out the points in a ship's pool",
    ship="A ship, or all",
    officer="Unset, all aboard evenly. Starting points can go to anyone",
    points="How many; unset, the whole pool",
)
async def share(
    interaction: Interaction, ship: OwnShipOrAll, officer: Recipient | None = None, points: int | None = None
) -> None:
    await submit(interaction, Share(ship=ship, officer=officer, points=points))


@slash(
    group,
    "Post an officer, or recall one from sickbay",
    ship="Where to; unset, the reserve",
    post="Unset, the post of their own field",
)
async def assign(
    interaction: Interaction, officer: AnyOfficer, ship: Berth | None = None, post: PostName | None = None
) -> None:
    await submit(interaction, Assign(officer=officer, ship=ship, post=post))


@slash(group, "Send an officer ashore to train this week")
async def train(interaction: Interaction, officer: AnyOfficer) -> None:
    await submit(interaction, Train(officer=officer))


@slash(group, "Let an Admiral retire")
async def retire(interaction: Interaction, officer: AnyOfficer) -> None:
    await submit(interaction, Retire(officer=officer))


@slash(group, "This officer is me")
async def claim(interaction: Interaction, officer: AnyOfficer) -> None:
    await submit(interaction, ClaimOfficer(officer=officer))


@slash(group, "Give an officer a new name", name="The new name")
async def rename(interaction: Interaction, officer: AnyOfficer, name: str) -> None:
    await submit(interaction, RenameOfficer(officer=officer, name=name))


@slash(group, "Post in character", text="What they say")
async def say(interaction: Interaction, officer: AnyOfficer, text: str) -> None:
    await submit(interaction, Say(officer=officer, text=text))
