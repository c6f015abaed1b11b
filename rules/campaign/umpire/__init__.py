"""The umpire's commands."""
