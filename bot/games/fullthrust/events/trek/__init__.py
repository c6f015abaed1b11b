"""The wording of the Star Trek set's events."""
