"""Orders for fighters, besides their missions."""
