"""`/cruiser`, which answers with no campaign."""

from tests.bot.helpers import private, refusal

ANSWERS = {
    "limits ma:4 cq:3": "max speed 5,",
    "limits ma:4 cq:3 breach:major": "with a major breach: max speed",
    "signature value:7 cq:0 astern:True": "from astern: signature 11.",
    "signature value:7 cq:0": "signature 7.",
    "shot damage:3 range:1": "damage 3, to-hit 0.",
    "shot damage:3 range:3": "damage 1, to-hit -2.",
    "link radius:6 distance:6 cq:1": "attacks at CQ +1",
    "link radius:6 distance:7 cq:1": "attacks at CQ 0",
    "link radius:6 distance:99 cq:1": "control is lost",
}
REFUSALS = {
    "limits ma:4 cq:4": "`cq`",
    "limits ma:-1 cq:0": "`ma`",
    "limits ma:4 cq:0 breach:gaping": "gaping",
    "signature value:1000 cq:0": "`value`",
    "shot damage:0 range:1": "`damage`",
    "shot damage:2 range:3": "reaches range 2 at most",
    "link radius:6 distance:-1 cq:0": "`distance`",
    "chit": "/campaign create",
}


async def test_rules_are_worked_out_in_private(say):
    for question, answer in ANSWERS.items():
        (reply,) = await say(f"alice: /cruiser {question}")
        assert answer in private([reply], "alice"), question


async def test_bad_figures_are_refused_by_name(say):
    for question, cause in REFUSALS.items():
        assert cause in refusal(await say(f"alice: /cruiser {question}")), question
