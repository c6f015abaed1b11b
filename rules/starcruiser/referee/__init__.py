"""The Star Cruiser referee: hidden movement on a hex map, one side or squadron at a time."""
