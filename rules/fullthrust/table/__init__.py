"""Where ships are, how they move, and what their surroundings do to them."""
