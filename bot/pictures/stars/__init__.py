"""The parts of the star map's picture."""
