"""Weapon fire."""
