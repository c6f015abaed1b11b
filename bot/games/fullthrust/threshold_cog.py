"""`/threshold`."""

import asyncio

from discord import app_commands
from discord.app_commands import Transform

from bot.cogs.autocomplete import AnyBattle, AnyShip, Completed, OwnShip, given_ship
from bot.cogs.slash import slash
from bot.games.fullthrust.deck_upload import deck_uploads
from bot.games.fullthrust.printing.paper import Paper
from bot.games.fullthrust.threshold_odds import threshold_odds_page
from bot.interactions.context import Interaction, deferred, submit
from rules.core.names import keyword
from rules.core.ships import ship_named
from rules.fullthrust.commands.cards import DrawThreshold, PlayCard
from rules.fullthrust.damage.kept_cards import KeptCards

PaperName = Transform[str, Completed(lambda view, given: [paper.value for paper in Paper])]
KeptCard = Transform[
    str, Completed(lambda view, given: [card.name for card in view.get(KeptCards, given_ship(view, given).id).cards])
]

group = app_commands.Group(name="threshold", description="Threshold checks and event cards")


@slash(group, "Make one threshold check, with no damage marked", check="Which threshold: 1, 2 or 3")
async def draw(interaction: Interaction, ship: AnyShip, check: int, dice: str | None = None) -> None:
    await submit(interaction, DrawThreshold(ship=ship, check=check, dice=dice))


@slash(group, "Play an event card that a ship has kept", card="The kept card")
async def play(interaction: Interaction, ship: OwnShip, card: KeptCard) -> None:
    await submit(interaction, PlayCard(ship=ship, card=card))


@slash(group, "Each system's risk at a threshold, by cards and by dice")
async def odds(interaction: Interaction, ship: AnyShip) -> None:
    async with deferred(interaction) as context:
        view = await context.view()
        await context.send(await asyncio.to_thread(threshold_odds_page, view, ship_named(view, ship)))


@slash(
    group,
    "The threshold and event cards, to print",
    paper="a4 or letter; unset, a4",
    battle="Unset, the one that you are in",
)
async def deck(interaction: Interaction, paper: PaperName = "a4", battle: AnyBattle | None = None) -> None:
    async with deferred(interaction) as context:
        size = Paper(keyword(paper, Paper, "paper"))
        view = await context.view() if battle or await context.find() else None
        meant = await context.battle(battle) if view else None
        for post, files in await asyncio.to_thread(deck_uploads, view, meant, size):
            await context.send([post], files)
