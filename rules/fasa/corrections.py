"""What `/umpire set` can change in a FASA ship."""

import re

from rules.battle.battle import battle_of
from rules.battle.maps.hexes import COURSES, shown
from rules.battle.setup import FARTHEST
from rules.battle.unseen_repairs import after_correction
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.names import choose, fold, keyword, quoted, whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.crew_efficiency import PERKS
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.ship import FasaShip, six

_RATINGS = {"efficiency": "efficiency", "starting-efficiency": "start", "captain": "captain", "tactical": "tactical"}
FIELDS = ("damage", "warp", "impulse", "armour", "mended", "casualties", "perks", *_RATINGS, "hex", "course")


def correct(draft: Draft, ship: Ship, field: str, typed: str) -> str:
    if field in ("hex", "course"):
        return _correct_position(draft, ship, field, typed)
    fasa_ship = draft.get(FasaShip, ship.id)
    design = fasa_ship.design
    if field == "damage":
        damage = whole_number(typed, field, 0, design.superstructure - 1)
        unseen = after_correction(draft, fasa_ship.unseen, ship, fasa_ship.damage - damage)
        return draft.update(fasa_ship, damage=damage, unseen=unseen).condition
    if field in ("warp", "impulse"):
        whole = getattr(design, field)
        lost = {f"{field}_lost": whole - whole_number(typed, field, 0, whole)}
        return draft.update(fasa_ship, **lost).shown_to(None).condition
    if field == "armour":
        points = [whole_number(part, field, 0, design.armour) for part in re.split(r"[\s,/]+", typed.strip())]
        if len(points) not in (1, 6):
            raise Refusal(f"Armour is one number, or one for each of sides 1 to 6, not {quoted(typed)}.")
        armour = draft.update(fasa_ship, armour=tuple(points) if points[1:] else six(points[0])).armour
        return f"armour {' '.join(map(str, armour))}"
    if field == "mended":
        return _make_undamaged(draft, fasa_ship, typed)
    return _correct_crew(draft, fasa_ship, field, typed)


def _correct_position(draft: Draft, ship: Ship, field: str, typed: str) -> str:
    """The correction is public, so a cloaked ship's place cannot be given in one."""
    position = draft.find(FasaPosition, ship.id)
    if position is None:
        raise Refusal(f"The bot keeps `{field}` only in a refereed battle, and {ship.name} is not in one.")
    if position.hidden:
        raise Refusal(f"{ship.name} is cloaked, and a correction would show where it is.")
    if not battle_of(draft, ship).joined:
        raise Refusal("Before the first turn, use `/umpire battle place`.")
    if field == "course":
        return f"course {draft.update(position, course=int(keyword(typed, map(str, COURSES), 'hexside'))).course}"
    if len(words := re.split(r"[\s,]+", typed.strip(" ()"))) != 2:
        raise Refusal(f"A hex is two numbers, such as `4, -2`, not {quoted(typed)}.")
    at = tuple(whole_number(word, field, -FARTHEST, FARTHEST) for word in words)
    return f"hex {shown(draft.update(position, at=at, trail=(), came_from=None).at)}"


def _make_undamaged(draft: Draft, fasa_ship: FasaShip, typed: str) -> str:
    """As good as new."""
    harmed = [*dict(fasa_ship.weapons), *(track.system for track in fasa_ship.tracks), *fasa_ship.grids_out]
    harmed += ["pods"] * fasa_ship.pods_gone
    system = keyword(typed, harmed, "damaged weapon, generator, grid or sensors")
    draft.update(
        fasa_ship,
        weapons=tuple(weapon for weapon in fasa_ship.weapons if weapon[0] != system),
        tracks=tuple(track for track in fasa_ship.tracks if track.system != system),
        grids_out=tuple(grid for grid in fasa_ship.grids_out if grid != system),
        pods_gone=fasa_ship.pods_gone and system != "pods",
    )
    return f"{system} is undamaged"


def _correct_crew(draft: Draft, fasa_ship: FasaShip, field: str, typed: str) -> str:
    if field == "perks":
        words = [] if fold(typed) == "none" else typed.split(",")
        perks = tuple(dict.fromkeys(choose(word, {perk: perk for perk in PERKS}, "perk") for word in words))
        draft.update(fasa_ship, crew=fasa_ship.crew.replace(perks=perks, suspended=()))
        return f"perks: {listed(perks) or 'none'}"
    least, most = (0, 99) if field == "casualties" else (1, 100)
    value = whole_number(typed.rstrip("% "), field, least, most)
    changes = {_RATINGS.get(field, field): value}
    if field == "starting-efficiency":  # what the crew has gained since stays gained
        changes["efficiency"] = max(1, min(100, fasa_ship.crew.efficiency + value - fasa_ship.crew.start))
    draft.update(fasa_ship, crew=fasa_ship.crew.replace(**changes))
    return f"{field} {value}%"
