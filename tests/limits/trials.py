"""Putting files, sheets and options to the real bot under the cap, and comparing its answers with those expected."""

import json

from tests.limits.capped import capped

CREATE = "umpire: /campaign create name:Trial"
SIDES = {"neutral-zone": "Federation", "kafer-picket": "Colonial"}


def battle(scenario):
    return [
        f"{CREATE} scenario:{scenario}",
        f"umpire: /campaign join side:{SIDES[scenario]}",
        f"umpire: /umpire battle start scenario:{scenario}",
    ]


def with_files(folder, command, cases):
    """Each case is what makes a file, and words of the answer to it. Gives the trials of sending each."""
    trials = {}
    for name, (make, words) in cases.items():
        content = make()
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        trials[f'{command} file:"{name}"'] = words
    return trials


def wrong_answers(folder, opening, trials):
    """One process answers them all. A minute passes after each, so that nobody is told to slow down."""
    lines = [*opening, *(line for command in trials for line in (f"umpire: {command}", "wait 1m"))]
    (folder / "script.txt").write_text("\n".join(lines), encoding="utf-8")
    result = capped("play", "script.txt", "--json", "--seed", 1, "--out", "out", folder=folder)
    steps = [json.loads(line) for line in result.stdout.split("\n") if line][len(opening) :: 2]
    assert (result.returncode, result.stderr[-2000:]) == (0, ""), f"after {len(steps)} of {len(trials)} trials"
    answers = ("\n".join(message["text"] for message in step["messages"]) for step in steps)
    return {
        command[:80]: answer[:300]
        for (command, words), answer in zip(trials.items(), answers, strict=True)
        if words not in answer
    }
