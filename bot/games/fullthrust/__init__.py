"""Full Thrust's commands, messages and ship sheet."""
