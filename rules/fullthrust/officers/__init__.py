"""Officers' actions and hails."""
