"""What must be true of any campaign between commands. An import is checked against it, and so is every test."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.agenda import Agenda
from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import Decision
from rules.battle.objectives.scoresheet import broken_scoresheets
from rules.battle.orders.calls import CallForOrders, SavedOrder
from rules.campaign.deadlines import timers
from rules.campaign.diplomacy.treaties import Treaty
from rules.campaign.fleet.assignments import MOST_PASSENGERS
from rules.campaign.games import GAMES
from rules.campaign.starmap.invariants import broken_map
from rules.campaign.teams.ping_settings import HeldPing, PingSettings
from rules.core.model import Personal
from rules.core.participants import Attendance, CampaignInfo, IdCounter, Player, Side
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.cultures import cultures
from rules.officers.officer import Officer


def broken(campaign: Campaign) -> list[str]:
    if not campaign.find(CampaignInfo, 0) or not campaign.find(IdCounter, 0):
        return ["it has no record of its name and options"]
    checks = (
        _sides,
        _ships,
        _officers,
        _battles,
        _timers,
        *(game.faults for game in GAMES.values()),
        broken_map,
        broken_scoresheets,
    )
    return [fault for check in checks for fault in check(campaign)]


def _sides(campaign: Campaign) -> Iterator[str]:
    known = {culture.name.casefold() for culture in cultures(campaign)}
    for side in campaign.all(Side):
        if side.culture.casefold() not in known:
            yield f"{side.name} has an unknown culture"
    members: list[Player | Ship | Officer] = [
        *campaign.all(Player),
        *campaign.all(Ship),
        *campaign.all(Officer),
    ]
    for member in members:
        if not campaign.find(Side, member.side):
            yield f"{member.name} belongs to no side"
    if any(len({side.id for side in campaign.each(Side, treaty.sides)}) < 2 for treaty in campaign.all(Treaty)):
        yield "a treaty is not between two sides"
    last = campaign.get(IdCounter, 0).last
    by_member = {Player, Attendance, PingSettings, HeldPing, Personal}
    if any(id > last and by_member.isdisjoint(kind.__mro__) for kind, id in campaign.highest_ids().items()):
        yield "a record has an id that was never given out"


def _ships(campaign: Campaign) -> Iterator[str]:
    crews = Counter(officer.ship for officer in campaign.all(Officer))
    for ship in campaign.all(Ship):
        try:
            hull = GAMES[ship.game].hull_left(campaign, ship)
        except LookupError:
            yield f"{ship.name} has no record of its game"
            continue
        if hull < ship.afloat:
            yield f"{ship.name} is {ship.state} with hull {hull}"
        if not 0 <= ship.stale_pool <= ship.pool:
            yield f"{ship.name} has a pool that does not add up"
        if crews[ship.id] > ((ship.berths or MOST_PASSENGERS) if ship.afloat else 0):
            yield f"{ship.name} has more officers than berths"
        battle = campaign.find(Battle, ship.battle)
        if ship.battle is not None and not (battle and battle.open and ship.id in battle.ships):
            yield f"{ship.name} is in a battle that is not being fought"


def _officers(campaign: Campaign) -> Iterator[str]:
    held = Counter((officer.ship, post) for officer in campaign.all(Officer) for post in officer.posts)
    for officer in campaign.all(Officer):
        ship = campaign.find(Ship, officer.ship)
        if officer.ship is not None and not (ship and ship.side == officer.side and officer.serving):
            yield f"{officer.name} is aboard a ship that they cannot serve in"
        if officer.battle != (ship.battle if ship else None):
            yield f"{officer.name} and their ship are in different battles"
        if any(held[officer.ship, post] > 1 for post in officer.posts):
            yield f"{officer.name} shares a post"
        if not 0 <= officer.actions <= officer.allowance or not officer.service:
            yield f"{officer.name} has impossible actions, or no service record"


def _battles(campaign: Campaign) -> Iterator[str]:
    battles = {battle.id: battle for battle in open_battles(campaign)}
    for battle in battles.values():
        ships = [campaign.find(Ship, id) for id in battle.ships]
        if not all(ship and ship.battle == battle.id and ship.side in battle.sides for ship in ships):
            yield f"{battle.name} lists a ship that is not in it"
    waiting = {decision.battle for decision in campaign.all(Decision)}
    if waiting != {agenda.id for agenda in campaign.all(Agenda)} or not waiting <= battles.keys():
        yield "a battle has stopped with nobody to wait for"
    called = Counter(call.battle for call in campaign.all(CallForOrders))
    for battle in battles.values():
        if battle.refereed and not (called[battle.id] or battle.id in waiting):
            yield f"{battle.name} has stopped with no call for orders"
        first = campaign.find(Ship, battle.ships[0]) if battle.ships else None
        game = GAMES.get(first.game) if first else None
        if battle.refereed and not (game and game.referee and game.referee.is_set_up(campaign, battle)):
            yield f"{battle.name} has a ship with no position"
    if any(calls > 1 or id not in battles for id, calls in called.items()):
        yield "a call for orders belongs to no battle, or shares one"
    for saved in campaign.all(SavedOrder):
        ship = campaign.find(Ship, saved.id)
        if not (ship and ship.battle and ship.side == saved.side and saved.revisions):
            yield "a saved order has outlived its battle"


def _timers(campaign: Campaign) -> Iterator[str]:
    if any(timer.battle is not None and not campaign.find(Battle, timer.battle) for timer in timers(campaign)):
        yield "a deadline belongs to no battle"
