"""A season on a star map: sealed moves, battles that open by themselves, planets that pay, and an ending."""
