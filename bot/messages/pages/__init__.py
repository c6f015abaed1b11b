"""The pages that a player asks to look at."""
