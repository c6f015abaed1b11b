"""The weapons of the Star Trek set."""
