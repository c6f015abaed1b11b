"""Moving a ship, and what it can meet on the way."""
