"""Seasons in which the staff plan every week, while the players sign, break and give at random."""

from contextlib import suppress
from random import Random

import pytest

from rules.battle.battle import open_battles
from rules.battle.teams import team_of
from rules.campaign.battles.end import EndBattle
from rules.campaign.diplomacy.choices import gift_choices
from rules.campaign.diplomacy.commands import EndTreaty
from rules.campaign.diplomacy.treaties import at_war
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.records import SideHoldings
from rules.core.choices import Menu
from rules.core.refusal import Refusal
from rules.engine import view
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.rules.campaign.starmap.sector import PLAYERS, sector


def dabble(table, random):
    side, other = random.sample(sorted(PLAYERS), 2)
    own, theirs, member = table.side(side).id, table.side(other).id, PLAYERS[side]
    if (roll := random.random()) < 0.7:
        with suppress(Refusal):
            if roll < 0.45:
                sign(table, random.choice(("truce", "alliance")), side, other)
            else:
                table.do(EndTreaty(side=other), member)
    elif gifts := list(gift_choices(view(table.campaign, member.id), own, theirs)):
        gift = random.choice(gifts)
        table.do((random.choice(list(gift.items())) if isinstance(gift, Menu) else gift).command, member)


@pytest.mark.parametrize("seed", range(4))
def test_no_side_fights_or_takes_a_system_from_one_with_which_it_is_at_peace(seed):
    table, random = sector(sides=3), Random(seed)
    for side in PLAYERS:
        table.add(f"{side} escort", "Destroyer", side)
    for _ in range(8):
        dabble(table, random)
        dabble(table, random)
        for member in PLAYERS.values():
            with suppress(Refusal):
                table.do(AskStaff(), member)
        held = {system: each.side for each in table.campaign.all(SideHoldings) for system in each.systems}
        table.turn()
        for battle in open_battles(campaign := table.campaign):
            for side in battle.sides:
                peace = tuple(other for other in battle.sides if not at_war(campaign, side, other))
                assert team_of(campaign, battle.id, side) == peace
            table.do(EndBattle(battle=battle.name, winner=random.choice([None, *(f"#{s}" for s in battle.sides)])))
        for each in table.campaign.all(SideHoldings):
            taken_from = {held.get(system, each.side) for system in each.systems} - {each.side}
            assert all(at_war(table.campaign, each.side, loser) for loser in taken_from)
        if table.campaign.info.closed:
            break
