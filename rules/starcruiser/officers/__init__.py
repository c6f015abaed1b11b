"""Officers aboard: their wounds, hails and actions."""
