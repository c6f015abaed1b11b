"""The names of Star Cruiser's phases."""

from bot.messages.phases import PHASE_NAMES

PHASE_NAMES.update(
    {
        "intruder-move": "the Intruder's move",
        "native-move": "the Native's move",
        "squadron-move": "the move of {squadron}",
    }
)
