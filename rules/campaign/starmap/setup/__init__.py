"""Reading or generating a star map, and placing the sides on it."""
