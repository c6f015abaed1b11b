"""Star Cruiser: crew quality, and Kafers who wake up under fire."""
