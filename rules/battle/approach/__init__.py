"""Before the shooting: deployment, and the turns that are flown with nothing to decide."""
