"""A turn: power allocation, then three phases. Moving on lands whatever is due."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.battle import Battle, sides_fighting
from rules.battle.victory import teams_fighting
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa import shields
from rules.fasa.cloak import set_cloak
from rules.fasa.damage import ShieldHit, damage_superstructure, resolve_hit, tally
from rules.fasa.events import Cause, ChargeDecayed, PhaseBegan, SpreadDeclared
from rules.fasa.phases import ALLOCATION, PHASES, DelayedDamage, Phases, current_phase, fighting
from rules.fasa.power import allocation, charges
from rules.fasa.power.events import AllocationCut, PhaseReadiness, PrimaryShieldMoved, UsualAllocationUsed
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip, six


def has_a_phase_to_come(campaign: Campaign, battle: Battle) -> bool:
    """A mixed battle that has lost its last FASA ship goes by whole turns."""
    contested = len(sides_fighting(campaign, battle)) > 1 and bool(fighting(campaign, battle.id))
    return contested and campaign.get(Phases, battle.id).phase < PHASES


def announce_phase(draft: Draft, battle: Battle, phases: Phases) -> None:
    """To the players who did not move it on themselves."""
    if fighting(draft, battle.id):
        players = (player.id for side in battle.sides for player in draft.present(side, draft.now))
        mentions = tuple(player for player in players if player != draft.author.id)
        draft.emit(
            PhaseBegan(battle=battle.id, name=battle.name, turn=phases.turn, phase=phases.phase, mentions=mentions)
        )


def readiness(campaign: Campaign, ship: Ship, phase: int) -> PhaseReadiness:
    fasa_ship, power = campaign.get(FasaShip, ship.id), campaign.get(Power, ship.id)
    moves = fasa_ship.design.movement_by_phase(power.spent.movement)[phase - 1]
    return PhaseReadiness(
        audience=Audience(sides=(ship.side,)),
        ship=ship.ref,
        phase=phase,
        movement_points=moves * fasa_ship.can_manoeuvre,
        shield_points=power.shields,
        armed=allocation.armed_alike(fasa_ship.design, (charge.next_shot for charge in power.charges)),
    )


class NextPhase(Step):
    kind: Literal["fasa-next-phase"] = "fasa-next-phase"

    def run(self, draft: Draft) -> Sequence[Step]:
        phases = current_phase(draft).replace(phase=current_phase(draft).phase + 1)
        draft.summary = f"begin {phases.shown}"
        announce_phase(draft, draft.update(draft.get(Battle, phases.id), joined=True), phases)
        begin_phase(draft)
        # Every ship has a line, so that whether a side has anything to read gives nothing away.
        draft.emit(*(readiness(draft, ship, phases.phase) for ship in fighting(draft, phases.id)))
        return ()


def begin_phase(draft: Draft) -> None:
    """Carry out the allocations, or else even out and flip the shields. Then land the damage that is due."""
    before = current_phase(draft)
    phases = draft.update(before, phase=before.phase + 1)
    for ship in fighting(draft, phases.id):
        fasa_ship = draft.get(FasaShip, ship.id)
        power = _without_dead_charges(fasa_ship, draft.get(Power, ship.id))
        if before.phase == ALLOCATION:
            _carry_out(draft, ship, fasa_ship, power, before)
        else:
            draft.put(shields.between_phases(draft, fasa_ship, power))
    _resolve_delayed(draft, [due for due in phases.pending if due.tick <= phases.tick])


def _without_dead_charges(fasa_ship: FasaShip, power: Power) -> Power:
    """Fire is simultaneous, so a weapon that is hit keeps its charge until the phase is over."""
    live = (charge for charge in power.charges if fasa_ship.works(fasa_ship.design.mount(charge.tag)))
    return power.replace(charges=() if "weapon-grid" in fasa_ship.grids_out else tuple(live))


def _carry_out(draft: Draft, ship: Ship, fasa_ship: FasaShip, power: Power, phases: Phases) -> None:
    options, budget = draft.options, allocation.available(fasa_ship, power)
    wanted = allocation.wanted(options, fasa_ship, power, phases)
    after = draft.put(allocation.carried_out(options, fasa_ship, power, phases))
    spent = after.spent
    own = Audience(sides=(ship.side,))
    if power.plan is None:
        draft.emit(UsualAllocationUsed(audience=own, ship=ship.ref))
    elif power.plan.primary and spent.primary and spent.primary != power.plan.primary:
        draft.emit(PrimaryShieldMoved(audience=own, ship=ship.ref, was=power.plan.primary, now=spent.primary))
    if spent != wanted:
        shares = tuple(spent.shares.items())
        draft.emit(AllocationCut(audience=own, ship=ship.ref, budget=budget, wanted=wanted.cost, shares=shares))
    declared = allocation.spreads_declared(options, fasa_ship, after)
    draft.update(fasa_ship, declared=declared)
    if declared:
        draft.emit(SpreadDeclared(ship=ship.ref, weapons=declared))
    set_cloak(draft, ship, bool(spent.cloak))


def _resolve_delayed(draft: Draft, dues: Sequence[DelayedDamage]) -> None:
    struck = dict.fromkeys(due.ship for due in dues if draft.get(Ship, due.ship).active)
    for due in dues:
        resolve_hit(draft, ShieldHit(due.ship, due.by, due.side, due.points, Cause(delayed=due.what)))
    for id in struck:
        tally(draft, draft.get(Ship, id))
    phases = current_phase(draft)
    landed = set(dues)
    draft.update(phases, pending=tuple(d for d in phases.pending if d not in landed and draft.get(Ship, d.ship).active))


class EndFasaTurn(Step):
    kind: Literal["fasa-end-turn"] = "fasa-end-turn"

    def run(self, draft: Draft) -> Sequence[Step]:
        phases = draft.find(Phases, draft.battle)
        if phases is None:
            return ()
        if len(teams_fighting(draft, draft.get(Battle, phases.id))) > 1:
            for ship in fighting(draft, phases.id):
                _expire_charges(draft, ship, phases.turn)
        if len(teams_fighting(draft, draft.get(Battle, phases.id))) < 2:
            _resolve_delayed(
                draft, sorted(phases.pending, key=lambda due: due.tick)
            )  # delayed damage lands even when its firer is gone
        for ship in fighting(draft, phases.id):
            draft.update(draft.get(Power, ship.id), shields=six(0), raised=six(0), next_flip=None)
        draft.update(phases, turn=phases.turn + 1, phase=ALLOCATION, done=())
        return ()


def _expire_charges(draft: Draft, ship: Ship, turn: int) -> None:
    fasa_ship = draft.update(draft.get(FasaShip, ship.id), declared=())
    power = _without_dead_charges(fasa_ship, draft.get(Power, ship.id))
    held = (c for c in power.charges if charges.is_held(draft.options, fasa_ship.design.mount(c.tag), c, turn))
    locked = tuple((tag, until) for tag, until in power.locked if until > turn)
    draft.put(power.replace(charges=tuple(held), locked=locked))
    for charge, decays, damage in charges.backlashes(draft.options, fasa_ship, power):
        if decays <= turn and draft.get(Ship, ship.id).active:
            draft.emit(ChargeDecayed(ship=ship.ref, weapon=charge.tag, points=damage))
            damage_superstructure(draft, ship, damage, None)
            tally(draft, ship)
