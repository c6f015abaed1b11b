"""Pictures for a phone's screen, drawn with Pillow. Nothing here knows Discord."""
