"""The words for the phase that a call for orders is about."""

PHASE_NAMES: dict[str, str] = {}
"""By the phase's id, for those whose id does not spell their name. Each game's wording adds its own."""


def phase_name(id: str, squadron: str = "") -> str:
    return PHASE_NAMES[id].format(squadron=squadron) if id in PHASE_NAMES else id.replace("-", " ")
