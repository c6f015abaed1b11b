"""Systems that change the shots fired at a ship. A new one is a module here or in a subfolder."""
