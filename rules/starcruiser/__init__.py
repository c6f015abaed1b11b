"""Star Cruiser: crew quality, contact networks, and Kafers who wake up under fire."""
