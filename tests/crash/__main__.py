"""Kill the bot again and again while it plays `workload.txt`, and demand the campaign of an undisturbed run."""

import tempfile
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import typer

from tests.crash.trial import Trial
from tests.crash.victim import LINES

KILLS_A_PASS = 20


def moments(model, random, number):
    """Each sort of work is as likely as another, or drawing maps would take nearly every kill."""
    sorts = sorted({done.work for done in model.work_done})
    chosen = []
    for sort in random.choices(sorts, k=number):
        index = random.choice([n for n, done in enumerate(model.work_done) if done.work == sort])
        chosen.append((index, random.random()))
    return [replace(done := model.work_done[n], seconds=done.seconds * share) for n, share in sorted(chosen)]


def main(kills: int = 200, seed: int = 1):
    """The seed fixes the dice and where each kill is aimed. The machine's timing decides just where it lands."""
    random, landed, tally = Random(seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        model = Trial(Path(scratch, "model.db"), seed)
        model.run()
        print(f"Undisturbed: {len(LINES)} lines, {max(model.snapshots)} entries, {len(model.posts)} posts.", flush=True)
        for number in count(1):
            trial = Trial(Path(scratch, f"{number}.db"), seed, model)
            for moment in [*moments(model, random, min(KILLS_A_PASS, kills - tally["kills"])), None]:
                if not trial.run(moment):
                    break
                landed.update(+trial.under_way or ["idle"])
                trial.examine()
                tally.update(kills=1, transactions=trial.in_transaction, again=bool(trial.life.redeliver))
            trial.examine_the_end()
            tally["repeats"] += trial.repeats
            print(f"Pass {number} ends as the undisturbed run did; {tally['kills']} kills so far.", flush=True)
            if tally["kills"] >= kills:
                break
    print("Under way at a kill:", ", ".join(f"{work} {times}" for work, times in landed.most_common()))
    print(
        f"Kills inside a transaction: {tally['transactions']}. Commands delivered again: {tally['again']}. "
        f"Posts repeated under their nonce: {tally['repeats']}."
    )


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
