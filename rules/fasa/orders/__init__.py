"""Reading, checking and previewing orders for the referee."""
