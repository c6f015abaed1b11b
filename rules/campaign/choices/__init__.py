"""What a player may do with their week, as data for the console."""
