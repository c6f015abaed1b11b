"""Full Thrust: its ships and their damage, and where officers and threshold cards meet them."""
