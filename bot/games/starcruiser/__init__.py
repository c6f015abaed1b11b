"""Star Cruiser's commands, messages and ship sheet."""
