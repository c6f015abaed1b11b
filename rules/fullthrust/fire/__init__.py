"""Choosing targets and rolling attacks."""
