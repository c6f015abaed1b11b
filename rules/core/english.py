"""Small pieces of English."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` items, the rest are only counted."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def or_more(need: int) -> str:
    """A score to reach on a d6: `4+`, but `6`."""
    return f"{need}+" if need < 6 else str(need)


def or_less(need: int) -> str:
    """A score to stay within: `1-4`, but `1`."""
    return f"1-{need}" if need > 1 else str(need)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
