"""`/treaty`: what sides agree, give and write to each other."""

from discord import app_commands
from discord.app_commands import Namespace, Transform

from bot.cogs.autocomplete import Completed, OwnShip, SideName, among
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, deferred, submit
from bot.messages.pages.treaties import treaty_page
from rules import engine
from rules.campaign.diplomacy.commands import TREATY_KINDS, EndTreaty, OfferTreaty
from rules.campaign.diplomacy.gifts import Give
from rules.campaign.diplomacy.letters import MarkLettersRead, SendLetter, unread
from rules.campaign.diplomacy.prisoners import OfferExchange
from rules.campaign.starmap.records import SideHoldings
from rules.core.names import fold
from rules.core.participants import Side
from rules.core.state import View

group = app_commands.Group(name="treaty", description="Make peace with, give to and write to a side")
EXCHANGE = "exchange"
SIDES = {"side": "The other side", "for_side": "For an umpire: a side of your own"}


def _held(view: View, given: Namespace) -> tuple[str, ...]:
    holdings = view.find(SideHoldings, view.side)
    return holdings.systems if holdings else ()


OtherSide = Transform[str, Completed(lambda view, given: [s.name for s in view.all(Side) if s.id != view.side])]
HeldSystem = Transform[str, Completed(_held)]
TreatyKind = Transform[str, among([*TREATY_KINDS, EXCHANGE])]


@slash(group, "Offer a side a truce or an alliance", kind="truce, alliance, or exchange (of prisoners)", **SIDES)
async def offer(interaction: Interaction, side: OtherSide, kind: TreatyKind, for_side: SideName | None = None) -> None:
    treaty = OfferTreaty(side=side, terms=kind, for_side=for_side)
    await submit(interaction, OfferExchange(side=side, for_side=for_side) if fold(kind) == EXCHANGE else treaty)


@slash(group, "End a treaty when the week turns", **SIDES)
async def end(interaction: Interaction, side: OtherSide, for_side: SideName | None = None) -> None:
    await submit(interaction, EndTreaty(side=side, for_side=for_side))


@slash(
    group,
    "Give a side supply, a ship or a system",
    supply="How much; only the two sides are told",
    ship="A ship of yours; its officers stay",
    system="A system that you hold",
    prisoners="Free its officers whom you hold",
    **SIDES,
)
async def give(
    interaction: Interaction,
    side: OtherSide,
    supply: int | None = None,
    ship: OwnShip | None = None,
    system: HeldSystem | None = None,
    prisoners: bool = False,
    for_side: SideName | None = None,
) -> None:
    await submit(
        interaction, Give(side=side, supply=supply, ship=ship, system=system, prisoners=prisoners, for_side=for_side)
    )


@slash(group, "Send a side a sealed letter", text="The letter", **SIDES)
async def message(interaction: Interaction, side: OtherSide, text: str, for_side: SideName | None = None) -> None:
    await submit(interaction, SendLetter(side=side, text=text, for_side=for_side))


@slash(group, "Show the treaties, and your side's letters")
async def list_(interaction: Interaction) -> None:
    async with deferred(interaction) as context:
        campaign = (await context.load()).campaign
        if new := unread(engine.view(campaign, context.author.id)):
            await context.submit(MarkLettersRead(through=max(new)))
        await context.show(lambda: treaty_page(campaign, context.author.id))
