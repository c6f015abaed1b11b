"""Sharing out power by tap: whole allocations, and changes to one share that take what they need from the others."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.battle.tabletop_choices import Offer, TabletopQuestion, passes, with_items
from rules.core.choices import Choice
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.choices.fire import ARC_NAMES, shield_label
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import has_kinshaya_shields
from rules.fasa.phases import Phases
from rules.fasa.power import allocation
from rules.fasa.power.commands import Allocate
from rules.fasa.power.state import Allocation, Arming, Power
from rules.fasa.shields import primary_and_flanks, primary_of, shown
from rules.fasa.ship import FasaShip, Six, six, with_side


class PowerChoices:
    def __init__(self, view: View, ship: Ship) -> None:
        self._ship, self._options = ship, view.options
        self._fasa_ship, self._power = view.get(FasaShip, ship.id), view.get(Power, ship.id)
        self._design = self._fasa_ship.design
        self._records = view.options, self._fasa_ship, self._power, view.get(Phases, ship.battle or 0)
        self._budget = allocation.available(self._fasa_ship, self._power)
        self._plan = allocation.trimmed(allocation.wanted(*self._records), self._budget)

    def all(self) -> Iterator[Offer]:
        yield Choice("No change", Allocate(ship=f"#{self._ship.id}"), self._shares(self._plan))
        yield from self._presets()
        shields = self._globe_shields if has_kinshaya_shields(self._options, self._design) else self._shields
        spent = self._plan.shares
        yield from with_items(
            TabletopQuestion(
                "Tune movement", self._movement, f"now {spent['movement']} power", question="How much power"
            ),
            TabletopQuestion("Tune shields", shields, f"now {shown(self._plan.shields)}", question="Which"),
            TabletopQuestion("Tune weapons", self._weapons, f"now {spent['weapons']} power", question="Which"),
        )

    def _shares(self, plan: Allocation) -> str:
        return f"{allocation.shares_shown(plan)}; {self._budget - plan.cost} spare"

    def _fitted(self, plan: Allocation, budget: int) -> Allocation:
        options, fasa_ship, power, phases = self._records
        return allocation.trimmed(allocation.workable(options, fasa_ship, power, plan, phases), budget)

    def _offer(self, label: str, plan: Allocation, effect: str = "") -> Iterator[Choice]:
        """A weapon that is locked or still charged costs nothing, and keeps its place in the standing allocation."""
        if has_kinshaya_shields(self._options, self._design) and not passes(
            partial(primary_of, self._ship, self._fasa_ship, plan.shields)
        ):
            return
        resting = (
            arming.replace(power=min(arming.power, self._fasa_ship.most_power(mount)))
            for arming in self._power.standing.weapons
            if allocation.why_idle(*self._records, mount := self._design.mount(arming.tag)) in ("locked", "charged")
            and arming.mode in allocation.modes_of(self._options, mount)
        )
        command = Allocate(
            ship=f"#{self._ship.id}",
            movement=plan.movement,
            shields=shown(plan.shields),
            weapons=", ".join(f"{each.tag} {each.power} {each.mode}" for each in (*plan.weapons, *resting)) or "none",
            cloak=bool(plan.cloak),
        )
        yield Choice(label, command, " · ".join(filter(None, (effect, self._shares(plan)))), plan == self._plan)

    def _moving(self, plan: Allocation, power: int) -> Allocation:
        return self._fitted(plan.replace(movement=0), self._budget - power).replace(movement=power)

    def _presets(self) -> Iterator[Choice]:
        options, fasa_ship, budget = self._options, self._fasa_ship, self._budget
        usual, step = allocation.usual_plan(options, fasa_ship, budget), self._design.movement_ratio[0]
        mounts = sorted(self._design.mounts, key=lambda mount: (mount.module == "edt", "f" not in mount.arcs))
        every = tuple(
            Arming(tag=mount.tag, power=fasa_ship.most_power(mount), mode=allocation.modes_of(options, mount)[0])
            for mount in mounts
        )
        screened = allocation.usual_shields(options, fasa_ship, budget).replace(weapons=usual.weapons, movement=budget)
        yield from self._offer("Balanced", self._fitted(usual, budget))
        yield from self._offer("Weapons first", self._fitted(usual.replace(weapons=every, movement=budget), budget))
        yield from self._offer("Shields first", self._fitted(screened, budget))
        if fasa_ship.can_manoeuvre:
            yield from self._offer("Speed first", self._moving(usual, budget * 2 // 3 // step * step))
        if self._plan.cloak:
            yield from self._offer("Decloak", self._fitted(usual, budget))
        elif 0 < (cost := self._design.cloak) <= budget:
            unarmed = self._fitted(self._plan.replace(weapons=(), movement=budget), budget - cost)
            yield from self._offer("Cloak", unarmed.replace(cloak=cost))

    def _movement(self) -> Iterator[Choice]:
        most = self._budget if self._fasa_ship.can_manoeuvre else 0
        for power in range(0, most + 1, self._design.movement_ratio[0]):
            moves = "/".join(map(str, self._design.movement_by_phase(power)))
            yield from self._offer(f"{power} power", self._moving(self._plan, power), f"moves {moves}")

    def _shielded(self, label: str, shields: Six, primary: int | None = None, effect: str = "") -> Iterator[Choice]:
        plan = self._fitted(self._plan.replace(shields=shields, primary=primary), self._budget)
        return self._offer(label, plan, effect) if plan.shields == shields else iter(())

    def _shields(self) -> Iterator[TabletopQuestion]:
        def levels(side: int | None) -> Iterator[Choice]:
            for power in range(self._design.most_shield_power + 1):
                shields = with_side(self._plan.shields, side, power) if side else six(power)
                points = f"{self._design.shield_points(power)} points"
                yield from self._shielded(f"{power} power", allocation.working(self._fasa_ship, shields), None, points)

        if sides := list(filter(self._fasa_ship.can_raise, SIDES)):
            yield TabletopQuestion("All sides", partial(levels, None), question="Power for each")
        for side in sides:
            now = f"now {self._plan.shields[side - 1]}"
            yield TabletopQuestion(shield_label(side), partial(levels, side), now, question="How much power")

    def _globe_shields(self) -> Iterator[Offer]:
        primary, levels = self._plan.primary or 2, range(1, self._design.most_shield_power + 1)
        flank, middle = self._plan.shields[flanks(primary)[0] - 1], self._plan.shields[primary - 1]

        def three(label: str, side: int, each: int, centre: int) -> Iterator[Choice]:
            each = max(1, each) * all(map(self._fasa_ship.can_raise, flanks(side)))
            return self._shielded(label, primary_and_flanks(side, each, max(1, centre)), side)

        for side in filter(self._fasa_ship.can_raise, SIDES):
            yield from three(f"Primary on {shield_label(side).lower()}", side, flank, middle)
        yield from with_items(
            TabletopQuestion(
                "Power of the primary", lambda: (c for n in levels for c in three(f"{n} power", primary, flank, n))
            ),
            TabletopQuestion(
                "Power of each flank", lambda: (c for n in levels for c in three(f"{n} power", primary, n, middle))
            ),
        )
        yield from self._shielded("No shields", six(0))

    def _weapons(self) -> Iterator[TabletopQuestion]:
        fit = (mount for mount in self._design.mounts if not allocation.why_idle(*self._records, mount))
        for bank, mounts in grouped(fit, lambda mount: mount.bank).items():
            now = sum(each.cost for each in self._plan.weapons if self._design.mount(each.tag).bank == bank)
            detail = f"now {now} power: {mounts[0].name}, {'/'.join(mounts[0].arcs)}"
            if next(self._settings(mounts), None):
                yield TabletopQuestion(bank, partial(self._settings, mounts), detail, question="Power for each")

    def _settings(self, mounts: Sequence[Mount]) -> Iterator[Choice]:
        """The weapons that are tuned go first, so that others give way to them."""
        others = tuple(each for each in self._plan.weapons if self._design.mount(each.tag) not in mounts)
        yield from self._offer("Off", self._plan.replace(weapons=others))
        strongest = max(mounts, key=self._fasa_ship.most_power)
        least = allocation.least_power(self._options, self._fasa_ship, strongest)
        for mode in allocation.modes_of(self._options, strongest):
            for power in range(self._fasa_ship.most_power(strongest), least - 1, -1):
                armed = tuple(Arming(tag=mount.tag, power=power, mode=mode) for mount in mounts)
                plan = self._fitted(self._plan.replace(weapons=armed + others), self._budget)
                if len(plan.weapons) >= len(armed):
                    setting = f", {ARC_NAMES.get(mode, mode).lower()}" * (mode != "normal")
                    yield from self._offer(f"{power} power{setting}", plan)
