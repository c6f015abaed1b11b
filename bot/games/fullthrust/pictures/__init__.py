"""Full Thrust's ship sheets and cards, drawn."""
