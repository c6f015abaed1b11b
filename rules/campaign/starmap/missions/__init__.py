"""Away missions."""
