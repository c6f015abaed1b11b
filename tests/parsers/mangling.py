"""Seeded damage to good input. Text made from nothing would seldom get past a parser's first line."""

import os
import re
from copy import deepcopy
from random import Random

from rules.core.refusal import Refusal

EFFORT = int(os.environ.get("PARSER_EFFORT", "1"))
"""Multiplies the number of inputs, for a longer search."""
LONGEST_REFUSAL = 4000
ODD_TEXTS = (
    *("", " ", "\n", "\t", "\0", "\u0301", "\u200d", "\u202e", "¨", "²", "½", "٣", "İ", "ß", "ﷺ", "🚀", "−", "“", "’"),
    *"\"'`\\()[]{}#*-+=.,;:|/@",
    *("0", "1", "-1", "00", "999", "9" * 30, "1e999", "nan", "#1", "#" + "9" * 30, "all", "none", "x" * 70),
)
ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 13, 1001, 2**31, 2**63, -(10**30), 0.5, 1e300, float("nan"), float("inf")),
    *([], [[]], [None], [1, 2], ["a"], {}, [{}], {"": 1}, {"name": "a"}, "\ud800", "0001-01-01T00:00:00+23:00"),
    *ODD_TEXTS,
)


def _pieces(text):
    return re.findall(r"[^\W\d]+|\d+|.", text, re.DOTALL)


def texts(samples, times):
    """Samples with up to three pieces dropped, added, or swapped for odd ones or those of another sample."""
    dice, own = Random(0), [piece for sample in samples for piece in _pieces(sample)]
    for _ in range(times * EFFORT):
        pieces = _pieces(dice.choice(samples))
        for _ in range(dice.choice((0, 1, 1, 1, 2, 3))):
            at = dice.randint(0, len(pieces))
            pieces[at : at + dice.randint(0, 1)] = [dice.choice(dice.choice((own, ODD_TEXTS)))]
        yield "".join(pieces)


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def documents(sample, times):
    """The sample with one value dropped, or swapped for an odd one or another of its own."""
    dice = Random(0)
    document = deepcopy(sample)
    places = list(_places(document))
    for _ in range(times * EFFORT):
        (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
        before, way = holder.copy(), dice.random()
        if way < 0.15:
            del holder[key]
        else:
            holder[key] = deepcopy(other[other_key]) if way < 0.35 else dice.choice(ODD_VALUES)
        yield document
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(before)


def read_or_refused(read, inputs, refusal=Refusal):
    """All the results. Nothing but a short refusal may be raised, and the inputs must meet with both answers."""
    results, refused = [], 0
    for each in inputs:
        try:
            results.append(read(each))
        except refusal as error:
            words = str(error)
        except Exception as error:
            error.add_note(f"The input was {each!r:.2000}")
            raise
        else:
            continue
        assert 0 < len(words.encode()) <= LONGEST_REFUSAL, each
        refused += 1
    assert results
    assert refused
    return results
