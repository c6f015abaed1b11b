"""Officers hurt and killed aboard, and the doctor's chances to save them."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Reactable, Step
from rules.battle.decisions import ReactionOption
from rules.battle.officers.events import SaveLife
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.officers import deeds
from rules.officers.actions import ActionCost
from rules.officers.casualties import kill, roll_casualties
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, Health, Officer, aboard, note, to_sickbay


class CasualtyRisk(Frozen):
    ship: int
    need: int
    bridge_hit: bool = False
    """The Captain dies outright, and the First Officer is elsewhere."""


class Casualties(Step):
    kind: Literal["casualties"] = "casualties"
    perils: tuple[CasualtyRisk, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        dying: list[Officer] = []
        for risk in self.perils:
            ship = draft.get(Ship, risk.ship)
            crew = [officer for officer in aboard(draft, ship.id) if officer.on_duty and ship.active]
            if risk.bridge_hit:
                dying += [officer for officer in crew if officer.post is BridgePost.CAPTAIN]
                crew = [officer for officer in crew if BridgePost.FIRST_OFFICER not in officer.posts]
            dying += roll_casualties(draft, ship.ref, crew, risk.need, [officer.id for officer in dying])
        if draft.battle is None:
            _admit_the_injured(draft, self.perils)
        ids = tuple(officer.id for officer in dying)
        chances = [_chance_to_save(draft, officer, ids) for officer in sorted(dying, key=lambda o: -o.points)]
        return [ResolveDeaths(dying=ids, chances=tuple(chances))] if dying else []


def _admit_the_injured(draft: Draft, perils: Sequence[CasualtyRisk]) -> None:
    """Outside a battle there is no battle's end to wait for."""
    for officer in (officer for risk in perils for officer in aboard(draft, risk.ship)):
        if officer.health is Health.INJURED:
            to_sickbay(draft, officer)


def _chance_to_save(draft: Draft, officer: Officer, dying: tuple[int, ...]) -> ReactionOption:
    assert officer.ship is not None
    named = ref(draft, officer)
    return ReactionOption(
        bill=ActionCost(ship=officer.ship, action="save-life", barred=dying),
        key=str(officer.id),
        subject=f"{draft.get(Ship, officer.ship).name}/{officer.post or officer.name}",
        reaction=SaveLife(officer=named.name),
        advised=True,
        about=(named,),
    )


class ResolveDeaths(Reactable):
    kind: Literal["mourn"] = "mourn"
    dying: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for officer in (draft.get(Officer, id) for id in self.dying):
            if officer.ship is None:
                continue
            ship = draft.get(Ship, officer.ship)
            if str(officer.id) in self.taken:
                note(draft, officer, deeds.Aboard(what="revived", ship=ship.ref), health=Health.INJURED)
            else:
                kill(draft, officer, deeds.Killed(cause="action", ship=ship.ref))
        return ()
