"""A battle's maps as data, and the geometry of hexes."""
