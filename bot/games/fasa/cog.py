"""`/fasa`: FASA battles at a table."""

import re
from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands
from discord.app_commands import Namespace, Transform

from bot.cogs.autocomplete import (
    AnyShip,
    BattleName,
    Completed,
    Firer,
    OtherShip,
    OwnShip,
    OwnShipOrAll,
    among,
    given_ship,
)
from bot.cogs.slash import slash
from bot.games.fasa.messages import pending_page, split_page
from bot.interactions.context import Interaction, deferred, submit
from rules.battle.battle import battle_meant, enemies_of
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.ships import ship_named
from rules.core.state import View
from rules.fasa import arcs
from rules.fasa.crew_efficiency import AwardEfficiency, PickPerk, perks_open
from rules.fasa.damage_control import Repair, repairs_open
from rules.fasa.design.design import Mount
from rules.fasa.fire.called_shots import SYSTEMS
from rules.fasa.fire.commands import EFFECTS, Fire, ReportHit
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.power.allocation import modes_of
from rules.fasa.power.commands import Allocate, Arm
from rules.fasa.power.state import Power
from rules.fasa.sensors import Detect, LockSensors, questions
from rules.fasa.shields import FlipShields
from rules.fasa.ship import FasaShip, ship_state_of

group = app_commands.Group(name="fasa", description="FASA battles at a table")
SIDE = "Shield 1 to 6, clockwise from the front left"
RANGE = "In hexes"
DICE = "Dice thrown at a real table, in order: 3 10 45"


def _own(view: View, given: Namespace) -> FasaShip:
    return ship_state_of(view, given_ship(view, given))


def _target(view: View, given: Namespace) -> FasaShip:
    return ship_state_of(view, ship_named(view, given.target or ""))


def _unglossed(text: str) -> str:
    return re.sub(r" ?\([^()]*\)", "", text)


class AnnotatedChoice(Completed):
    """Its choices explain themselves in brackets. Discord sends a choice's text, not its value, once it is edited."""

    def meant(self, text: str) -> str:
        return _unglossed(text)


def _glossed(tag: str, mount: Mount) -> str:
    return f"{tag} ({tidy(re.sub(r'[(),]', ' ', mount.name))} {arcs.shown(mount.arcs)})"


def _banks(mounts: Iterable[Mount]) -> list[str]:
    return [_glossed(mount.bank, mount) for mount in mounts]


def _tags(mounts: Iterable[Mount]) -> list[str]:
    return [_glossed(mount.tag, mount) for mount in mounts]


def _weapons(view: View, given: Namespace) -> Iterable[str]:
    mounts = _own(view, given).design.mounts
    return [*_banks(mounts), "all", "beams", "torpedoes", *_tags(mounts)]


def _armed_first(view: View, given: Namespace) -> Iterable[str]:
    """A globe has more weapons than Discord will list."""
    fasa_ship = _own(view, given)
    power = view.find(Power, fasa_ship.id)
    armed = _banks(mount for mount in fasa_ship.design.mounts if power and power.charge(mount.tag))
    return [*armed, *_weapons(view, given)]


def _marks(view: View, given: Namespace) -> Iterable[str]:
    mounts = _target(view, given).design.mounts
    return [*SYSTEMS, *_banks(mounts), *_tags(mounts)]


def _with_weapons_named(fasa_ship: FasaShip, words: Iterable[str]) -> Iterable[str]:
    mounts = {tag: mount for mount in fasa_ship.design.mounts for tag in (mount.bank, mount.tag)}
    return [_glossed(word, mounts[word]) if word in mounts else word for word in words]


def _questions(view: View, given: Namespace) -> Iterable[str]:
    return _with_weapons_named(target := _target(view, given), questions(target))


def _damaged(view: View, given: Namespace) -> Iterable[str]:
    return _with_weapons_named(fasa_ship := _own(view, given), repairs_open(fasa_ship))


def _modes(view: View, given: Namespace) -> Iterable[str]:
    mounts = _own(view, given).design.mounts_named(_unglossed(given.weapon or "all"))
    return [mode for mount in mounts for mode in modes_of(view.options, mount)]


def _causes(view: View, given: Namespace) -> Iterable[str]:
    """The sorts, then the firer's own weapons. A lone enemy is the firer without being named."""
    with suppress(Refusal):
        firers = [ship_named(view, given.by)] if given.by else enemies_of(view, given_ship(view, given))
        if len(firers) == 1:
            return [*EFFECTS, *_tags(ship_state_of(view, firers[0]).design.mounts)]
    return EFFECTS


Weapons = Transform[str, AnnotatedChoice(_weapons, several=True)]
ArmedWeapons = Transform[str, AnnotatedChoice(_armed_first, several=True)]
WeaponMode = Transform[str, Completed(_modes)]
Mark = Transform[str, AnnotatedChoice(_marks)]
Question = Transform[str, AnnotatedChoice(_questions)]
Damaged = Transform[str, AnnotatedChoice(_damaged)]
PerkName = Transform[str, Completed(lambda view, given: perks_open(_own(view, given).crew))]
ArcName = Transform[str, among([arcs.shown(quadrant) for quadrant in arcs.QUADRANTS])]
Effect = Transform[str, AnnotatedChoice(_causes)]
Spreader = Transform[str, among(SPREADS)]


@slash(
    group,
    "Share out a ship's power; it repeats until changed",
    movement="Power for movement",
    shields="Power for sides 1 to 6: 2 4 2 0 0 0",
    weapons="All that is to be armed: B1 B2 4, T1 spread",
    cloak="Power the cloak",
)
async def allocate(
    interaction: Interaction,
    ship: OwnShipOrAll,
    movement: int | None = None,
    shields: str | None = None,
    weapons: str | None = None,
    cloak: bool | None = None,
) -> None:
    await submit(interaction, Allocate(ship=ship, movement=movement, shields=shields, weapons=weapons, cloak=cloak))


@slash(
    group,
    "Change how a weapon is armed",
    weapon="Tags such as B1; or beams, torpedoes or all",
    power="For each weapon; 0 disarms",
    mode="spread, double, or a heavy phaser's arc",
)
async def arm(
    interaction: Interaction, ship: OwnShip, weapon: Weapons, power: int | None = None, mode: WeaponMode | None = None
) -> None:
    await submit(interaction, Arm(ship=ship, weapon=weapon, power=power, mode=mode))


@slash(
    group,
    "Check a shot, roll it and apply all that follows",
    weapon="Tags such as B1; or beams, torpedoes or all",
    target="The enemy",
    range=RANGE,
    arc="Of your ship, in which the target lies: f, p, s, a",
    side="The target's shield 1 to 6, from its front left",
    aim="A system or weapon of the target",
    dice=DICE,
)
async def fire(
    interaction: Interaction,
    ship: OwnShip,
    weapon: ArmedWeapons,
    target: OtherShip,
    range: int,
    arc: ArcName,
    side: int,
    aim: Mark | None = None,
    dice: str | None = None,
) -> None:
    command = Fire(ship=ship, weapon=weapon, target=target, range=range, arc=arc, side=side, aim=aim, dice=dice)
    await submit(interaction, command)


@slash(
    group,
    "Apply a hit that was rolled elsewhere",
    ship="The ship that was hit",
    damage="Points, before the shield",
    side=SIDE,
    by="Who fired, or nobody",
    weapon="Your weapon's tag, or a sort that lingers or spreads",
    dice=DICE,
)
async def hit(
    interaction: Interaction,
    ship: AnyShip,
    damage: int,
    side: int,
    by: Firer | None = None,
    weapon: Effect | None = None,
    dice: str | None = None,
) -> None:
    await submit(interaction, ReportHit(ship=ship, damage=damage, side=side, by=by, weapon=weapon, dice=dice))


@slash(group, "Lock sensors, and ask a question", target="The enemy", question="Such as shields or weapons", dice=DICE)
async def lock(
    interaction: Interaction,
    ship: OwnShip,
    target: OtherShip,
    question: Question | None = None,
    dice: str | None = None,
) -> None:
    await submit(interaction, LockSensors(ship=ship, target=target, question=question, dice=dice))


@slash(
    group,
    "Search for a cloaked ship",
    target="The cloaked enemy",
    range=RANGE,
    moving="False if it stayed still in this phase",
    dice=DICE,
)
async def detect(
    interaction: Interaction, ship: OwnShip, target: OtherShip, range: int, moving: bool = True, dice: str | None = None
) -> None:
    await submit(interaction, Detect(ship=ship, target=target, range=range, moving=moving, dice=dice))


@slash(group, "Make this turn's repair roll", system="What is damaged", dice=DICE)
async def repair(interaction: Interaction, ship: OwnShip, system: Damaged, dice: str | None = None) -> None:
    await submit(interaction, Repair(ship=ship, system=system, dice=dice))


@slash(
    group,
    "Move a Kinshaya ship's three shields",
    side="The new primary, 1 to 6",
    split="Points on flank, primary and flank: 4 9 4",
    ahead="Do it as the next phase begins",
)
async def flip(
    interaction: Interaction, ship: OwnShip, side: int, split: str | None = None, ahead: bool = False
) -> None:
    await submit(interaction, FlipShields(ship=ship, side=side, split=split, ahead=ahead))


@slash(group, "Damage, charges and locks that are still to come")
async def pending(interaction: Interaction, battle: BattleName | None = None) -> None:
    async with deferred(interaction) as context:
        view = await context.view()
        await context.show(lambda: pending_page(view, battle_meant(view, battle, view.side)))


@slash(group, "How a spreading weapon divides", weapon="Such as plasma_disruptor", damage="The whole hit")
async def split(interaction: Interaction, weapon: Spreader, damage: int) -> None:
    async with deferred(interaction) as context:
        await context.send(split_page(weapon, damage))


@slash(group, "Take a perk that a crew has earned", perk="Unset, where perks are rolled", dice=DICE)
async def perk(interaction: Interaction, ship: OwnShip, perk: PerkName | None = None, dice: str | None = None) -> None:
    await submit(interaction, PickPerk(ship=ship, perk=perk, dice=dice))


@slash(group, "For umpires: add to a crew's efficiency", points="Every 15 earn a perk")
async def award(interaction: Interaction, ship: AnyShip, points: int, reason: str | None = None) -> None:
    await submit(interaction, AwardEfficiency(ship=ship, points=points, reason=reason))
