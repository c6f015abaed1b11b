"""Exports and chronicles tell nothing sealed, even after a dice secret has been revealed or replaced."""

import json

import pytest

from bot.services.export_files import open_export
from bot.store import journal
from rules.campaign.files.verify_dice import verify
from rules.core.dice.roller import Secret
from tests.bot.secrecy.test_cloaks import DESIGNS, FAR, NEAR, OPENING, TWO_TURNS
from tests.bot.secrecy.twins import BY_TAP, Twins, lines

FILES = ["/campaign export", "/campaign chronicle"]
SIDES = """
umpire: /campaign create name:Secrets scenario:neutral-zone
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
"""
SENSORS = SIDES + "umpire: /umpire option name:sensors value:on\numpire: /umpire battle start name:Duel"
SEASON = SIDES.replace("neutral-zone", "border-war")
KAFERS = """
umpire: /campaign create name:Picket scenario:kafer-picket
alice: /campaign join side:Colonial
bob: /campaign join side:Kafer
umpire: /umpire battle start scenario:kafer-picket
"""
WATCHING = """
alice: /battle orders text:"all: hold; light; hold fire; guard off"
bob: /battle orders text:"all: stop; hold fire; guard off"
"""
CARDS = [f"umpire: /umpire event ship:Kethra card:{card}" for card in ("Marksman", "Helmsman")]
WEEK, EXPORT, END = "umpire: /umpire turn advance", "umpire: /umpire export", "umpire: /umpire battle end"
DUEL = "umpire: /umpire battle start name:Duel kind:table"
OTHERS = 'umpire: /umpire battle start name:Aside kind:table ships:"Meridian, Mek\'tar"'
SECRETS = {
    "a kept card": (SIDES, CARDS, [WEEK, EXPORT, f"{OTHERS}\n{END}"]),
    "a card kept in battle": (SIDES + DUEL, CARDS, [WEEK, EXPORT, END]),
    "an unscanned ship's loss": (
        SENSORS,
        [f"umpire: /ship system ship:Kethra system:{tag} state:knocked-out" for tag in ("A1", "B1")],
        [WEEK, EXPORT],
    ),
    "what befell an unscanned ship": (
        SENSORS,
        [
            "umpire: /ship system ship:Kethra system:A1 state:knocked-out",
            "umpire: /ship damage ship:Kethra points:1 by:nobody",
        ],
        [EXPORT],
    ),
    "a cloaked ship's flight": (
        OPENING.format(sensors="on"),
        [TWO_TURNS.format(*flight, cloak="; cloak") for flight in (FAR, ("S3+3", NEAR[1]))],
        [WEEK, EXPORT],
    ),
    "a fleet's orders": (
        SEASON,
        [f"bob: /fleet move ships:Nakth destination:Mizar stance:{stance}" for stance in ("avoid", "surprise")],
        [WEEK, EXPORT],
    ),
}


@pytest.mark.parametrize(
    ("opening", "games", "then"),
    [
        pytest.param(opening, games, then, id=f"{name}, {then.split(': ')[-1]}")
        for name, (opening, games, sequels) in SECRETS.items()
        for then in sequels
    ],
)
async def test_two_games_give_the_enemy_and_an_onlooker_the_same_files(
    server, say, undrawn, tmp_path, opening, games, then
):
    (tmp_path / "designs.toml").write_text(DESIGNS)
    twins = Twins(server, say)
    try:
        await twins.set_up(opening, [f"{game.strip()}\n{then}" for game in games])
        assert [await twins.telling(viewer, [*FILES, *BY_TAP]) for viewer in ("alice", "erin")] == [[], []]
        assert FILES[0] in await twins.telling("bob", FILES)
    finally:
        twins.close()


async def export_for(say, member):
    return (await say(f"{member}: /campaign export"))[0].files[0][1]


@pytest.mark.parametrize(
    ("script", "why", "reveal"),
    [
        (f"{SIDES}umpire: /umpire event ship:Kethra\n{WEEK}\n{EXPORT}", "event card", None),
        (f"{SIDES}{DUEL}\numpire: /umpire event ship:Kethra\n{EXPORT}\n{END}\n{WEEK}", "event card", None),
        (f"{KAFERS.rstrip()}{WATCHING.rstrip() * 2}\n{EXPORT}\n{WEEK}\n{EXPORT}", "Kafer crew quality", END),
        (
            OPENING.format(sensors="off").rstrip() + TWO_TURNS.format(*FAR, cloak="; cloak") + EXPORT,
            "Federation searches",
            END,
        ),
    ],
    ids=["card drawn in port", "card drawn in battle", "Kafer crews", "search for a cloak"],
)
async def test_hidden_roll_cannot_be_read_or_computed_until_the_end_and_then_checks(
    server, say, undrawn, tmp_path, script, why, reveal
):
    (tmp_path / "designs.toml").write_text(DESIGNS)
    sent = await say(*lines(script))
    loaded = await server.bot.service.load(1)
    entries = await journal.between(server.bot.service.database, 1, 1, loaded.last_entry)
    hidden = [roll for entry in entries for roll in entry.rolls if roll.why.startswith(why)]
    keys = {loaded.campaign.get(Secret, roll.secret).secret for roll in hidden}
    export = await export_for(say, "alice")
    known = export.decode() + "".join(message.text for message in sent if message.to == "everyone")
    assert hidden
    assert not any(key in known for key in keys)
    counted = {(secret["id"], stream) for secret in json.loads(export)["secrets"] for stream, _ in secret["counts"]}
    assert not any(roll.why.startswith(why) for roll in open_export(export).rolls)
    assert not counted & {(roll.secret, roll.stream) for roll in hidden}
    assert verify(open_export(export)).fault is None

    ending = [reveal] if reveal else ["umpire: /umpire close", 'umpire: click "Close the campaign"']
    posted = "".join(message.text for message in await say(*ending) if message.to == "everyone")
    final = open_export(await export_for(say, "alice"))
    assert all(key in posted for key in keys)
    assert keys <= {secret.secret for secret in final.secrets}
    assert [roll.value for roll in final.rolls if roll.why.startswith(why)] == [roll.value for roll in hidden]
    assert verify(final).fault is None
