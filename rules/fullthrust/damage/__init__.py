"""Damage, threshold checks and repairs."""
