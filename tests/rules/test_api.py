import hashlib
import hmac
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rules import api

SECRET = bytes(range(32))


@pytest.mark.parametrize(("stream", "sides"), [("open", 6), ("roll", 10), ("side-2", 100)])
def test_a_roll_is_one_more_than_the_hmac_of_stream_and_number_modulo_the_sides(stream, sides):
    for n in range(50):
        digest = hmac.new(SECRET, f"{stream}:{n}".encode(), hashlib.sha256).hexdigest()
        assert api.roll(SECRET, stream, n, sides) == 1 + int(digest, 16) % sides


def test_a_commitment_is_the_sha256_in_hex():
    assert api.commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize(("symbols", "different"), [(None, 28), (list("abcdefg"), 7)])
def test_a_deck_is_a_hundred_cards_of_plain_lists(symbols, different):
    deck = api.threshold_deck(symbols)
    assert json.loads(json.dumps(deck)) == deck
    assert (len(deck), len({symbol for card in deck for row in card for symbol in row})) == (100, different)


def test_crew_limits_are_plain_values():
    assert api.crew_limits(4, -3) == {"max_speed": 2, "speed_change": 1, "one_hexside": True, "hexside_cost": 1}


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (api.threshold_deck, (["a", "b"],), "at least 5"),
        (api.action_price, ("warp", "engineer"), "'warp' is not one of"),
        (api.action_price, ("cure", "cook"), "'cook' is not one of"),
        (api.crew_limits, (4, 4), "from -3 to 3"),
        (api.crew_limits, (-1, 0), "0 or more"),
    ],
)
def test_a_bad_argument_is_a_value_error(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


def test_a_users_own_data_module_does_not_shadow_ours(tmp_path):
    (tmp_path / "data.py").write_text("FLEET = 3")
    (tmp_path / "mine.py").write_text("import data, rules.api; print(data.FLEET, len(rules.api.threshold_deck()))")
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    printed = subprocess.check_output([sys.executable, "mine.py"], cwd=tmp_path, env=environment, text=True)
    assert printed == "3 100\n"
