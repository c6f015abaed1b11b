"""What the bot shows for each game."""
