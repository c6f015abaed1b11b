"""All that flies or drifts and is not a ship: fighters, missiles, salvoes, mines and blasts."""
