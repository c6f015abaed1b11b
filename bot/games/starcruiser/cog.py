"""`/cruiser`: the Star Cruiser rules, for those who play at a table."""

from collections.abc import Callable

from discord import app_commands
from discord.app_commands import Transform

from bot.cogs.autocomplete import BattleName, Completed, among
from bot.cogs.slash import slash
from bot.games.starcruiser import calculators
from bot.interactions.context import Interaction, deferred, submit
from bot.messages.post import Post
from rules.starcruiser.turn.chit_command import DrawChit
from rules.starcruiser.turn.chit_draw import Cup

BreachName = Transform[str, among(("minor", "major"))]
SquadronName = Transform[
    str, Completed(lambda view, given: [s.name for cup in view.all(Cup) for s in cup.squadrons if s.side == view.side])
]

group = app_commands.Group(name="cruiser", description="Star Cruiser rules for the table")
CQ = "Crew quality, -3 to +3"


async def _answer(interaction: Interaction, question: Callable[[], str]) -> None:
    async with deferred(interaction) as context:
        await context.send([Post(question())])


@slash(group, "How a crew can move a ship", ma="Its movement allowance", cq=CQ, breach="minor or major")
async def limits(interaction: Interaction, ma: int, cq: int, breach: BreachName | None = None) -> None:
    await _answer(interaction, lambda: calculators.limits(ma, cq, breach))


@slash(group, "A radiated signature", value="The figure on the sheet", cq=CQ, astern="Seen from a stern sector")
async def signature(interaction: Interaction, value: int, cq: int, astern: bool = False) -> None:
    await _answer(interaction, lambda: calculators.signature(value, cq, astern))


@slash(group, "A shot at long range", damage="The weapon's damage value", range="In hexes")
async def shot(interaction: Interaction, damage: int, range: int) -> None:
    await _answer(interaction, lambda: calculators.shot(damage, range))


@slash(
    group,
    "How well a ship controls a missile",
    radius="The best sensor on the ship or the missile",
    distance="Hexes between them",
    cq=CQ,
)
async def link(interaction: Interaction, radius: int, distance: int, cq: int) -> None:
    await _answer(interaction, lambda: calculators.link(radius, distance, cq))


@slash(group, "Draw from the cup of a table battle", squadron="Instead, your fleet commander activates this one")
async def chit(
    interaction: Interaction, squadron: SquadronName | None = None, battle: BattleName | None = None
) -> None:
    await submit(interaction, DrawChit(squadron=squadron, battle=battle))
