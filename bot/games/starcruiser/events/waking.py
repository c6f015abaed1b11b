"""How the Kafers woke: in a few words for the closing post, and roll by roll for Details."""

from bot.messages.markdown import bold, bullets, lines, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.closing_post import in_short
from rules.core.english import listed, or_less, signed
from rules.starcruiser.crew_quality import BEST_CQ
from rules.starcruiser.kafer_disclosure import Waking, WakingDisclosed
from rules.starcruiser.ship import WakingRoll

MOST_CREWS = 4
_STIMULI = {"fired-on": "fired on", "contact-fired-on": "a ship in contact fired on", "detected": "enemy detected"}


def _roll(roll: WakingRoll) -> str:
    outcome = f"rose to **CQ {signed(roll.cq)}**" if roll.die <= roll.need else f"stayed at {signed(roll.cq)}"
    why = _STIMULI.get(roll.stimulus or "", "quiet")
    return f"Turn {roll.turn}, {why}: {roll.die} on a d{roll.sides}, needing {or_less(roll.need)}; {outcome}"


@render.register
def _(event: WakingDisclosed) -> Post:
    crews = (lines(bold(crew.ship), bullets(map(_roll, crew.rolls)) or "Nothing roused it.") for crew in event.crews)
    return Post(paragraphs(*crews), title="How the Kafers woke")


def _fate(crew: Waking) -> str:
    name, cq = plain(crew.ship), f"CQ {signed(crew.cq)}"
    risen = [roll for roll in crew.rolls if roll.die <= roll.need]
    if risen and risen[-1].cq == BEST_CQ:
        return f"{name} was wide awake by turn {risen[-1].turn}"
    if crew.lost_on:
        return f"{name} died at {cq}" if risen else f"{name} died asleep"
    return f"{name} reached {cq}" if risen else f"{name} never woke"


@in_short.register
def _(event: WakingDisclosed) -> str:
    turns = [roll.turn for crew in event.crews for roll in crew.rolls if roll.die <= roll.need]
    if not turns:
        return "🎲 The Kafers never woke."
    crews = sorted(event.crews, key=lambda crew: (-crew.cq, len(crew.rolls)))
    return f"🎲 The Kafers stirred on turn {min(turns)}. {listed(list(map(_fate, crews)), most=MOST_CREWS)}."
