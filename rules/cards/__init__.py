"""Threshold and event cards."""
