"""Designs that several tests build to."""

FURIOUS = """
name = "Furious"
edition = "fleet-book"
mass = 64
thrust = 4
hull = 19
armour = 3
systems = ["Beam-3", "2 Beam-2", "Beam-1", "pulse torpedo", "3 PDS", "2 firecon", "ADFC", "screen"]
"""

TWELVE_BOXES = """
name = "Twelve"
edition = "fleet-book"
mass = 40
thrust = 4
hull = 12
systems = ["Beam-2", "firecon"]
"""
"""Rows of 3/3/3/3. Its dice go B1, Firecon1, Drive, FTL, then bridge, life support and power core."""
