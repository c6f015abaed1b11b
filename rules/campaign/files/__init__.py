"""Scenarios, loaded files, exports and imports."""
