"""Threshold cards and event cards. They know symbols, and no ship."""
