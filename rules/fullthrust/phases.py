"""The ids of the phases that a call for orders can be for."""

WHOLE_TURN = "fire-and-movement"
FIRE = "fire"
MOVEMENT = "movement"
LATE_MOVES = "late-moves"
FIRES = (WHOLE_TURN, FIRE)
