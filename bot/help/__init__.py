"""`/help` and `/rule`, which answer from the manual."""
