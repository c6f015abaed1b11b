"""The console's menus in a refereed battle, and its words for an order."""
