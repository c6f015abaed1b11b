"""Setting up by menus: a new campaign, a season of the umpire's own, and a first fleet."""
