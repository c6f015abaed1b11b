"""A battle, and finding the one that a command means."""

from typing import Literal

from pydantic import AwareDatetime

from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Event, Ref
from rules.core.model import Frozen, Record, Subkind
from rules.core.names import find, matching
from rules.core.refusal import Refusal
from rules.core.ships import Ship, own_ship
from rules.core.state import Campaign, View


class Commendation(Frozen):
    """Something that the umpire may think worth a point."""

    officer: Ref
    what: Subkind[Event]


Ending = Literal[
    "one-side-left",
    "no-side-left",
    "last-turn",
    "no-fire",
    "season-over",
    "objective-met",
    "lead-safe",
    "no-weapons",
    "objective-over",
]


class Verdict(Frozen):
    winner: int | None
    why: Ending
    turn: int
    scores: tuple[tuple[str, int], ...] = ()
    """Each side's name and the points that it destroyed, where those decide."""
    on_score: bool = False
    """Whether `scores` is the score. Formats 1 and 2 stored the cost of the ships destroyed."""
    by_fractions: bool = False
    objective: str = ""


class Battle(Record):
    kind: Literal["battle"] = "battle"
    name: str
    sides: tuple[int, ...]
    ships: tuple[int, ...]
    refereed: bool = False
    scramble: bool = False
    """Whether ships at White alert may try to get under way."""
    unattended: bool = False
    """It opened by itself between sides that nobody plays, so its turns do not wait for their deadlines."""
    turn: int = 1
    flown: tuple[int, ...] = ()
    """The turns that were flown at once, with no player called. They do not count towards the limit."""
    delegating: tuple[int, ...] = ()
    """The players who have agreed, in the turn `delegating_on`, to leave it to the captains."""
    delegating_on: int = 0
    absent: tuple[int, ...] = ()
    """Players who let a call go by, and for whom a teammate or the computer plays until they give orders again."""
    verdict: Verdict | None = None
    """How its referee has ended it. The campaign closes it before the command is over."""
    joined: bool = False
    """Whether anything has moved or been hit, which ends the time for preparations."""
    bloodied: bool = False
    hails: tuple[tuple[int, int, int], ...] = ()
    """Each surrender demanded: the side, the target and its filled rows."""
    deeds: tuple[Commendation, ...] = ()
    conceded: tuple[int, ...] = ()
    offering_draw: tuple[int, ...] = ()
    closes_at: AwareDatetime | None = None
    """Set once only one side is left, while its last opponents' return fire is awaited."""
    halted: bool = False
    """Its deadlines are held, after one failed."""
    closed_week: int | None = None
    winner: int | None = None
    losers: tuple[int, ...] = ()
    """In a draw, the sides that have no share in it."""

    @property
    def open(self) -> bool:
        return self.closed_week is None

    def turns_since(self, turn: int) -> int:
        """Up to the present one, and not counting those that were flown at once."""
        return self.turn - turn - sum(each > turn for each in self.flown)


def open_battles(campaign: Campaign) -> list[Battle]:
    return [battle for battle in campaign.all(Battle) if battle.open]


def ships_in(campaign: Campaign, battle: Battle) -> list[Ship]:
    return campaign.each(Ship, battle.ships)


def sides_fighting(campaign: Campaign, battle: Battle) -> list[int]:
    return list(dict.fromkeys(ship.side for ship in ships_in(campaign, battle) if ship.active))


def enemies_of(campaign: Campaign, ship: Ship) -> list[Ship]:
    """Those that can fire on it. Fire is simultaneous, so one that fell this turn still can."""
    if ship.battle is None:
        return []
    battle = campaign.get(Battle, ship.battle)
    others = (other for other in ships_in(campaign, battle) if is_enemy(campaign, ship, other.side))
    return [other for other in others if other.active or other.fell_on_turn == battle.turn]


def current(draft: Draft) -> Battle | None:
    return draft.find(Battle, draft.battle)


def this_battle(draft: Draft) -> Battle:
    """`current`, for a rule that is only ever reached in a battle."""
    return draft.get(Battle, draft.battle or 0)


def battle_of(campaign: Campaign, ship: Ship) -> Battle:
    """For a ship that is known to be in one."""
    return campaign.get(Battle, ship.battle or 0)


def is_refereed(campaign: Campaign, ship: Ship) -> bool:
    battle = campaign.find(Battle, ship.battle)
    return battle is not None and battle.refereed


def end_preparations(draft: Draft) -> None:
    """At a table, the first report of damage, of whatever sort, joins the battle."""
    if (battle := current(draft)) and not battle.refereed:
        draft.update(battle, joined=True)


def battle_meant(campaign: Campaign, typed: str | None, side: int | None) -> Battle:
    """The battle named, or else the only one that the side is in, or the only one that there is."""
    battles = open_battles(campaign)
    if typed is not None:
        every = [*battles, *(battle for battle in reversed(campaign.all(Battle)) if not battle.open)]
        # Part of a name means a battle that is open, if any fits.
        known = battles if len(matching(typed, every)) > 1 and matching(typed, battles) else every
        battle = campaign.by_number(Battle, typed) or find(typed, known, "battle")
        if not battle.open:
            raise Refusal(f"{battle.name} is over: the campaign has moved on. `/todo` shows what waits now.")
        return battle
    likely = [battle for battle in battles if side in battle.sides] or battles
    if not likely:
        raise Refusal("No battle is under way. Start one with `/battle challenge`.")
    if len(likely) > 1:
        raise Refusal(f"Say which `battle`: {listed((battle.name for battle in likely), 'or', most=10)}.")
    return likely[0]


def battle_to_recall(view: View, typed: str | None) -> Battle:
    """Open or over: the one named, or else the latest that the reader's side was in, or the latest of all."""
    battles = sorted(view.all(Battle), key=lambda battle: (view.side not in battle.sides, not battle.open, -battle.id))
    if not battles:
        raise Refusal("No battle has been fought yet.")
    return battles[0] if typed is None else view.by_number(Battle, typed) or find(typed, battles, "battle")


def enter_battle(draft: Draft, typed: str | None) -> Battle:
    """The battle that a command is for, in which its author must fight unless they umpire."""
    side = draft.side_of(draft.author.id)
    battle = battle_meant(draft.view(), typed, side)
    if side in battle.sides:
        draft.acted_for = side
    elif not draft.by_umpire:
        sides = listed(draft.side_name(side) for side in battle.sides)
        raise Refusal(f"{battle.name} is between {sides}, and you are on none of those sides.")
    draft.enter(battle.id)
    return battle


def fighting_ship(draft: Draft, typed: str) -> Ship:
    """One of the author's ships that is still in a fight. The command then belongs to that battle."""
    ship = own_ship(draft, typed)
    if ship.battle is None:
        raise Refusal(f"{ship.name} is not in a battle. Start one with `/battle challenge`.")
    require_active(ship)
    draft.enter(ship.battle)
    return ship


def require_active(ship: Ship) -> None:
    if not ship.active:
        raise Refusal(f"{ship.name} is out of the fight: {ship.state}.")


def enter_as_reporter(draft: Draft, ship: Ship, deed: str) -> None:
    """What happens at a table may be reported by any side that is there; outside a battle, by umpires."""
    if ship.battle is None:
        if not draft.by_umpire:
            raise Refusal(f"{ship.name} is not in a battle, and outside one only an umpire may {deed}.")
    elif enter_battle(draft, f"#{ship.battle}").refereed and not draft.by_umpire:
        raise Refusal(f"{ship.name} is in a refereed battle, where only an umpire may {deed}. Use `/battle orders`.")
    require_active(ship)
