"""Setting up by menus: the settings on offer, a season of the umpire's own, and buying a first fleet."""
