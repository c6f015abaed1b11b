"""Ship design."""
