"""The console's screens, a module for each topic."""
