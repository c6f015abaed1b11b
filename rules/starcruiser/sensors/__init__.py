"""Detection, and the networks and links between friends."""
