"""What waits on a player of FASA ships."""

from collections.abc import Iterator, Sequence

from rules.core.english import listed
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.core.todo import TodoItem
from rules.fasa.crew_efficiency import PickPerk, may_pick
from rules.fasa.options import FasaOptions
from rules.fasa.phases import Phases
from rules.fasa.power.commands import Allocate, yet_to_allocate
from rules.fasa.ship import FasaShip

MOST_LISTED_APART = 3


def allocations_owed(campaign: Campaign, ships: Sequence[Ship]) -> Iterator[TodoItem]:
    """A fleet gets one line and one button."""
    for phases in campaign.all(Phases):
        owing = [ship for ship in yet_to_allocate(campaign, phases) if ship in ships]
        when = f"in turn {phases.turn}, which otherwise stays as it is"
        if len(owing) > MOST_LISTED_APART:
            names = listed((ship.name for ship in owing), most=12)
            yield TodoItem(f"power for {names} {when} (/fasa allocate)", shortcut=("No change", Allocate(ship="all")))
            continue
        for ship in owing:
            keep = (f"{ship.name}: no change", Allocate(ship=f"#{ship.id}"))
            yield TodoItem(f"power for {ship.name} {when}", shortcut=keep)


def perks_owed(campaign: Campaign, ships: Sequence[Ship]) -> Iterator[TodoItem]:
    for ship in ships:
        fasa_ship = campaign.find(FasaShip, ship.id)
        if (
            fasa_ship
            and ship.battle is None
            and campaign.options.of(FasaOptions).crew_campaign
            and may_pick(fasa_ship.crew)
        ):
            roll = (f"Roll a perk for {ship.name}", PickPerk(ship=f"#{ship.id}"))
            rolled = campaign.options.of(FasaOptions).perk_selection == "roll"
            yield TodoItem(f"a perk for {ship.name} (/fasa perk)", shortcut=roll if rolled else None)
