"""The turn sequence."""
