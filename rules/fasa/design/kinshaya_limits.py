"""The limits within which the Kinshaya build."""

from collections import Counter
from collections.abc import Iterator

from rules.fasa.arcs import DIAGONALS, shown
from rules.fasa.design.design import FasaDesign

ARMOUR = 3
ENGINES = 2
BEST_SHIELD_RATIO = 2
YIELDS = (2, 4, 6, 8, 10)
EPB_CHARTS = ("W", "X", "Y")
AGILE_CHARTS = "ABCD"
TUBES_A_DIAGONAL = 2


def faults(design: FasaDesign, engines: int) -> Iterator[str]:
    """Each finishes the sentence "A Kinshaya scout …"."""
    if design.shield_ratio > BEST_SHIELD_RATIO:
        yield f"has shields of 1/1 or 1/2, not 1/{design.shield_ratio}"
    if design.armour != ARMOUR:
        yield f"has {ARMOUR} armour a side, not {design.armour}"
    if engines != ENGINES:
        yield f"has {ENGINES} engines, not {engines}"
    small = design.globe in ("scout", "destroyer")
    if any((chart in AGILE_CHARTS) != small for chart in design.stress.replace("/", "")):
        yield f"has stress charts {'from A to D' if small else 'above D'}, not {design.stress}"
    yield from _faults_of_weapons(design)
    yield from _faults_of_layout(design, banks=1 if small else 2)


def _faults_of_weapons(design: FasaDesign) -> Iterator[str]:
    for mount in design.mounts:
        if mount.module not in ("epb", "edt"):
            yield f"carries only the modules epb and edt, and {mount.bank} is neither"
        elif mount.arcs not in DIAGONALS:
            yield f"mounts its weapons f/p, f/s, a/p or a/s, and {mount.bank} is {shown(mount.arcs)}"
        elif mount.module == "epb" and (mount.damage not in YIELDS or mount.chart not in EPB_CHARTS):
            yield (
                f"has EPBs of damage 2, 4, 6, 8 or 10 on chart W, X or Y, "
                f"and {mount.bank} has {mount.damage} on {mount.chart}"
            )
        elif mount.module == "epb" and mount.tag == mount.bank:
            yield f"has its beams in banks, and {mount.bank} stands alone: give it `bank = 2`"


def _faults_of_layout(design: FasaDesign, banks: int) -> Iterator[str]:
    beams = Counter(arcs for arcs, _ in {(m.arcs, m.bank) for m in design.mounts if m.module == "epb"})
    tubes = Counter(mount.arcs for mount in design.mounts if mount.module == "edt")
    for arcs in DIAGONALS:
        if beams[arcs] < banks:
            yield f"has at least {banks} of its EPB banks at {shown(arcs)}, not {beams[arcs]}"
        if tubes[arcs] != TUBES_A_DIAGONAL:
            yield f"has 8 EDT tubes, {TUBES_A_DIAGONAL} at each diagonal, and this has {tubes[arcs]} at {shown(arcs)}"
