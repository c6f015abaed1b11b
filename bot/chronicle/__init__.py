"""A campaign's whole story as one HTML file, holding only what its reader may see."""
