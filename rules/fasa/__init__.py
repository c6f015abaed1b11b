"""FASA's starship combat, with its house rules, for table battles. The players keep the map."""
