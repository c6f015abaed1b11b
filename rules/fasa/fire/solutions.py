"""Whether a weapon can make a shot, and what it then needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.arcs import DIAGONALS, shown
from rules.fasa.charts.charts import FACES, charts_of
from rules.fasa.commands import SealedRefusal
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import bears, keeps_to_a_quadrant, rule_for
from rules.fasa.phases import Phases
from rules.fasa.power.charges import EPB_HEXES_A_POWER, damage_of, discharge
from rules.fasa.power.state import Charge, Power
from rules.fasa.ship import FasaShip

EDT_RANGE = 20
EDT_BONUS = 2
CLOAKED_MOVING, CLOAKED_STILL = 3, 5


@dataclass(frozen=True)
class FasaShot:
    mount: Mount
    need: int
    points: int
    effect: str | None

    @property
    def expected(self) -> float:
        return self.points * self.need / FACES


def reach_of(rule: str | None, power: int, chart: Sequence[int]) -> int:
    """The longest range of a weapon under this house rule, armed with this power."""
    return min(len(chart), {"edt": EDT_RANGE, "epb": EPB_HEXES_A_POWER * power}.get(rule or "", len(chart)))


def effect_of(campaign: Campaign, mount: Mount, charge: Charge) -> str | None:
    rule = rule_for(campaign.options, mount)
    return rule if rule in ("epb", "edt") or charge.mode == "spread" else None


def require_phase(campaign: Campaign, phase: int, fasa_ship: FasaShip, mount: Mount) -> None:
    rule = rule_for(campaign.options, mount)
    if phase == 1 and rule == "heavy_phaser":
        raise Refusal(f"{mount.tag} is a heavy phaser, which fires in phase 2 or 3, and this is phase 1.")
    if phase == 1 and rule and mount.tag in fasa_ship.declared:
        raise Refusal(f"{mount.tag} is declared to spread, so it fires in phase 2 or 3, and this is phase 1.")
    if phase != 1 and rule == "pulse_torpedo":
        raise Refusal(f"{mount.tag} is a pulse torpedo, which fires only in phase 1, and this is phase {phase}.")


@dataclass(frozen=True)
class Bearing:
    """One ship's view of another, from the referee's map or as the players have read it from theirs."""

    campaign: Campaign
    fasa_ship: FasaShip
    target: Ship
    distance: int
    arc: str
    quadrants: tuple[str, ...] = ()
    """Those that hold the target. Players at a table give the one that matters as the `arc`."""
    penalty: int = 0
    moment: Phases | None = None
    """For a shot that is foreseen, its phase."""

    @property
    def phases(self) -> Phases:
        return self.moment or self.campaign.get(Phases, self.target.battle or 0)

    def need(self, mount: Mount) -> int:
        """The highest roll that hits. Whatever it refuses, anyone at the table could see."""
        require_phase(self.campaign, self.phases.phase, self.fasa_ship, mount)
        self.require_arc(mount)
        need = self._on_the_chart(mount)
        if mount.table and not charts_of(self.campaign).plasma_damage(mount.table, self.distance):
            raise Refusal(f"{mount.tag} does no damage at range {self.distance}, on the plasma table {mount.table}.")
        return need

    def shot(self, power: Power, mount: Mount) -> tuple[Power, FasaShot]:
        """What anyone can see is checked first, and the charge last. Nothing is changed or rolled."""
        need = self.need(mount)
        if power.charge(mount.tag) is None and not self.fasa_ship.works(mount):
            raise SealedRefusal(f"{mount.tag} is {self.fasa_ship.state_of(mount)}.")
        power, charge = discharge(self.campaign.options, power, mount, self.phases)
        return power, self._charged_shot(mount, charge, need)

    def solve(self, mount: Mount, charge: Charge) -> FasaShot:
        """The shot that this charge would make."""
        return self._charged_shot(mount, charge, self.need(mount))

    def _charged_shot(self, mount: Mount, charge: Charge, need: int) -> FasaShot:
        self._require_of_charge(mount, charge)
        points = damage_of(self.campaign, self.fasa_ship, mount, charge, self.distance)
        return FasaShot(mount, need, points, effect_of(self.campaign, mount, charge))

    def require_arc(self, mount: Mount) -> None:
        if bears(self.campaign.options, mount, self.arc, self.quadrants or (self.arc,)):
            return
        where = f"and {self.target.name} is in {shown(self.arc)}"
        if mount.quadrant and keeps_to_a_quadrant(self.campaign.options, mount):
            centre = "on the diagonal" if mount.quadrant in DIAGONALS else "in arc"
            raise Refusal(
                f"{mount.tag} is heavy: it fires only into the 90 degrees {centre} {shown(mount.quadrant)}, "
                f"{where}. If it lies within them, give `arc:{shown(mount.quadrant)}`."
            )
        raise Refusal(f"{mount.tag} bears {shown(mount.arcs)}, {where}.")

    def _on_the_chart(self, mount: Mount) -> int:
        chart = charts_of(self.campaign).firing_chart(mount.chart)
        edt = rule_for(self.campaign.options, mount) == "edt"
        reach = min(len(chart), EDT_RANGE) if edt else len(chart)
        if self.distance > reach:
            raise Refusal(f"{mount.tag} reaches {reach} hexes on chart {mount.chart}, not {self.distance}.")
        bonus = EDT_BONUS * edt + has_perk(self.campaign, self.fasa_ship, "gunnery") - self.penalty
        penalty = self._cloak_penalty()
        if (need := chart[self.distance - 1] + bonus - penalty) < 1:
            cloak = f", less {penalty} for the cloak" * bool(penalty)
            raise Refusal(f"{mount.tag} cannot hit at range {self.distance}: it has {need + penalty}{cloak}.")
        return min(need, FACES)

    def _cloak_penalty(self) -> int:
        if not self.campaign.get(FasaShip, self.target.id).cloaked:
            return 0
        lock = self.fasa_ship.lock
        if lock is None or (lock.target, lock.tick) != (self.target.id, self.phases.tick):
            raise Refusal(f"{self.target.name} is cloaked. Find it in this phase with `/fasa detect`.")
        return CLOAKED_MOVING if lock.moving else CLOAKED_STILL

    def _require_of_charge(self, mount: Mount, charge: Charge) -> None:
        rule, name = rule_for(self.campaign.options, mount), self.target.name
        if rule == "heavy_phaser" and charge.mode != "normal" and self.arc != charge.mode:
            raise SealedRefusal(f"{mount.tag} is declared for arc {charge.mode}, and {name} is in {shown(self.arc)}.")
        if rule == "epb" and self.distance > (reach := EPB_HEXES_A_POWER * charge.shot):
            raise SealedRefusal(f"With {charge.shot} power, {mount.tag} reaches {reach} hexes, not {self.distance}.")
