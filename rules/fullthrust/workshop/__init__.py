"""Making a design by tap."""
