"""The weapons that fire at a ship. A new one is a module here or in a subfolder, named by a row of data."""
