"""Trying a roll or a draw on a design, or on one's own ship outside a battle."""

from collections.abc import Iterator
from datetime import datetime

from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.hidden_designs import design_to_read
from rules.core.dice.roller import CAMPAIGN, Entropy
from rules.core.dice.rolls import parse_thrown
from rules.core.dice.trial import Trial, TrialChoice, TrialResult
from rules.core.draft import Draft
from rules.core.events import DiceTyped
from rules.core.names import fold, matching
from rules.core.participants import CampaignInfo, Member
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from rules.core.ships import CampaignDesign, Design, Ship, fleet, ship_named
from rules.core.state import Campaign, View


def no_campaign(user: int, now: datetime) -> View:
    """What holds where there is no campaign: the default options and the built-in designs."""
    return View(Campaign.of([CampaignInfo(name="", umpires=(), schedule=Schedule(), week_due=now)]), user, None)


def has_campaign(view: View) -> bool:
    return bool(view.info.name)


def ship_or_design(view: View, typed: str) -> Ship | Design:
    """A ship comes first, unless only a design has that whole name."""
    if not view.all(Ship):
        return design_to_read(view, typed)
    try:
        ship = ship_named(view, typed)
    except Refusal:
        if _is_a_design(view, typed) or (matching(typed, designs(view)) and not matching(typed, view.all(Ship))):
            return design_to_read(view, typed)
        raise
    return design_to_read(view, typed) if fold(ship.name) != fold(typed) and _is_a_design(view, typed) else ship


def _is_a_design(view: View, typed: str) -> bool:
    return any(fold(design.name) == fold(typed) for design in designs(view))


def may_try(view: View, ship: Ship) -> bool:
    return ship.side == view.side and ship.battle is None and ship.active


def is_trial(view: View, typed: str) -> bool:
    """Whether a draw or roll for this name is only tried. An umpire's for a ship counts, in or out of battle."""
    subject = ship_or_design(view, typed)
    return isinstance(subject, Design) or (may_try(view, subject) and (view.info.closed or not view.is_umpire))


def trial_choices(view: View, ship: Ship) -> Iterator[list[TrialChoice]]:
    """A list for each kind of trial that suits the ship."""
    return filter(None, (list(kind.choices(view, ship)) for kind in Trial.__subclasses__()))


def ships_to_try(view: View) -> Iterator[Ship]:
    ships = fleet(view, view.side) if view.side else ()
    return (ship for ship in ships if may_try(view, ship) and any(trial_choices(view, ship)))


def run_trial(
    view: View, trial: Trial, author: Member, now: datetime, entropy: Entropy, dice: str | None = None
) -> TrialResult:
    """`dice` were thrown at a real table. The draft holds none of the campaign's secrets, and is thrown away."""
    subject = ship_or_design(view, trial.ship) if trial.ship else None
    if isinstance(subject, Ship):
        if not may_try(view, subject):
            raise Refusal(f"{subject.name} cannot have a trial, which is for a ship of your own outside a battle.")
        trial = trial.replace(ship=f"#{subject.id}")
    elif subject:
        trial = trial.replace(ship=subject.name)
    scratch = Draft(Campaign.of([view.info]), author, now, entropy)
    scratch.dice.commit("a trial")
    scratch.dice.commit("a trial", CAMPAIGN)
    scratch.dice.thrown = () if dice is None else parse_thrown(dice, trial.die_sides(view))
    again = tuple(trial.run(view, scratch, subject))
    if typed := tuple(roll.value for roll in scratch.dice.rolls if roll.typed):
        scratch.emit(DiceTyped(faces=typed, used=True))
    scratch.note_unused_dice()
    imported = any(each.design == subject for each in view.all(CampaignDesign))
    return TrialResult(
        tuple(scratch.events), again, private=imported or isinstance(subject, Ship) or trial.names_a_ship
    )
