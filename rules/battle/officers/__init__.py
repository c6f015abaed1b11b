"""What officers do in a battle of any game."""
