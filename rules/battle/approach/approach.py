"""What a refereed game says about deployment, and about turns with nothing to decide."""

from collections.abc import Sequence

from rules.battle.approach.deployment import Deployable, Deployment, Speed
from rules.battle.orders.calls import CallForOrders
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View


class Approach:
    """As it stands, a game has no deployment and calls its players for every turn."""

    usual = Deployment()
    has_speed = True
    """Whether ships come to a battle at a speed of their choosing."""
    table_unless_placed = False
    """Whether a battle that an umpire starts with no `kind` is refereed only if a scenario or objective lays it out."""

    def deployable(self, view: View, ship: Ship) -> Deployable | None:
        """None unless the reader's side may still choose how the ship begins."""
        return None

    def starting_speed(self, view: View, ship: Ship, speed: Speed) -> int:
        return 0

    def deploy(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship], deployment: Deployment) -> None:
        """Move these deployable ships, unseen by other sides, and plot their intents again."""

    def computers_deployment(self, view: View, ships: Sequence[Ship]) -> Deployment:
        return self.usual

    def end_deployment(self, draft: Draft, call: CallForOrders) -> None:
        """The call has closed, so its ships stay as they are deployed."""

    def needs_steering(self, campaign: Campaign, ship: Ship) -> bool:
        """False for a ship that has no say in where it goes."""
        return True

    def is_quiet(self, draft: Draft, call: CallForOrders) -> bool:
        """Whether nobody can shoot or launch, and the game has no new choice to offer.

        Every player sees the result, so it must depend on nothing that is sealed from any of them.
        """
        return False

    def join_pictures(self, draft: Draft) -> None:
        """Have the last picture in the draft's events show all the turns that it has fought."""
