"""The Sa'Vasku's living ships: each turn's power, regrowth and drones."""
