"""Refereed Star Cruiser battles with every ship, and every die, where a test wants it."""

from copy import copy
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from bot.games.starcruiser.events.combat import unit_shown
from rules.battle.events import OrdersSaved
from rules.battle.orders.calls import call_in, waited_for
from rules.campaign.battles.order_commands import GiveOrders, Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.core.dice.roller import Roller
from rules.core.participants import Member
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.events import LasersFired, ShotsRolled
from rules.starcruiser.map_view import map_for
from rules.starcruiser.orders.model import line_of, order_of
from rules.starcruiser.records import HexPosition, contacts_of
from rules.starcruiser.ship import StarCruiserShip
from tests.table import ALICE, BOB, Table, events

_DESIGNS = {
    "Cutter": """ma = 6
        active = 10
        passive = 10
        stations = 2
        gun = [{ damage = 4, sectors = [8, 1, 2] }, { damage = 1 }]
        ordnance = [
            { name = "Dart", count = 6, ma = 7, shots = 1, damage = 2 },
            { name = "Eye", count = 2, ma = 7, active = 4, passive = 13 },
            { name = "Dark-Star", count = 1, ma = 7, shots = 1 },
            { name = "Ares", count = 1, ma = 7, shots = 1 },
            { name = "Arena", count = 1, ma = 7, shots = 1 },
        ]""",
    "Alpha": "ma = 4\nkafer = true\npassive = 9",
    "Wombat": "ma = 4\nactive = 2",
    "Piedrabuena": "ma = 4\nactive = 7\npassive = 3",
    "Kennedy": """ma = 4
        active = 15
        stations = 3
        ordnance = [
            { name = "Dart", count = 6, ma = 7, shots = 1 },
            { name = "Eye", count = 2, ma = 7, passive = 13 },
        ]""",
    "Tortoise": "ma = 1\narmour = 3\nscreens = 1\nprofile = [0, 2]",
    "Wasp": 'ma = 8\nsort = "fighter"\npassive = 13',
    "Shade": "ma = 4\nsignature = 2\nreflected = [4, 7]",
    "Juggler": "ma = 6\ncq = 1\ndecoys = 2",
    "Ark": "ma = 4\nbays = 1",
    "Hornet": """ma = 8
        sort = "fighter"
        stations = 1
        gun = [{ damage = 1 }]
        ordnance = [{ name = "Dart", count = 1, ma = 7, shots = 1 }]""",
    "Masked": "ma = 4\nsignature = 2\nunmasked = 7",
}
"""All have 20 hull hits. Unless given, the signature is 4, which is seen at just the sensor's range."""
DESIGNS = "\n".join(
    f'[[design]]\nname = "{name}"\ngame = "star-cruiser"\nhull = 20\nalone = true\n{fields}\n'
    + ("" if "signature" in fields else "signature = 4\nreflected = [4, 4]\n")
    for name, fields in _DESIGNS.items()
)


class At(NamedTuple):
    name: str
    by: Member
    design: str
    x: int
    y: int
    course: int
    speed: int
    fields: tuple


def hood(design="Cutter", y=0, x=0, course=12, speed=0, name="Hood", **fields):
    """Alice's, and the Intruder. Further keywords are for `/umpire set`."""
    return At(name, ALICE, design, x, y, course, speed, tuple(fields.items()))


def gorkon(design="Wombat", y=100, x=0, course=6, speed=0, name="Gorkon", **fields):
    return At(name, BOB, design, x, y, course, speed, tuple(fields.items()))


def loaded(dice):
    """Dice by a word of their reason, used in order. Any other is a 1, which misses and draws the first chit."""
    left = {word: list(faces) for word, faces in dice.items()}

    def draw(self, sides, why, *_, **__):
        return next((faces.pop(0) for word, faces in left.items() if word in why and faces), 1)

    return patch.object(Roller, "draw", draw)


class Arena(Table):
    def order(self, text, by=ALICE, ready=False):
        """Returns the receipt."""
        receipt = events(self.do(GiveOrders(text=text, ready=ready), by), OrdersSaved)[0]
        assert receipt.faults == ()
        return receipt

    def fault(self, text, by=ALICE):
        return self.refused(GiveOrders(text=text), by)

    def play(self, text=None, **dice):
        """Answer the call, whoever's it is. Returns the entry that resolved it."""
        player = ALICE if self.waited_for == [ALICE.id] else BOB
        if text:
            self.order(text, player, ready=True)
        else:
            self.do(Ready(), player)
        with loaded(dice):
            (entry,) = self.wait(seconds=0)
        return entry

    @property
    def call(self):
        return call_in(self.campaign, self.battle.id)

    @property
    def called(self):
        return [self.campaign.get(Ship, id).name for id in self.call.ships]

    @property
    def waited_for(self):
        return waited_for(self.campaign, self.call, self.now)

    def position(self, ship="Hood"):
        return self.campaign.get(HexPosition, self.ship(ship).id)

    def sc_ship(self, ship="Gorkon"):
        return self.campaign.get(StarCruiserShip, self.ship(ship).id)

    def motion(self, ship="Hood"):
        position = self.position(ship)
        return *position.at, position.course, position.speed

    def flights(self, ship="Hood"):
        return {remote.tag: (remote.count, remote.at) for remote in self.position(ship).remotes}

    def sheet(self, ship="Hood"):
        return order_of(self.campaign, self.ship(ship))

    def line(self, ship="Hood"):
        return line_of(self.campaign, self.ship(ship), self.sheet(ship))

    def contacts(self, side="Federation"):
        return contacts_of(self.campaign, self.battle.id, self.side(side).id).contacts

    def sees(self, side="Federation"):
        return [contact.name for contact in self.contacts(side) if not contact.lost_on]

    def blips(self, side="Federation"):
        return {
            blip.number: blip.at for blip in contacts_of(self.campaign, self.battle.id, self.side(side).id).live_blips
        }

    def chart(self):
        return map_for(View(self.campaign, ALICE.id, self.side("Federation").id), self.battle)

    def fork(self):
        twin = copy(self)
        twin.journal = list(self.journal)
        return twin


def arena(*ships, blips="off", **options):
    """Unless a test asks for blips, whatever is detected is identified."""
    options["blips"] = blips
    table = _opened(tuple(ship._replace(x=0, y=0, course=12, speed=0) for ship in ships), **options).fork()
    for ship in ships:
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.speed))
    return table


@cache
def _opened(ships, **options):
    table = _yard(**options).fork()
    for ship in ships:
        table.commission(ship.name, ship.design, ship.by)
        table.set(ship.name, **{field.replace("_", "-"): value for field, value in ship.fields})
    with loaded({}):
        table.do(StartBattle())
    return table


@cache
def _yard(**options):
    table = Arena(**options)
    table.bring(DESIGNS)
    return table


def volleys(entry):
    """Who fired on whom, at what range, and with what."""
    return [
        (*map(unit_shown, (e.firer, e.target)), e.distance, " ".join(s.tag for s in e.shots))
        for e in events(entry, LasersFired)
    ]


def needs(entry):
    return [shot.need for fired in events(entry, ShotsRolled) for shot in fired.shots]
