"""Answers to `/cruiser` questions, which need no campaign."""

from bot.games.starcruiser.messages import moves
from rules.core.english import signed
from rules.core.names import choose, whole_number
from rules.core.refusal import Refusal
from rules.starcruiser import crew_quality
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.sensors import signature as signature_rules

LARGEST = 999


def _figure(value: int, name: str, least: int = 0) -> int:
    return whole_number(str(value), f"`{name}`", least, LARGEST)


def _cq(value: int) -> int:
    return whole_number(str(value), "`cq`", crew_quality.WORST_CQ, crew_quality.BEST_CQ)


def limits(ma: int, cq: int, typed: str | None) -> str:
    breach = choose(typed or "none", {str(breach): breach for breach in crew_quality.BREACHES}, "breach")
    found = crew_quality.limits(_figure(ma, "ma"), _cq(cq), breach)
    breached = "" if breach == "none" else f", with a {breach} breach"
    return f"MA {ma} at CQ {signed(cq)} ({found.crew}){breached}: {moves(found)}."


def signature(value: int, cq: int, astern: bool) -> str:
    found = signature_rules.signature(_figure(value, "value"), _cq(cq), astern)
    return f"Listed at {value}, at CQ {signed(cq)}{', from astern' * astern}: signature {found}."


def shot(damage: int, distance: int) -> str:
    found = long_shot(_figure(damage, "damage", least=1), _figure(distance, "range"))
    if found is None:
        raise Refusal(f"A weapon of damage value {damage} reaches range {damage} at most, not {distance}.")
    return f"At range {distance}: damage {found[0]}, to-hit {signed(found[1])}."


def link(radius: int, distance: int, cq: int) -> str:
    radius = crew_quality.contact_radius(_figure(radius, "radius"))
    found = crew_quality.link_cq(radius, _figure(distance, "distance"), _cq(cq))
    result = "control is lost" if found is None else f"the missile flies and attacks at CQ {signed(found)}"
    return f"At {distance} hexes {result}.\n-# The link is full to {radius} hexes, and a step worse to {2 * radius}."
