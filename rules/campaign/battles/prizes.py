"""A ship that changes hands in war, and its officers, who are taken prisoner."""

from rules.battle.awards import pay_out
from rules.battle.standing_orders import StandingOrders
from rules.campaign.teams.shares import new_owner
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.officers import deeds
from rules.officers.officer import aboard, note, put_ashore

WEEKS_A_PRISONER = 2


def take_prize(draft: Draft, ship: Ship, captor: int) -> None:
    pay_out(draft, ship)
    for officer in aboard(draft, ship.id):
        until = draft.week + WEEKS_A_PRISONER - 1
        put_ashore(draft, note(draft, officer, deeds.Captured(by=draft.side_name(captor)), captive_until=until))
    draft.drop(StandingOrders, ship.id)
    draft.update(ship, side=captor, owner=new_owner(draft, captor), order=None, charged=0, taken_week=draft.week)
