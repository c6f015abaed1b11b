"""The command tree: its fixed names, Discord's limits, and that every part of it answers."""

import re

import pytest
from discord import AppCommandOptionType as OptionType

from bot.cogs.autocomplete import best
from bot.sandbox.script import all_commands
from bot.services.errors import FAULT
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.refused_lines import RefusedLines
from rules.campaign.starmap.missions.deck import missions
from tests.bot.helpers import as_shown, assert_within_discords_limits, private, refusal, stored
from tests.bot.tour import MEMBERS, NAMES, stops, take_the_tour

SURFACE = """
todo:
help: [topic]
rule: name
roll: dice [reason]
campaign create: [name] [scenario] [day] [time] [timezone]
campaign join: side [culture]
campaign leave:
campaign away: days
campaign status:
campaign standings:
campaign log: [ship] [officer]
campaign chronicle: [public]
campaign fame:
campaign next: [name] [scenario]
campaign export:
ship commission: design name [side] [crew]
ship scrap: ship
ship import: file
ship list:
ship show: ship
ship design: design
ship rename: ship name
ship order: ship order
ship damage: ship points [by] [dice]
ship system: ship system state
officer roster: [ship]
officer show: officer
officer act: ship action [officer] [target] [times]
officer standing: ship reaction policy [reserve]
officer share: ship [officer] [points]
officer assign: officer [ship] [post]
officer train: officer
officer retire: officer
officer rename: officer name
officer say: officer text
hail surrender: [rows] [ship] [target] [officer] [dice]
hail message: ship target text [private]
threshold draw: check [ship] [dice]
threshold play: ship card
battle orders: [text] [file] [ready]
battle move: ship order
battle fire: ship target [weapons]
battle ready:
battle status:
battle map:
battle odds: ship target
battle report:
battle next:
battle challenge: side [ships] [kind]
battle withdraw:
kafer roll: [cq] [ship] [stimulus] [dice]
kafer status:
cruiser limits: ma cq [breach]
cruiser signature: value cq [astern]
cruiser shot: damage range
cruiser link: radius distance cq
cruiser chit:
fasa allocate: ship [movement] [shields] [weapons] [cloak]
fasa arm: ship weapon [power] [mode]
fasa fire: ship weapon target range arc side [aim] [dice]
fasa hit: ship damage side [by] [weapon] [dice]
fasa lock: ship target [question] [dice]
fasa detect: ship target range [moving] [dice]
fasa repair: ship system [dice]
fasa flip: ship side [split] [ahead]
fasa pending:
fasa split: weapon damage
fasa perk: ship [perk] [dice]
fasa award: ship points [reason]
fleet map: [side]
fleet move: ships destination [stance]
fleet mission: ship [officers]
fleet build: design [name] [yard]
fleet cancel: ship
fleet staff:
umpire map generate: [sides] [weeks] [target] [seed]
umpire map place: ship system [reason]
umpire battle start: [name] [kind] [ships] [scenario]
umpire battle place: ship x y course velocity
umpire battle resolve: [reason]
umpire battle end: [winner] [reason]
umpire turn advance: [reason]
umpire turn pause:
umpire turn resume:
umpire turn extend: hours
umpire turn schedule: day time timezone
umpire player add: user side
umpire player remove: user [reason]
umpire player replace: user by
umpire player appoint: user
umpire officer create: side [name] [field] [rank] [points]
umpire officer award: officer points
umpire officer demote: officer [reason]
umpire officer free: officer
umpire award: ship points [reason]
umpire set: target field value [reason]
umpire option: name [value]
umpire load: file
umpire undo: [entry] [reason]
umpire audit:
umpire peek: side
umpire announce: text
umpire export:
umpire import: file
umpire close:
"""
PROMISED = {name: options.split() for name, options in (line.split(":") for line in SURFACE.strip().split("\n"))}
NAMED_THINGS = {
    "ship",
    "ships",
    "officer",
    "side",
    "design",
    "action",
    "target",
    "winner",
    "battle",
    "card",
    "scenario",
}


def test_promised_commands_have_their_options_and_require_no_others():
    for name, promised in PROMISED.items():
        actual = [p.name if p.required else f"[{p.name}]" for p in all_commands()[name].parameters]
        assert [option for option in actual if option in promised or "[" not in option] == promised, name


def parts(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from parts(child)


async def test_tree_is_within_discords_limits_and_hidden_from_nobody(server):
    tree = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert 0 < len(tree) <= 100
    for top in tree:
        assert top["default_member_permissions"] is None
        assert (
            sum(len(str(part.get(key, ""))) for part in parts(top) for key in ("name", "description", "value")) <= 8000
        )
        for part in (part for part in parts(top) if "value" not in part):
            required = [option.get("required", False) for option in part.get("options", ())]
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
            assert 1 < len(part["description"]) <= 60, part
            assert len(part.get("options", ())) <= 25
            assert len(part.get("choices", ())) <= 25
            assert required == sorted(required, reverse=True)


def test_tour_gives_every_command():
    given = {re.match(r"\w+: /((?:[a-z]+(?: |$))+)|", line)[1] for line, _ in stops(NAMES | MEMBERS)}
    assert {name.strip() for name in given if name} == set(all_commands())


async def test_every_command_answers_privately_and_does_its_work(server, say, tmp_path):
    async for line, expected, sent in take_the_tour(say, tmp_path, NAMES | MEMBERS):
        text = as_shown("\n".join(message.text for message in sent))
        assert "⚠" not in text, line
        assert expected in text, line
        if not line.startswith("wait"):
            assert {message.to for message in sent} - {"everyone"} == {line.split(":")[0]}, line
    assert_within_discords_limits(server)


def test_every_option_that_names_a_thing_is_completed():
    options = [(name, p) for name, command in all_commands().items() for p in command.parameters]
    named = [(name, p) for name, p in options if p.name in NAMED_THINGS and p.type is OptionType.string]
    assert [(name, p.name) for name, p in named if not p.autocomplete] == []


def completions():
    return [(name, p.name) for name, command in all_commands().items() for p in command.parameters if p.autocomplete]


async def test_every_completion_offers_one_to_25_choices_of_100_characters_at_most(server, say, battle, monkeypatch):
    # The dice choose a planet's mission, and only some have ways.
    monkeypatch.setattr("bot.cogs.fleet.mission_at", lambda view, _: max(missions(view), key=lambda m: len(m.ways)))
    await say(
        f"umpire: /ship commission design:Kafer Battleship name:{'K' * 60} side:{'S' * 60}",
        f"umpire: /umpire officer create side:Federation name:{'O' * 60}",
        "umpire: /umpire event ship:Hood card:Marksman",
        "alice: /ship commission design:Colonial Fighter name:Wren",
        f"umpire: /umpire battle start name:Picket kind:table ships:Wren, {'K' * 60}",
        "alice: /cruiser chit battle:Picket",
        "alice: /ship commission design:Kinshaya Cruiser Globe name:Litany",
        "umpire: /umpire set target:Litany field:warp value:1",
        "umpire: /umpire map generate",
    )
    context = {"ship": "Hood", "action": "evade", "target": "Hood", "name": "deck"}
    for name, option in completions():
        earlier = {p.name for p in all_commands()[name].parameters} - {option}
        ships = {"ship": "Litany", "target": "Litany"} if name.startswith("fasa ") else {}
        given = {key: value for key, value in (context | ships).items() if key in earlier}
        choices = await server.member("alice").autocomplete(server.channel, name, option, "", **given)
        assert 1 <= len(choices) <= 25, (name, option)
        assert all(len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices), (name, option)


async def test_completion_without_a_campaign_logs_no_error_and_still_helps_to_create_one(server, say):
    for name, option in completions():
        await server.member("alice").autocomplete(server.channel, name, option, "x")
    assert server.errors() == []
    assert private(await say("alice: complete /campaign create timezone:londo")) == "Europe/London"


@pytest.mark.parametrize(
    ("typing", "offered"),
    [
        ("alice: complete /ship order ship:", "all\nHood"),
        ("alice: complete /hail surrender ship:Hood target:", "Kra'Vak"),
        ("alice: complete /ship show ship:kra’", "Kra'Vak"),
        ("alice: complete /officer show officer:Hood/eng", "Hood/engineer"),
        ("alice: complete /ship commission crew:captain, nav", "captain, navigator"),
        ("umpire: complete /umpire option name:thresholds value:", "cards\ndice"),
    ],
)
async def test_completion_follows_the_caller_and_the_other_options(say, campaign, typing, offered):
    assert private(await say(typing)) == offered


def test_completion_puts_the_exact_name_first_then_prefixes_then_the_rest():
    assert best("hood", ["Robin Hood", "Ajax", "Hoodlum", "Hood"]) == ["Hood", "Hoodlum", "Robin Hood"]
    assert best("Enterprize", ["Ajax", "Enterprise"]) == ["Enterprise"]


async def test_completion_too_long_for_discord_is_left_out(say, campaign):
    earlier = "x" * 92
    assert private(await say(f"umpire: complete /umpire battle start ships:{earlier},")) == f"{earlier}, Hood"


USUAL = {
    "ship": "Hood",
    "officer": "Hood/captain",
    "side": "Federation",
    "target": "Kra'Vak",
    "design": "Destroyer",
    "action": "evade",
    "reaction": "all",
    "policy": "auto",
    "order": "train",
    "system": "FTL",
    "state": "out",
    "day": "monday",
    "time": "20:00",
    "timezone": "UTC",
    "dice": "d6",
    "field": "pool",
    "value": "1",
    "weapon": "B1",
    "arc": "f",
}
PLAIN = {OptionType.integer: 1, OptionType.number: 1.0, OptionType.attachment: ("x.json", b"{}")}
ODD = {
    OptionType.string: (" ", "#99999999999999999999 `/, " + "\\" * 1100),
    OptionType.integer: (-1, 2**53 - 1),
    OptionType.number: (1e-300, -(2.0**52)),
    OptionType.attachment: (("empty.txt", b""), ("map.png", b"\x89PNG\r\n\x1a\n\0\0\xff")),
}


def without_refused_lines(campaign):
    """A refused sheet is kept for the form, and takes back its author's Ready. It may change nothing else."""
    records = (record for record in campaign.records() if not isinstance(record, RefusedLines))
    return [record.replace(ready=()) if isinstance(record, CallForOrders) else record for record in records]


async def give_odd_values(server, who, names):
    usual = PLAIN | {OptionType.user: server.member("carol")}
    for name, command in ((name, all_commands()[name]) for name in names):
        given = {p.name: usual.get(p.type, USUAL.get(p.name, "Name")) for p in command.parameters if p.required}
        for option, value in [(p.name, value) for p in command.parameters for value in ODD.get(p.type, ())]:
            before = await server.bot.service.load(1)
            result = await server.member(who).slash(server.channel, name, **{**given, option: value})
            sent = server.news()
            assert FAULT not in private(sent), (name, option, str(value)[:30], server.errors())
            if not result.modal and sent[0].text.startswith("⚠"):
                assert len(sent) == 1, (name, option)
                after = await server.bot.service.load(1)
                if name == "battle orders":
                    assert without_refused_lines(after.campaign) == without_refused_lines(before.campaign), option
                else:
                    assert after is before, (name, option)
    assert_within_discords_limits(server)


async def test_no_odd_value_of_any_option_raises_and_a_refusal_changes_nothing(server, battle):
    # Closing comes last, since nothing works after it.
    await give_odd_values(server, "umpire", sorted(all_commands(), key=lambda name: name == "umpire close"))


async def test_no_odd_value_raises_in_a_refereed_battle(server, say, refereed):
    await say("umpire: /umpire player appoint user:alice", 'alice: /battle orders text:"Hood: P1"')
    await give_odd_values(server, "alice", ["battle orders"])
    assert "`Hood: P1`" in private(await say("alice: /battle status"))
    groups = ("battle ", "hail ", "threshold ", "officer act", "umpire battle place", "umpire battle body")
    await give_odd_values(server, "alice", [name for name in all_commands() if name.startswith(groups)])
    assert "in turn 1" in private(await say("alice: /battle status"))


async def test_no_odd_value_raises_in_a_fasa_battle(server, say):
    await say(
        "umpire: /campaign create name:Border",
        "umpire: /ship commission design:Kinshaya Scout Globe name:Hood side:Federation",
        "umpire: /ship commission design:Gorn Bulwark name:Kra'Vak side:Klingon",
        "umpire: /umpire option name:targeting value:efficiency",
        "umpire: /umpire battle start",
        "umpire: /battle next",
    )
    await give_odd_values(server, "umpire", [name for name in all_commands() if name.startswith("fasa ")])
    assert "in turn 1, phase 1" in private(await say("umpire: /battle status"))


async def test_no_umpire_command_works_for_a_player(server, say, decision):
    usual = PLAIN | {OptionType.user: server.member("bob")}
    before = stored(server)
    for name, command in all_commands().items():
        if name.startswith("umpire "):
            wanted = [p for p in command.parameters if p.required or p.name == "value"]
            given = {p.name: usual.get(p.type, USUAL.get(p.name, "deck")) for p in wanted}
            await server.member("alice").slash(server.channel, name, **given)
            assert re.search("Only an umpire|needs the Manage Server", refusal(server.news())), name
    assert stored(server) == before
