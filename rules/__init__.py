"""The game itself: pure and deterministic. Only `rules.api` is offered to other programs."""
