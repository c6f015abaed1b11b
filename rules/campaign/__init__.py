"""The campaign: its players, fleets and weeks, and the opening and closing of its battles."""
