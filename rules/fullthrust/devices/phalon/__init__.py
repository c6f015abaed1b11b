"""The orders for Phalon systems."""
