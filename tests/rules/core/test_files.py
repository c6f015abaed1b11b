import codecs
import json
import tomllib
import unicodedata

import pytest

from rules.campaign.fleet.designs import read_designs
from rules.core.files.decoding import decode, parse
from rules.core.refusal import Refusal

TOML = '[[design]]\nname = "Épée"\nmass = 14\nthrust = 6\nftl = true\nsystems = ["2 B", "C (P F S)", "2 PDAF"]\n'
SAVED = {
    "plain": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "keys in capitals": lambda text: text.replace("design", "DESIGN").replace("mass", "Mass").encode(),
    "values in other case": lambda text: text.replace("PDAF", "pdaf").replace("P F S", "p f s").encode(),
    "numbers in quotes": lambda text: text.replace("14", '"14"').replace("true", '"TRUE"').encode(),
    "curly quotes": lambda text: text.replace('"Épée"', "“Épée”").encode(),
    "copied from a chat": lambda text: f"```toml\n{text}\n```\n".encode(),
}


@pytest.mark.parametrize("text", [TOML, json.dumps(tomllib.loads(TOML), indent=1, ensure_ascii=False)], ids=len)
@pytest.mark.parametrize("way", SAVED)
def test_a_destroyer_reads_the_same_however_it_was_saved(way, text):
    (design,) = read_designs(parse(decode(SAVED[way](text))))
    assert (design.name, design.mass, design.thrust, design.points) == ("Épée", 14, 6, 92)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"name = 'x'\nmass = \n", "not valid TOML.*line 2"),
        (b'{"name": "x",\n"mass": }', "not valid JSON.*line 2"),
        (b'// my fleet\n{"name": "x"}', "not valid JSON.*line 1.*no comment"),
        (b'# my fleet\n{"name": "x"}', "not valid JSON.*line 1.*no comment"),
        (b'{"name": "x", /* fast */ "mass": 4}', "no comment"),
        (b'{"name": "x",\n}', "comma"),
        (b"// my fleet\nname = 'x'", "not valid TOML.*starts with `#`"),
        (b"name = Tern", "Put text in quotes"),
        (TOML.encode("cp1252"), "Line 2 .* save it as UTF-8"),
        ('mass = 4\r\n\r\nname = "Варяг"'.encode("cp1251"), "Line 3 .* save it as UTF-8"),
        (b'{"name": "x", "mass": null, "hull": {"points": 6}}', "mass is missing"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'name = "x"\nmass = 4\nMASS = 6\nthrust = 1', "“MASS” twice"),
        (b'{"name": "x", "mass": 4, "mass": 6, "thrust": 1}', "“mass” twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(raw, cause):
    with pytest.raises(Refusal, match=cause):
        read_designs(parse(decode(raw)))
