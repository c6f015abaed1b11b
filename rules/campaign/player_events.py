"""Who takes and leaves sides, and who umpires."""

from typing import Literal

from pydantic import AwareDatetime

from rules.core.events import Event


class SideFounded(Event):
    kind: Literal["side-founded"] = "side-founded"
    by: str
    side: str
    culture: str


class PlayerJoined(Event):
    kind: Literal["player-joined"] = "player-joined"
    player: str
    side: str
    culture: str
    ships: int
    mentions: tuple[int, ...]


class PlayerLeft(Event):
    kind: Literal["player-left"] = "player-left"
    player: str
    side: str
    removed: bool


class PlayerAway(Event):
    kind: Literal["player-away"] = "player-away"
    player: str
    until: AwareDatetime
    stand_in: str | None
    """None is the computer."""


class PlayerBack(Event):
    kind: Literal["player-back"] = "player-back"
    player: str


class PlayerReplaced(Event):
    kind: Literal["player-replaced"] = "player-replaced"
    player: str
    by: str
    side: str
    mentions: tuple[int, ...]


class UmpireAppointed(Event):
    kind: Literal["umpire-appointed"] = "umpire-appointed"
    by: str
    member: str
    dismissed: bool


class JoinRequested(Event):
    kind: Literal["join-requested"] = "join-requested"
    player: str
    side: str
    coming_from: str | None
