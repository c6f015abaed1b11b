"""The orders for Project Continuum's defences."""
