"""An officer, with the posts, fields and ranks that one can have."""

from enum import StrEnum
from typing import ClassVar, Literal

from pydantic import Field

from rules.core.model import Frozen, Record
from rules.core.state import Campaign, MutableCampaign
from rules.officers.deeds import Deed, Mark, mark_of

POINTS_PER_LEVEL = 10
EARLIER_SEASON = 0
"""The week of a line of service from before this season."""


class BridgePost(StrEnum):
    CAPTAIN = "captain"
    FIRST_OFFICER = "first-officer"
    SCIENCE = "science"
    TACTICAL = "tactical"
    NAVIGATOR = "navigator"
    ENGINEER = "engineer"
    DOCTOR = "doctor"
    COUNSELOR = "counselor"


FIELDS = (
    BridgePost.COUNSELOR,
    BridgePost.TACTICAL,
    BridgePost.NAVIGATOR,
    BridgePost.ENGINEER,
    BridgePost.DOCTOR,
    BridgePost.SCIENCE,
)
"""The posts that are also fields of skill, in the order in which a d6 gives them."""
_SENIORITY = (*BridgePost, None)


class Rank(StrEnum):
    ENSIGN = "ensign"
    LIEUTENANT = "lieutenant"
    LIEUTENANT_COMMANDER = "lieutenant-commander"
    COMMANDER = "commander"
    CAPTAIN = "captain"
    ADMIRAL = "admiral"

    @property
    def grade(self) -> int:
        return _GRADES[self]

    def moved(self, steps: int) -> "Rank":
        return list(Rank)[self.grade + steps]


_GRADES = {rank: grade for grade, rank in enumerate(Rank)}


class Health(StrEnum):
    FIT = "fit"
    INJURED = "injured"
    SICKBAY = "sickbay"
    DEAD = "dead"


class ServiceLine(Frozen):
    week: int
    deed: Deed

    @property
    def mark(self) -> Mark | None:
        return mark_of(self.deed)


class ShoreTraining(Frozen):
    """A week's training ashore, and the place to go back to."""

    ship: int | None
    posts: tuple[BridgePost, ...]


class Officer(Record):
    kind: Literal["officer"] = "officer"
    may_be_unseen: ClassVar[bool] = True
    growing: ClassVar[tuple[str, ...]] = ("service",)
    name: str
    side: int
    rank: Rank
    fields: tuple[BridgePost, ...] = Field(min_length=1)
    points: int = Field(0, ge=0)
    levels_rolled: int = 0
    """The highest level whose promotion die has been rolled."""
    health: Health = Health.FIT
    sickbay_since: int | None = None
    ship: int | None = None
    posts: tuple[BridgePost, ...] = ()
    """Aboard with none is a passenger. A First Officer in temporary command has two."""
    came_with: int | None = None
    starting_points: tuple[tuple[int, int], ...] = ()
    """Each ship whose starting points they were given, and how many."""
    moved_week: int | None = None
    leave: ShoreTraining | None = None
    captive_until: int | None = None
    """The week at whose end a prisoner goes free."""
    retired: bool = False
    offered_admiral: bool = False
    refusals: int = 0
    battle: int | None = None
    actions: int = 0
    allowance: int = 0
    """The actions that this battle began with."""
    awarded: int = 0
    """Points from the umpire in this battle."""
    service: tuple[ServiceLine, ...] = ()

    @property
    def name_key(self) -> str:
        return self.name.casefold()

    @property
    def first_name_key(self) -> str:
        return self.name_key.split()[0]

    @property
    def level(self) -> int:
        return self.points // POINTS_PER_LEVEL

    @property
    def post(self) -> BridgePost | None:
        return self.posts[0] if self.posts else None

    @property
    def serving(self) -> bool:
        return self.health is not Health.DEAD and not self.retired and self.captive_until is None

    @property
    def on_duty(self) -> bool:
        """The injured stay at their posts; those in sickbay do not."""
        return self.serving and self.health is not Health.SICKBAY

    @property
    def hurt(self) -> bool:
        return self.health in (Health.INJURED, Health.SICKBAY)

    @property
    def is_captain(self) -> bool:
        """A Captain or Admiral, as against a Commander in temporary command."""
        return self.rank.grade >= Rank.CAPTAIN.grade


def aboard(campaign: Campaign, ship: int) -> list[Officer]:
    """In the order of the posts, passengers last."""
    return sorted(campaign.where(Officer, "ship", ship), key=lambda officer: _SENIORITY.index(officer.post))


def at_post(campaign: Campaign, ship: int, post: BridgePost) -> Officer | None:
    return next((officer for officer in aboard(campaign, ship) if post in officer.posts), None)


def reserve(campaign: Campaign, side: int) -> list[Officer]:
    """Those ashore who could be given a post."""
    return [o for o in campaign.where(Officer, "ship", None) if o.side == side and o.serving and not o.leave]


def note(campaign: MutableCampaign, officer: Officer, deed: Deed, **changes: object) -> Officer:
    """Change an officer, with a line in their service record to say why."""
    service = (*campaign.get(Officer, officer.id).service, ServiceLine(week=campaign.week, deed=deed))
    return campaign.update(officer, service=service, **changes)


def standing_record(officer: Officer) -> list[ServiceLine]:
    """The service record, less any death that an umpire has corrected."""
    deaths = [n for n, line in enumerate(officer.service) if line.mark == "death"]
    corrected = deaths[:-1] if officer.health is Health.DEAD else deaths
    return [line for n, line in enumerate(officer.service) if n not in corrected]


def put_ashore(campaign: MutableCampaign, officer: Officer) -> Officer:
    """Off the ship and out of any battle. Ashore, the injured are always in sickbay."""
    officer = campaign.update(officer, ship=None, posts=(), battle=None, actions=0, allowance=0, awarded=0)
    return to_sickbay(campaign, officer) if officer.health is Health.INJURED else officer


def to_sickbay(campaign: MutableCampaign, officer: Officer) -> Officer:
    return campaign.update(officer, health=Health.SICKBAY, sickbay_since=campaign.week)
