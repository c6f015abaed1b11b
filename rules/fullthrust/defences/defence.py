"""What every defence can tell the referee."""

from abc import ABC, abstractmethod

from rules.core.state import Campaign
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.weapons.weapon import ShotConditions, Weapon


class Defence(ABC):
    types: tuple[str, ...]
    """The systems that give it."""
    reach: float = 0
    """Friends this near have it too."""
    is_bubble = False
    """Whether it fails against fire from within its reach."""
    shuts_out_bubbles = False
    in_plain_sight = False
    """Whether an enemy knows of it without scanning the ship."""

    def built_into(self, design: FullThrustDesign) -> bool:
        """Whether a ship has it with none of its systems."""
        return False

    def level(self, campaign: Campaign, ft_ship: FullThrustShip) -> int:
        """For a ship that was built with it. At 0 it does nothing."""
        return 0 if ft_ship.alert is Alert.WHITE else len(ft_ship.working(*self.types))

    @abstractmethod
    def against(self, aim: ShotConditions, weapon: Weapon, level: int) -> ShotConditions:
        """The shot as it changes it. This may depend on nothing else, as the computer keeps the answers."""
