"""The real bot on a simulated Discord, for `wardroom demo`, `wardroom play` and the tests."""
