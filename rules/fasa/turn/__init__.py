"""The sequence of a turn, at a table and under the referee."""
