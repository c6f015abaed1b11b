"""The turn sequence and its phases."""
