"""Bridge officers: what they can do, their careers and their wounds. They know a ship only by its id."""
