"""An officer's character and deeds, summed up as plain text."""

from rules.core.english import count, listed
from rules.officers.cultures import Character
from rules.officers.events import MedalWon
from rules.officers.medals import DeedCounts


def character_text(character: Character) -> str:
    traits = listed(character.traits)
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in (traits, character.background) if part)


def trait_aside(trait: str) -> str:
    """To follow an officer's name."""
    return f", {trait} as ever," if trait else ""


def deeds_text(deeds: DeedCounts) -> str:
    done = (
        deeds.battles and f"came through {count(deeds.battles, 'battle')}",
        deeds.kills and f"destroyed {count(deeds.kills, 'ship')}",
        deeds.captures and f"talked {count(deeds.captures, 'ship')} into surrender",
        deeds.lives and f"saved {deeds.lives} {'life' if deeds.lives == 1 else 'lives'}",
        deeds.missions and f"succeeded in {count(deeds.missions, 'mission')}",
    )
    told = [part for part in done if part]
    return f"They {listed(told)}." if told else ""


def obituary(character: Character, deeds: DeedCounts) -> str:
    medals = listed(f"the {medal.name}" for medal in deeds.medals)
    return " ".join(filter(None, (character_text(character), deeds_text(deeds), medals and f"They held {medals}.")))


def medal_text(event: MedalWon) -> str:
    winners = listed((officer.name for officer in event.officers), most=3)
    return f"{winners} {'win' if event.officers[1:] else 'wins'} the {event.medal}."
