"""The legal changes to a ship's order, and what may be reported from a table, as menus."""
