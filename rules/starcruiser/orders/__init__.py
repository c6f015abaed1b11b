"""A ship's orders and their notation."""
