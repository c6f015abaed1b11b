"""Fleet orders and the week's moves."""
