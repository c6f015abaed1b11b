"""`/kafer`."""

from discord import app_commands
from discord.app_commands import Transform

from bot.cogs.autocomplete import Completed, among
from bot.cogs.slash import anywhere, slash
from bot.games.starcruiser.messages import kafer_status
from bot.interactions.context import Interaction, show
from bot.interactions.trials import answer
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.trials import has_campaign, is_trial, may_try
from rules.core.english import listed, or_less, signed
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import fleet
from rules.core.state import View
from rules.starcruiser.choices.kafer_trial import BareKaferRolled, KaferTrial
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.kafers import STIMULI, RollKafers, is_kafer


def _kafers(view: View) -> list[str]:
    built = (design.name for design in designs(view) if isinstance(design, StarCruiserDesign) and design.kafer)
    return [ship.name for ship in fleet(view) if is_kafer(view, ship)] or list(built)


Kafer = Transform[str, Completed(lambda view, given: _kafers(view))]
Stimulus = Transform[str, among(STIMULI)]

group = app_commands.Group(name="kafer", description="Kafer crew quality in Star Cruiser")


@render.register
def _(event: BareKaferRolled) -> Post:
    roll = event.roll
    return Post(
        f"🎲 A Kafer crew at CQ {signed(roll.was)} ({roll.stimulus or 'a quiet turn'}) rolled **{roll.die}** on a "
        f"d{event.sides}, needing {or_less(roll.need)}, and {'rises to' if roll.now.cq > roll.was else 'stays at'} "
        f"**CQ {signed(roll.now.cq)}** ({roll.now.limits.crew})."
    )


def _lone_kafer_to_try(view: View) -> str | None:
    """What a player means by naming no ship, when none of theirs is in a battle."""
    own = [ship for ship in fleet(view) if ship.side == view.side and ship.active and is_kafer(view, ship)]
    if view.is_umpire or not own or not all(may_try(view, ship) for ship in own):
        return None
    if own[1:]:
        names = listed((ship.name for ship in own), "or", most=6)
        raise Refusal(f"No Kafer of yours is in a battle. For a trial, say which `ship`: {names}.")
    return f"#{own[0].id}"


@anywhere
@slash(
    group,
    "Roll for a Kafer crew to wake up",
    cq="For one unrecorded roll: its quality, -3 to 2",
    ship="Unset, all of yours that may roll",
    stimulus="What roused it this turn",
    dice="Dice thrown at a real table, one for each ship",
)
async def roll(
    interaction: Interaction,
    cq: int | None = None,
    ship: Kafer | None = None,
    stimulus: Stimulus | None = None,
    dice: str | None = None,
) -> None:
    def request(view: View) -> RollKafers | KaferTrial:
        named = ship if ship and fold(ship) != "all" else None
        if cq is not None or not has_campaign(view) or (named and is_trial(view, named)):
            return KaferTrial(ship=named, cq=cq, stimulus=stimulus)
        if not named and (lone := _lone_kafer_to_try(view)):
            return KaferTrial(ship=lone, stimulus=stimulus)
        return RollKafers(ship=ship, stimulus=stimulus, dice=dice)

    await answer(interaction, request, dice)


@slash(group, "Each Kafer crew's quality, and what it allows")
async def status(interaction: Interaction) -> None:
    await show(interaction, kafer_status)
