"""The answer to a command that cannot be carried out."""


class Refusal(Exception):
    """Names the cause and what would work. Nothing has been changed or rolled.

    The text is plain, except that `backticks` mark something to type.
    """
