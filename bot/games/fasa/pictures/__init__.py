"""FASA's ship sheets, drawn."""
