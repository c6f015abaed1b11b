"""Power allocation."""
