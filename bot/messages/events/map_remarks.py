"""What the text beside a battle's map says of each ship's situation, and of the ships that it does not show."""

from collections.abc import Iterable, Iterator

from rules.battle.maps.map_view import MapView, ShipRemark

_REMARKS = {
    "cloaked": "cloaked",
    "in-orbit": "in orbit round {}",
    "landed": "on {}",
    "towed": "towed by {}",
    "jumping": "making a jump",
    "vector": "vector, facing {}",
    "rolled": "rolled: port and starboard arcs are swapped",
}
_ABSENCES = {
    "cloaked": "is cloaked",
    "arriving": "has yet to arrive",
    "off-the-table": "is off the table until the end of turn {}",
}


def remarks_shown(remarks: Iterable[ShipRemark]) -> str:
    """Not yet escaped."""
    return ", ".join(map(_remark, remarks))


def _remark(remark: ShipRemark) -> str:
    if remark.what == "alert":
        return f"{remark.name.replace('-', ' ').title()} alert"
    return _REMARKS[remark.what].format(remark.name)


def absences_shown(map_view: MapView) -> Iterator[str]:
    """A line for each ship, not yet escaped."""
    return (f"{ship.name} {_ABSENCES[ship.why].format(ship.returns_on)}" for ship in map_view.absent)
