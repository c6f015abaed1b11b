"""What reports know of any game's map."""

from rules.battle.events import MapShown
from rules.battle.maps.hex_map_view import HexMapEvent

MapEvent = MapShown | HexMapEvent
"""Any event that shows a battle's map, as its `chart`."""
