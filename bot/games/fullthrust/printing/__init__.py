"""Cards to print and cut out."""
