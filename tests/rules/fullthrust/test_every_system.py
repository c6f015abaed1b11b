"""One ship for each system is imported and fought, and the system is seen to do its work."""

import json
from collections.abc import Callable
from typing import NamedTuple

import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.players import LeaveSide
from rules.cards.symbols import stock_symbols
from rules.core.files.decoding import decode
from rules.core.ships import State
from rules.fullthrust.craft.events import CraftAttacked
from rules.fullthrust.devices import ALL
from rules.fullthrust.referee_events import Fired
from rules.fullthrust.ship import Scan
from rules.fullthrust.weapons.registry import WEAPONS
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import built, craft, damage, fight, second
from tests.table import ALICE, BOB, Table, events, text

QUIET = "hold fire"
WAIT = QUIET, QUIET
BASE = 'edition = "fleet-book"\nbase = true\nftl = false\nmass = 200\nthrust = 0\nhull = 80'


class Trial(NamedTuple):
    """Hood carries the system, and Gorkon lies 8 MU ahead. Each turn is the orders of both."""

    design: str
    turns: list[tuple[str, str]]
    dice: dict[str, tuple[int, ...]]
    seen: Callable
    expected: object
    enemy: str = second()
    friend: str | None = None
    """Ajax, 4 MU to starboard of Hood."""
    out: tuple[str, ...] = ()
    setting: tuple[tuple[str, object], ...] = ()


def hood_damage(table):
    return damage(table, "Hood")


def lost(ship):
    return lambda table: table.ft_ship(ship).lost


def raiders_left(table):
    return craft(table, "Gorkon Bay1").strength


def known(ship, side):
    return lambda table: table.ft_ship(ship).shown_to(table.ship(side).side).known


def gun(design, tag, faces, done):
    return Trial(design, [(f"fire {tag} at Gorkon", QUIET)], {f"Hood {tag}": faces}, damage, done)


def sent(design, order, tag, faces, done):
    return Trial(design, [(order, QUIET), WAIT], {f"Hood {tag}": faces}, damage, done)


def guard(design, ship="Hood"):
    turns = [(QUIET, f"attack {ship}"), WAIT]
    return Trial(design, turns, {"Hood at": (4,)}, raiders_left, 5, second("fighter bay"), second())


def screened(design):
    return Trial(design, [(QUIET, "fire at Hood")], {"Gorkon B1": (4, 5)}, hood_damage, 1, second("B"))


def driven(design):
    return Trial(design, [("+4", QUIET)], {}, lambda table: table.flight("Hood"), (0, 4, 12, 4))


def jumps(design):
    def gone(table):
        return "Hood jumps to FTL" in text(table.journal[-1]), table.battle.open

    return Trial(design, [("FTL", QUIET), ("hold", QUIET)], {}, gone, (True, False))


def scanning(system, expected):
    seen = known("Gorkon", "Hood")
    return Trial(second(system), [WAIT], {"scan: Hood": (3,)}, seen, expected, setting=(("sensors", "on"),))


def jamming(system, ship):
    dice = {"scan: Gorkon": (6,), "ECM against": (3,)}
    turns, enemy = [("ecm", f"scan {ship}")], second("enhanced sensors")
    seen = known(ship, "Gorkon")
    return Trial(second(system), turns, dice, seen, Scan.MASS, enemy, second(), setting=(("sensors", "on"),))


CARD_SYSTEMS = {
    "A": gun(second("A"), "A1", (4, 5, 6), 4),
    "B": gun(second("B"), "B1", (4, 6), 3),
    "C": gun(second("C"), "C1", (6,), 2),
    "Screen": screened(second("screen")),
    "Needle beam": Trial(
        second("needle beam"),
        [("fire Needle1 at Gorkon aiming FTL", QUIET)],
        {"Hood Needle1": (6,)},
        lost("Gorkon"),
        ("FTL",),
    ),
    "Pulse torpedo": gun(second("pulse torpedo"), "Torpedo1", (4, 5), 5),
    "PDAF": guard(second("PDAF")),
    "ADAF": guard(second("ADAF"), "Ajax"),
    "AA": gun(second("AA"), "AA1", (4, 4, 5, 6), 5),
    "Submunition": gun(second("submunition"), "Sub1", (4, 6), 3),
    "Missile": sent(second("missile"), "attack Gorkon", "Missile1", (3, 4), 7),
    "Nova cannon": gun(second("nova cannon"), "Nova1", (1, 1, 1, 2, 2, 2), 9),
    "Wave gun": Trial(
        second("wave gun"),
        [("charge", QUIET), ("wave", QUIET)],
        {"charge": (6,), "Hood Wave1": (1, 2, 3, 4)},
        damage,
        10,
    ),
    "Needle missile": sent(second("needle missile"), "attack Gorkon aiming FTL", "Missile1", (4, 2), ("FTL",))._replace(
        seen=lost("Gorkon")
    ),
    "EMP missile": Trial(
        second("EMP missile"),
        [("attack Gorkon", QUIET), WAIT],
        {"Hood Missile1": (5,), "threshold: Gorkon FTL": (4,)},
        lost("Gorkon"),
        ("FTL",),
    ),
    "Fighter bay": sent(second("fighter bay"), "attack Gorkon", "Bay1", (1, 2, 3, 4, 5, 6), 4),
    "Minelayer": Trial(second("minelayer"), [("lay", "+4"), (QUIET, "hold")], {"Hood Minelayer1": (4, 6)}, damage, 3),
    "Reflex field": Trial(
        second("reflex field"),
        [("reflex", "fire at Hood")],
        {"Gorkon B1": (4, 6), "reflex field": (6,)},
        lambda table: (hood_damage(table), damage(table)),
        (0, 3),
        second("B"),
    ),
    "Enhanced sensors": scanning("enhanced sensors", Scan.MASS),
    "Superior sensors": scanning("superior sensors", Scan.SYSTEMS),
    "Individual ECM": jamming("individual ECM", "Hood"),
    "Area ECM": jamming("area ECM", "Ajax"),
    "Fire control": gun(second("C", "fire control"), "C1", (6,), 2)._replace(out=("Firecon1", "Firecon2", "Firecon3")),
    "Damage control": Trial(
        second("C", "damage control"), [WAIT], {"repair: Hood C1": (1, 1, 1, 6)}, lost("Hood"), (), out=("C1",)
    ),
    "Ortillery": gun(second("ortillery"), "Ortillery1", (5,), 5)._replace(
        enemy=BASE, setting=(("planet", (0, 11, 6)),)
    ),
    "Minesweeper": Trial(
        second("minesweeper"),
        [("+4", "lay"), ("sweep", QUIET)],
        {"minesweeping": (4,)},
        lambda table: (craft(table, "Gorkon Minelayer1"), hood_damage(table)),
        (None, 0),
        second("minelayer"),
    ),
    "Thrust": driven(second()),
    "FTL": jumps(second()),
}


def part(name, **keys):
    return {"name": name, **keys}


def ship(*systems, **keys):
    return built(systems=[part("fireControl"), *systems], **keys)


def forward(name, **keys):
    return part(name, leftArc="FP", numArcs=3, **keys)


def salvoes(capacity):
    return ship(part("magazine", id="m", capacity=capacity), ordnance=[forward("salvoLauncher", magazine="m")])


BUILDER_NAMES = {
    "drive": driven(ship(part("drive", thrust=4))),
    "ftl": jumps(ship(part("ftl"))),
    "fireControl": gun(ship(part("fireControl"), weapons=[forward("beam", **{"class": 1})]), "C1", (4,), 1)._replace(
        out=("Firecon1",)
    ),
    "beam": gun(ship(weapons=[forward("beam", **{"class": 4})]), "A1", (4, 4, 5, 6, 4), 6),
    "pds": guard(ship(weapons=[part("pds")])),
    "screen": screened(ship(part("screen"))),
    "hangar": sent(
        ship(part("hangar", id="h"), fighters=[{"type": "standard", "hangar": "h"}]),
        "attack Gorkon",
        "Bay1",
        (4, 4, 4, 4, 4, 4),
        6,
    ),
    "salvoLauncher": sent(salvoes(1), "salvo Gorkon", "Launcher1", (2, 3, 4), 7),
    # Three salvoes are ordered by firing at will, and the magazine has two, each of which does 1.
    "magazine": Trial(salvoes(2), [("fire at will", QUIET)] * 3 + [WAIT], {}, damage, 2),
    # A hold only carries, so its part in a battle is to roll at a threshold.
    "bay": Trial(
        ship(part("bay", type="cargo", capacity=10)),
        [(QUIET, "nova")],
        {"Gorkon Nova1": (4, 4, 4, 4, 4, 4), "threshold: Hood Hold1": (6,)},
        lost("Hood"),
        ("Hold1",),
        second("nova cannon"),
    ),
    "torpedoPulse": gun(ship(weapons=[forward("torpedoPulse")]), "Torpedo1", (3, 5), 5),
    "adfc": guard(ship(part("adfc"), weapons=[part("pds")]), "Ajax"),
    "submunition": gun(ship(weapons=[forward("submunition")]), "Sub1", (4, 5), 2),
    "salvo": sent(ship(ordnance=[forward("salvo")]), "salvo Gorkon", "Rack1", (2, 3, 4), 7),
}


def carry_out(trial, dice):
    friends = [hood(trial.friend, name="Ajax", x=4)] if trial.friend else []
    table = fight(hood(trial.design), gorkon(trial.enemy, y=8), *friends, **dict(trial.setting))
    table.knock_out("Hood", *trial.out)
    for start, faces in trial.dice.items():
        dice(start, *faces)
    for ours, theirs in trial.turns:
        table.play(f"Hood: {ours}", f"Gorkon: {theirs}")
    return table


@pytest.mark.parametrize("symbol", stock_symbols())
def test_each_system_on_the_cards_does_its_work(dice, symbol):
    trial = CARD_SYSTEMS[symbol]
    table = carry_out(trial, dice)
    assert symbol in {system.symbol for system in table.ft_ship("Hood").design.systems}
    assert trial.seen(table) == trial.expected


@pytest.mark.parametrize("name", BUILDER_NAMES)
def test_each_ship_builder_name_that_human_fleets_use_does_its_work(dice, name):
    trial = BUILDER_NAMES[name]
    assert f'"name": "{name}"' in trial.design
    assert trial.seen(carry_out(trial, dice)) == trial.expected


def test_the_sample_fleets_use_only_systems_that_work_and_the_computer_fights_them_to_the_end(real_fleets):
    table = Table()
    table.bring(decode(real_fleets.read_bytes()))
    fleets = [[each["name"] for each in fleet["ships"]] for fleet in json.loads(real_fleets.read_bytes())]
    for player, names in zip((ALICE, BOB), fleets, strict=True):
        for name in names:
            table.commission(name, name, player)
        table.do(LeaveSide(), player)
    carried = {system.type for names in fleets for name in names for system in table.ft_ship(name).design.systems}
    tried_above = {"drive", "ftl", "fire-control", "pds", "screen", "adfc", "magazine"}
    assert sum(map(len, fleets)) == 28
    assert carried <= {*WEAPONS, *(type for device in ALL for type in device.types), *tried_above}

    table.do(StartBattle())
    while table.battle.open:
        assert table.wait(hours=24), "the battle has stalled"
    fired = {weapon.tag for entry in table.journal for each in events(entry, Fired) for weapon in each.weapons}
    struck = {each.craft.name.split()[-1] for entry in table.journal for each in events(entry, CraftAttacked)}
    assert {"A1", "B1"} <= fired
    assert {"Bay1", "Launcher1"} <= struck
    assert any(table.ship(name).state not in (State.ACTIVE, State.WITHDRAWN) for names in fleets for name in names)
