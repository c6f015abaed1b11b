"""How the bot shows Joust."""

from bot.cogs import ship as ship_cog
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, show
from bot.messages.markdown import bold
from bot.messages.post import Post
from bot.messages.presenter import GameCommand, Presenter
from bot.messages.render import render
from tests.bot.games.joust.game import NAME, JoustShip, Rammed


@render.register
def _(event: Rammed):
    return Post(f"{bold(event.ship)} is rammed for {event.points}.")


@slash(None, "Count the galleys")
async def galleys(interaction: Interaction):
    await show(interaction, lambda view: [Post(f"{len(view.all(JoustShip))} galleys.")])


class JoustPresenter(Presenter):
    name = NAME
    refereed_guide = "Ram or guard."
    order_hint = "Try ram."
    slash_commands = (GameCommand(galleys, ship_cog.group, before="show"),)

    def design_of(self, view, ship):
        return view.get(JoustShip, ship.id).design

    def design_sheet(self, design):
        return f"Built of {design.hull} planks."

    def ship_sheet(self, view, ship):
        return f"{view.get(JoustShip, ship.id).hull} planks are left."
