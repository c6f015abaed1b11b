"""Random commands, sensible and not, from anyone. Nothing but a refusal may come of them."""

import json
from collections import Counter
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from rules import engine
from rules.battle.approach.deployment import Deployment
from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import Decision
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.intents import Intent
from rules.battle.standing_orders import REACTIONS
from rules.campaign.battles.deploy import FLANKS, FORMATIONS, SPEEDS
from rules.campaign.battles.start import StartBattle
from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.verify_dice import verify
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.ships import Scrap
from rules.campaign.lifecycle import ExportAll, ImportCampaign
from rules.campaign.proposals import Proposal
from rules.campaign.todo import todo_items
from rules.campaign.umpire.corrections import OFFICER_FIELDS, SHIP_FIELDS, SIDE_FIELDS
from rules.campaign.umpire.undo import Undo
from rules.cards.event_deck import stock_cards
from rules.core.draft import Command, NeedsConfirmation
from rules.core.model import KINDS
from rules.core.options import option_fields, suggestions
from rules.core.participants import Member, Side
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship, fleet
from rules.fullthrust.commands.tabletop_reports import STATES
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.order import FireOrder, FullThrustOrder, OrderedAction
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import Move
from rules.officers.actions import actions
from rules.officers.officer import BridgePost, Health, Officer, Rank
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table

MOST_GAMES = 6
MEMBERS = (UMPIRE, ALICE, BOB, CAROL)
JUNK = ("", " ", "all", "#1", "#99999999999", "-1", "0", "9" * 30, "a/b", "/", ",", "{0}", "@everyone", "é" * 99, "\0")
NEVER_FROM_A_PERSON = ("create", "create-by-menus", "create-from-file", "meet-deadline", "restore", "end-outage")
WEIGHTS = {"report-damage": 14, "act": 10, "answer": 6, "correct": 6, "consent": 3, "next-turn": 4, "undo": 3}
WEIGHTS |= {"draw-event": 3, "report-system": 3, "commission": 3, "assign": 4, "start-battle": 3, "award-officer": 3}
WEIGHTS |= {"demand-surrender": 4, "play-card": 3, "lose-instead": 2, "challenge": 2, "ask-to-undo": 2}
WEIGHTS |= {"close": 0.1, "resettle": 0.1, "halt": 0.2, "pause": 0.3, "end-battle": 0.5, "withdraw": 0.5}
REFEREED = {"give-orders": 25, "set-orders": 10, "steer": 5, "aim": 5, "ready": 10, "resolve": 3, "set-standing": 4}
REFEREED |= {"start-battle": 8, "report-damage": 3, "draw-event": 8, "place": 2, "place-body": 2}
REFEREED |= {"deploy": 4, "delegate": 0.3}
MOVES = ("hold", "P1", "S2-1", "+2", "-3", "P1+5", "S6", "FTL")
CLAUSES = ("hold fire", "fire at will", "fire at {}", "fire B1 at {}", "evade {}", "halve {}", "hail {}", "TAS", "NA")
CLAUSES += ("boost", "cure", "emergency-thrust", "upgrade", "repair Drive", "play", "play s", "play p", "play m")
FILES = (
    'name="Odd"\nedition="fb"\nmass=60\nthrust=1\nhull=9\narmour=4\n'
    'systems=["beam-3", "beam-2", "beam-2 (all)", "salvo rack", "hangar", "firecon", "zapper (weapon)"]',
    'event=[{name="Gremlins", text="x", kept=true, turns=0}, {name="Bridge Hit"}, {name="Magazine Hit"}]',
    'name="Klingon"\nwarlike=true\ngiven=["Ug"]',
    'name="More"\n[[side]]\nname="Kafers"\nship=[{name="Alpha", design="Kafer Battleship"}]',
)


class Monkey:
    moves, clauses = MOVES, CLAUSES

    def __init__(self, seed, refereed):
        self.refereed = refereed
        self.weights = WEIGHTS | REFEREED if refereed else WEIGHTS
        self.random = Random(seed)
        options = {name: self.random.choice(suggestions(name)) for name in option_fields()}
        self.set_up(seed, options)
        self.kinds = sorted(k for k in KINDS if issubclass(KINDS[k], Command) and k not in NEVER_FROM_A_PERSON)
        self.accepted = Counter()

    def set_up(self, seed, options):
        self.table = Table(seed, "neutral-zone", **self.random.choice([{}, options, options]))
        self.table.set("Federation", commissioned=0)
        self.table.bring(FILES[0])
        self.table.commission("Oddity", "Odd", captain=50, engineer=39)
        self.table.commission("Picket", "Kafer Picket", by=BOB)
        self.table.set("Kethra", damage=9)
        if self.refereed:
            self.table.do(Scrap(ship="Picket"))
            self.table.do(StartBattle(scenario=self.random.choice([None, "asteroid-field"])))
        else:
            self.table.fight(self.random.choice([None, "Oddity, Resolute, Kethra, Picket"]))

    def play(self, steps):
        for _ in range(steps):
            if self.random.random() < 0.04:
                self.table.wait(hours=self.random.choice([1, 9, 100]))
                continue
            kind = self.random.choices(self.kinds, [self.weights.get(kind, 1) for kind in self.kinds])[0]
            command = self.command(kind)
            owners = [member for member in MEMBERS if self.focus and self.focus.owner == member.id]
            self.attempt(
                command,
                self.random.choice(
                    [*self.table.campaign.info.umpires * 5, *owners * (1 + 7 * self.refereed), *MEMBERS]
                ),
            )
            self.table.wait(seconds=0)
            if self.table.campaign.info.closed and self.random.random() < 0.2:
                self.attempt(Undo(), self.table.campaign.info.umpires[0])
            for member in MEMBERS:
                list(todo_items(self.table.campaign, member.id, self.table.now))

    def attempt(self, command, by):
        before = list(self.table.campaign.records())
        try:
            self.table.do(command, by)
            self.accepted[command.kind] += 1
        except NeedsConfirmation as question:
            self.attempt(question.confirmed, by)
        except Refusal:
            assert list(self.table.campaign.records()) == before

    def command(self, kind):
        values = {}
        self.focus = self.random.choice(fleet(self.table.campaign) or [None])
        for name, field in KINDS[kind].model_fields.items():
            if name == "battle_kind":
                values[name] = None if self.refereed else "table"
            elif name not in ("kind", "as_of") and (field.is_required() or self.random.random() < 0.4):
                values[name] = self.value(kind, name, {field.annotation, *get_args(field.annotation)}, values)
        return KINDS[kind](**values)

    def value(self, kind, name, types, given):
        pick, wild = self.random.choice, self.random.random() < 0.05
        if (kind, name) == ("set-orders", "orders"):
            return ((self.focus.id if self.focus and not wild else 10**12, self.typed_order()),)
        if kind == "change-plan":
            return {"briefing": "Go.", "game": pick(["full-thrust", "fasa", "chess"])}.get(name) or pick([2, 3, 6])
        if tuple[str, ...] in types:
            return tuple(self.value(kind, "design", {str}, given) for _ in range(pick([0, 1, 3])))
        if literals := [value for each in types if get_origin(each) is Literal for value in get_args(each)]:
            return pick(sorted(literals))
        if types & {Deployment, Design, Member}:
            return self.model(types)
        if bool in types:
            return pick([True, True, False])
        if float in types:
            return pick([float("nan"), 1e300, -0.0] if wild else [-30, -8, 0, 2.5, 6, 13])
        if int in types:
            return pick([-1, 0, 10**12] if wild else self.numbers(name) or [1, 1, 2, 3])
        return pick(JUNK if wild else self.words(kind, name, given) or JUNK)

    def model(self, types):
        pick = self.random.choice
        if Deployment in types:
            return Deployment(formation=pick(list(FORMATIONS)), speed=pick(list(SPEEDS)), flank=pick(list(FLANKS)))
        return pick(designs(self.table.campaign) if Design in types else MEMBERS)

    def typed_order(self):
        pick, campaign = self.random.choice, self.table.campaign
        ships = [ship.id for ship in campaign.all(Ship)] or [0]
        ship, officer = pick([*ships, None]), pick([None, None, *(each.id for each in campaign.all(Officer))])
        tags, word = pick([(), (), ("B1",), ("Drive",), ("?",)]), pick(sorted(DEVICES))
        parts = {
            "move": Move(turn=pick([0, 1, -2, 99]), change=pick([0, 1, -3])),
            "intent": Intent(goal=pick(["close-on", "keep-from", "follow", "go-to", "break-off"]), ship=ship),
            "volleys": (FireOrder(target=pick(ships), weapons=tags, system=pick([None, None, "Drive", "?"])),),
            "spends": (OrderedAction(action=pick(sorted(actions())), ship=pick([ship, None]), officer=officer),),
            "uses": (DEVICES[word].use(ship=pick([ship, None]), tags=tags),),
            "repairs": tags,
            "jump": True,
        }
        return FullThrustOrder(**dict(self.random.sample(list(parts.items()), pick([0, 1, 1, 2]))))

    def line(self, ship, ships):
        clauses = [self.random.choice(self.moves), *self.random.sample(self.clauses, self.random.randint(0, 2))]
        return f"{ship}: {'; '.join(clauses).replace('{}', self.random.choice([*ships, '']))}"

    def numbers(self, name):
        campaign, entries = self.table.campaign, len(self.table.journal)
        return {
            "points": [1, 2, 3, 4, 5, 6, 9, 12, 30],
            "pierce": [0, 1],
            "refusals": [0, 1],
            "decision": [decision.id for decision in campaign.all(Decision)],
            "proposal": [proposal.id for proposal in campaign.all(Proposal)],
            "battle": [battle.id for battle in open_battles(campaign)],
            "call": [call.id for call in campaign.all(CallForOrders)],
            "course": range(1, 13),
            "velocity": [0, 4, 12],
            "player": [ALICE.id, BOB.id],
            "ship": [ship.id for ship in campaign.all(Ship)],
            "entry": [*range(entries - 6, entries + 1), self.random.randint(1, entries)],
        }.get(name)

    def words(self, kind, name, given):
        campaign, pick = self.table.campaign, self.random.choice
        ships = [ship.name for ship in campaign.all(Ship)]
        sides = [side.name for side in campaign.all(Side)]
        officers = [officer.name for officer in campaign.all(Officer)]
        own = [self.focus.name] if self.focus else []
        crew = [f"{ship}/{post}" for ship in own for post in ("captain", "engineer", "first officer")]
        ft_ship = campaign.find(FullThrustShip, self.focus and self.focus.id)
        hand = campaign.find(KeptCards, self.focus and self.focus.id)
        tags = [system.tag for system in (*ft_ship.design.systems, *ft_ship.core)] if ft_ship else []
        failing = [*ft_ship.lost, *ft_ship.launched] if ft_ship else []
        by_field = {"rank": Rank, "health": Health, "field": BridgePost, "side": sides, "owner": ["alice", "bob"]}
        by_field |= {"state": ["active", "destroyed", "hulk", "withdrawn"], "culture": ["klingon", "navy"]}
        special = {
            ("set-option", "name"): option_fields(),
            ("correct", "target"): [*ships, *ships, *sides, *officers],
            ("correct", "field"): [*OFFICER_FIELDS, *SHIP_FIELDS, *SIDE_FIELDS, "damage", "hull", "armour", "cq"],
            ("correct", "value"): by_field.get(given.get("field"), ["0", "1", "2", "9", "29", "59"]),
            ("roll-dice", "dice"): ["3d6+1", "d10-d4"],
            ("load", "text"): FILES,
            ("import-designs", "text"): FILES,
            ("close", "erase"): ["Test"],
            ("steer", "order"): self.moves,
            ("give-orders", "text"): [" | ".join(self.line(ship, ships) for ship in [*own, pick([*ships, "all"])])],
        }
        if (kind, name) == ("set-option", "value") and given["name"] in option_fields():
            return suggestions(given["name"])
        usual = {
            "ship": own * len(ships) * 3 + ships,
            "target": [*ships, *ships, *tags[:3], "large"],
            "by": ships,
            "ships": [", ".join(self.random.sample(ships + sides, min(3, len(ships + sides))))],
            "side": [*sides, *sides, "Romulan"],
            "winner": sides,
            "weapons": ["A", "B1", "A1 B1", *tags[:2]],
            "scenario": ["asteroid-field", "contested-world", "neutral-zone"],
            "officer": crew * (len(officers) // 3) + officers,
            "battle": [battle.name for battle in campaign.all(Battle)],
            "action": actions(),
            "system": [*tags, *failing * 3, "breach"],
            "lost": [choice.lost for choice in ft_ship.picks] if ft_ship else [],
            "instead": [tag for choice in ft_ship.picks for tag in choice.instead] if ft_ship else [],
            "state": [*STATES, "out", "out"],
            "card": [card.name for card in (hand.cards if hand and kind == "play-card" else stock_cards())],
            "dice": [" ".join(pick("16623456") for _ in range(pick([1, 3, 30])))],
            "design": ["Odd", "Odd", "Scout", *(design.name for design in designs(campaign))],
            "crew": ["captain, doctor", "science, counselor, navigator"],
            "post": BridgePost,
            "field": BridgePost,
            "rank": Rank,
            "culture": ["klingon", "ferengi"],
            "reaction": [*REACTIONS, "all"],
            "policy": ["auto", "ask", "never"],
            "order": ["train", "repair", "ready"],
            "stimulus": ["fired-on", "detected"],
            "day": ["monday"],
            "time": ["01:30"],
            "timezone": ["London", "Pacific/Auckland"],
        }
        return [str(word) for word in special.get((kind, name), usual.get(name, [f"Name {pick(range(30))}", *own]))]


def play_at_random(seed, steps, refereed=False, breed=Monkey):
    monkey = breed(seed, refereed)
    monkey.play(steps)
    table = monkey.table
    mine = export(table.campaign, table.journal, table.now, engine.view(table.campaign, ALICE.id))
    assert verify(mine).fault is None
    table.do(ExportAll(), table.campaign.info.umpires[0])
    whole = read_export(json.loads(export(table.campaign, table.journal, table.now, None).dumps()))
    assert verify(whole).fault is None
    table.campaign, table.journal = restore(whole)
    table.do(ImportCampaign())
    return monkey.accepted


def play_until(kinds, seed, steps, refereed=False, breed=Monkey):
    """Game after game, until a command of each kind has been carried out. One game may wreck itself early."""
    missing = set(kinds)
    for game in range(MOST_GAMES):
        missing -= play_at_random(seed + 100 * game, steps, refereed, breed).keys()
        if not missing:
            return
    pytest.fail(f"never carried out: {sorted(missing)}")


@pytest.mark.parametrize("seed", range(4))
def test_random_commands_are_carried_out_or_refused_and_leave_a_campaign_that_verifies(seed):
    accepted = play_at_random(seed, 250)
    assert len(accepted) >= 10


@pytest.mark.parametrize("seed", [1, 2])
def test_so_are_random_commands_in_refereed_battles(seed):
    play_until({"give-orders", "ready"}, seed, 200, refereed=True)
