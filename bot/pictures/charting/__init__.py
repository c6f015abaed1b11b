"""The parts of the battle map. `bot.pictures.battle_map` is the way in."""
