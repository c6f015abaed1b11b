"""What every part of the game stands on: records, commands, events, dice and names."""
