"""The slash commands that only Full Thrust has."""
