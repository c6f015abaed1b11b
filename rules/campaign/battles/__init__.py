"""Starting, running and ending battles."""
