"""The wording of the Sa'Vasku's events."""
