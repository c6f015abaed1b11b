"""Small maps that are cheap enough to redraw at every tap."""
