"""A Kafer crew's roll, as a trial."""

from collections.abc import Iterator
from typing import Literal

from rules.core.dice.trial import Subject, Trial, TrialChoice, stand_in
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.kafers import STIMULI, KaferRoll, KafersRolled, is_kafer, roll_for
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.ship import StarCruiserShip

_LABELS = dict(zip(STIMULI, ("Fired on", "Contact fired on", "Detected"), strict=True))
_ANY_KAFER = StarCruiserDesign(
    name="Kafer crew", points=0, kafer=True, cq=WORST_CQ, ma=1, active=0, passive=0, signature=1, hull=1
)


class BareKaferRolled(Event):
    """For a crew of no ship in particular, so only the roll and the crew's quality mean anything."""

    kind: Literal["bare-kafer-rolled"] = "bare-kafer-rolled"
    sides: int
    roll: KaferRoll


def _sheet_of(view: View, subject: Ship | Design) -> StarCruiserShip:
    if isinstance(subject, Ship) and is_kafer(view, subject):
        return view.get(StarCruiserShip, subject.id)
    if isinstance(subject, StarCruiserDesign) and subject.kafer:
        return StarCruiserShip(id=0, design=subject, cq=subject.cq)
    raise Refusal(f"{subject.name} has no Kafer crew.")


class KaferTrial(Trial):
    """With no stimulus it is a quiet turn for a crew that has been roused."""

    kind: Literal["try-kafer"] = "try-kafer"
    cq: int | None = None
    stimulus: str | None = None

    @classmethod
    def choices(cls, view: View, ship: Ship) -> Iterator[TrialChoice]:
        if is_kafer(view, ship) and view.get(StarCruiserShip, ship.id).cq < BEST_CQ:
            yield from (TrialChoice(_LABELS[each], cls(ship=f"#{ship.id}", stimulus=each)) for each in STIMULI)

    def die_sides(self, view: View) -> int:
        return view.options.of(StarCruiserOptions).kafer_die

    def run(self, view: View, scratch: Draft, subject: Subject) -> Iterator[TrialChoice]:
        stimulus = keyword(self.stimulus, STIMULI, "stimulus") if self.stimulus else None
        if subject is None and self.cq is None:
            raise Refusal("Give the crew's quality: `/kafer roll cq:-3 stimulus:fired-on`.")
        sheet = _sheet_of(view, subject or _ANY_KAFER)
        cq = sheet.cq if self.cq is None else self.cq
        if cq == BEST_CQ:
            raise Refusal(f"CQ +{BEST_CQ} is the best there is, so that crew rolls no more.")
        if not WORST_CQ <= cq < BEST_CQ:
            raise Refusal(f"`cq` is {WORST_CQ} to +{BEST_CQ - 1}, not {cq}.")
        ship = stand_in(scratch, subject or _ANY_KAFER)
        scratch.put(sheet.replace(id=ship.id, cq=cq))
        roll, sides = roll_for(scratch, ship, stimulus), self.die_sides(view)
        scratch.emit(KafersRolled(sides=sides, rolls=(roll,)) if subject else BareKaferRolled(sides=sides, roll=roll))
        if roll.now.cq < BEST_CQ:
            onward = self.replace(cq=roll.now.cq, stimulus=stimulus)
            yield TrialChoice("Roll again", onward)
            others = (each for each in STIMULI if each != (stimulus or "detected"))
            yield from (TrialChoice(_LABELS[each], onward.replace(stimulus=each)) for each in others)
