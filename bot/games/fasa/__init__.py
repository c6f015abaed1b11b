"""FASA's commands, messages and ship sheet."""
