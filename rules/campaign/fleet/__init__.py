"""A side's designs, ships and crews between battles."""
