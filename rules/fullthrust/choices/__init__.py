"""The legal changes to a ship's order, as menus. Each menu has a module here."""
