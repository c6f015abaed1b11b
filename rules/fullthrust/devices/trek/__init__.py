"""The orders of the Star Trek set."""
