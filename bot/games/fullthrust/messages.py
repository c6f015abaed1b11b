"""The wording of Full Thrust's events is in `events`."""
