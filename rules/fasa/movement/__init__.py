"""The hex map: where ships are, what they see, and how they move."""
