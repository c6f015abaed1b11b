"""One season after another: what is carried over, and how the next begins."""
