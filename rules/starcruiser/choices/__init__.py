"""The legal changes to a ship's order, as menus."""
