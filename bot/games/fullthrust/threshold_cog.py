"""`/threshold`."""

import asyncio
from functools import partial

from discord import app_commands
from discord.app_commands import Transform

from bot.cogs.autocomplete import AnyBattle, Completed, OwnShip, any_ships, given_ship
from bot.cogs.slash import anywhere, slash
from bot.games.fullthrust.deck_upload import deck_uploads
from bot.games.fullthrust.printing.paper import Paper
from bot.games.fullthrust.threshold_odds import threshold_odds_page
from bot.interactions.context import Interaction, deferred, submit
from bot.interactions.trials import Reply, answer
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.trials import has_campaign, is_trial, ship_or_design
from rules.core.names import keyword
from rules.core.state import View
from rules.fullthrust.commands.cards import DrawThreshold, PlayCard
from rules.fullthrust.commands.trials import ThresholdTrial
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.damage.threshold_odds import sheet_of
from rules.fullthrust.design.design import GAME

PaperName = Transform[str, Completed(lambda view, given: [paper.value for paper in Paper])]
KeptCard = Transform[
    str, Completed(lambda view, given: [card.name for card in view.get(KeptCards, given_ship(view, given).id).cards])
]
ShipOrDesign = Transform[
    str, Completed(lambda view, given: [*any_ships(view, given), *(d.name for d in designs(view) if d.game == GAME)])
]

group = app_commands.Group(name="threshold", description="Threshold checks and event cards")


@anywhere
@slash(
    group,
    "Make one threshold check, with no damage marked",
    check="Which threshold: 1, 2 or 3",
    ship="A ship or a design; unset, the bare cards",
)
async def draw(interaction: Interaction, check: int, ship: ShipOrDesign | None = None, dice: str | None = None) -> None:
    def request(view: View) -> DrawThreshold | ThresholdTrial:
        if ship is None or is_trial(view, ship):
            return ThresholdTrial(ship=ship, check=check)
        return DrawThreshold(ship=ship, check=check, dice=dice)

    await answer(interaction, request, dice)


@slash(group, "Play an event card that a ship has kept", card="The kept card")
async def play(interaction: Interaction, ship: OwnShip, card: KeptCard) -> None:
    await submit(interaction, PlayCard(ship=ship, card=card))


@anywhere
@slash(group, "Each system's risk at a threshold, by cards and by dice", ship="A ship or a design")
async def odds(interaction: Interaction, ship: ShipOrDesign) -> None:
    def request(view: View) -> Reply:
        subject = ship_or_design(view, ship)
        sheet_of(view, subject)  # which refuses another game's, while the reply can still be private
        return Reply(partial(threshold_odds_page, view, subject), public=not has_campaign(view))

    await answer(interaction, request)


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
