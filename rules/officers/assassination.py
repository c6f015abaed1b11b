"""In a warlike culture, a promotion may cost a senior officer their life."""

from rules.core.draft import Draft
from rules.officers.casualties import kill
from rules.officers.cultures import ref
from rules.officers.deeds import Killed, Slew
from rules.officers.events import (
    AssassinationRolled,
)
from rules.officers.officer import Officer, aboard, note

FAIR_ASSASSINATION_ON = 4


def assassinate(draft: Draft, assassin: Officer) -> None:
    """The victim is the lowest-ranked officer aboard who outranked the assassin before the promotion."""
    crew = aboard(draft, assassin.ship) if assassin.ship else []
    seniors = [o for o in crew if o.id != assassin.id and o.rank.grade > assassin.rank.grade]
    if not seniors or draft.options.assassination == "off":
        return
    victim = min(seniors, key=lambda officer: officer.rank.grade)
    if draft.options.assassination == "fair":
        die = draft.dice.die(f"assassination: {victim.name}")
        draft.emit(
            AssassinationRolled(victim=ref(draft, victim), assassin=assassin.name, die=die, need=FAIR_ASSASSINATION_ON)
        )
        if die < FAIR_ASSASSINATION_ON:
            return
    note(draft, assassin, Slew(victim=ref(draft, victim).name))
    kill(draft, victim, Killed(cause="assassin", name=assassin.name))
