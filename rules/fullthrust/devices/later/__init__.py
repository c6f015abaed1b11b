"""The orders for Project Continuum's guns."""
