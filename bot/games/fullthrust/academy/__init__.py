"""A guided first battle, which needs no campaign and stores nothing."""
