"""Bringing stored data up to the present format."""
