"""Random commands from anyone, in a season on a small map where fleets meet often."""

import pytest

from rules import engine
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.map_view import map_for
from rules.campaign.starmap.records import Encounter
from rules.core.participants import Player
from rules.core.ships import fleet
from tests.rules.campaign.starmap.sector import MONITOR, SYSTEMS, sector
from tests.rules.test_random_play import MEMBERS, Monkey, play_at_random

ON_THE_MAP = {"move-fleet": 40, "advance": 14, "send-mission": 6, "build": 6, "ask-staff": 5, "order-ship": 8}
ON_THE_MAP |= {"place-on-map": 8, "cancel-orders": 2, "end-battle": 6, "withdraw": 3, "undo": 5, "resume": 3}
ON_THE_MAP |= {"start-battle": 1, "generate-map": 0.3, "scrap": 0.5, "correct": 6, "report-damage": 6}


class Navigator(Monkey):
    def set_up(self, seed, options):
        options |= {"map_battles": "refereed" if self.refereed else "table", "battle_turns": 2}
        self.weights = self.weights | ON_THE_MAP
        self.table = sector(seed, sides=self.random.choice([2, 3]), weeks=self.random.choice([8, 40]), **options)
        for name, design in (("Mule", "Tug"), ("Erebus", MONITOR), ("Rock", "Fort"), ("Fox", "Destroyer")):
            side = self.random.choice(["Federation", "Klingon"])
            self.table.add(name, design, side, at=self.random.choice(SYSTEMS)["name"])

    def attempt(self, command, by):
        """Fleet orders are refused to an umpire, who gives most other commands."""
        owner = self.table.campaign.find(Player, self.focus and self.focus.owner)
        if owner and (command.sealed or command.kind == "order-ship") and self.random.random() < 0.8:
            by = next(member for member in MEMBERS if member.id == owner.id)
        super().attempt(command, by)
        self.accepted["battles"] = max(self.accepted["battles"], len(self.table.campaign.all(Encounter)))
        if self.table.campaign.find(StarMap, 0):
            map_for(engine.view(self.table.campaign, by.id))

    def words(self, kind, name, given):
        campaign = self.table.campaign
        systems = [system.name for star_map in campaign.all(StarMap) for system in star_map.systems] or ["Nowhere"]
        own = [ship.name for ship in fleet(campaign, self.focus.side)] if self.focus else []
        return {
            ("move-fleet", "ships"): [*own, *own, "all", "all", ", ".join(own[:2]), self.random.choice(systems)],
            ("move-fleet", "destination"): systems,
            ("move-fleet", "stance"): ["engage", "avoid", "surprise"],
            ("place-on-map", "system"): systems,
            ("build", "design"): ["Courier", "Scout", "Frigate", MONITOR, "Fort", "Kafer Picket"],
            ("build", "yard"): systems,
            ("send-mission", "officers"): ["captain", "engineer, tactical"],
        }.get((kind, name)) or super().words(kind, name, given)


@pytest.mark.parametrize("refereed", [False, True])
def test_random_commands_in_a_season_are_carried_out_or_refused_and_leave_a_campaign_that_verifies(refereed):
    accepted = play_at_random(1, 250, refereed, Navigator)
    assert all(accepted[kind] for kind in ("move-fleet", "advance", "battles"))
