"""What battles have in common, whatever the game: the agenda, decisions and the spoils."""
