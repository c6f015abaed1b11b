"""Treaties, gifts and letters between sides."""
