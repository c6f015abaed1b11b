"""The console: one private message, edited in place, in which a player does everything by tap."""
