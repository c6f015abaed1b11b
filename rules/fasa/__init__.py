"""FASA's starship combat with its house rules, refereed on a hex map or fought at a table."""
