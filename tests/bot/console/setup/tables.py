"""A `Table` that begins with any command, and with no players."""

from datetime import UTC, datetime

from rules.campaign.planning.create import CreateByMenus
from rules.core.ships import Ship
from rules.core.state import Campaign
from tests.table import Table


class EmptyTable(Table):
    def __init__(self, command):
        self.seed, self.now, self.campaign, self.journal = 0, datetime(2026, 1, 1, tzinfo=UTC), Campaign({}), []
        self.do(command)

    @property
    def ships(self):
        return self.campaign.all(Ship)

    def designs_of(self, side):
        return sorted(ship.design for ship in self.ships if ship.side == self.side(side).id)


def created(name="Test", **answers):
    return EmptyTable(CreateByMenus(name=name, **answers))
