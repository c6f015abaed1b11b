"""Moves, collisions, the table's edge and FTL."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import plain, prose
from bot.messages.post import Post
from bot.messages.render import render, rolled
from bot.reports.turn_news import TurnNews, Weight, gather
from rules.fullthrust.movement.events import (
    ArrivedByFtl,
    CollisionRolled,
    CraftLostToFtl,
    DustLockRolled,
    FtlDriveUsed,
    FtlEntryRolled,
    FtlExitRolled,
    HelmTaken,
    LeftTheTable,
    MoveTrimmed,
    RamTried,
    ReturnedToTable,
    ShipRolled,
)
from rules.fullthrust.table.geometry import shown

_FTL_DRIVE = {
    "spins-up": "spins up its FTL drive, to jump next turn",
    "drive-lost": "has lost its FTL drive, and cannot jump",
    "jumps": "jumps to FTL",
    "will-arrive": "is not here after all: it will arrive by FTL",
}
_FTL_EXIT = {"fails": "the jump fails", "damaged": "it is a rough passage", "destroyed": "it is torn apart"}


@render.register
def _(event: MoveTrimmed) -> Post:
    return Post(
        prose(f"{event.ship.name} {event.refusal}. Its order `{event.ordered}` was trimmed to `{event.flown}`.")
    )


@render.register
def _(event: HelmTaken) -> Post:
    return Post(plain(f"{event.card.replace('-', ' ').title()} has the helm of {event.ship.name}: {event.move}."))


@render.register
def _(event: CollisionRolled) -> Post:
    if event.die is None:
        return Post(plain(f"{event.ship.name} is on a collision course with {event.body}, too fast to turn away."))
    result = "it scrapes past" if event.die >= event.need else "it is on a collision course"
    return die_line(event.ship, f"runs at {event.body}", event.die, event.need, result)


@render.register
def _(event: DustLockRolled) -> Post:
    result = "it has a lock" if event.die >= event.need else "no lock, and no shot"
    return die_line(event.ship, f"seeks {event.target} in the dust", event.die, event.need, result)


@render.register
def _(event: LeftTheTable) -> Post:
    result = f"it can be back after {event.die} turns" if event.die >= event.need else "it is gone for the battle"
    return die_line(event.ship, "leaves the table", event.die, event.need, result)


@render.register
def _(event: ReturnedToTable) -> Post:
    return Post(plain(f"{event.ship.name} comes back onto the table at {shown(event.at)}."))


@render.register
def _(event: FtlDriveUsed) -> Post:
    return Post(plain(f"{event.ship.name} {_FTL_DRIVE[event.what]}."))


@render.register
def _(event: FtlExitRolled) -> Post:
    return die_line(
        event.ship, f"jumps within {event.within} MU of something", event.die, None, _FTL_EXIT[event.result]
    )


@render.register
def _(event: ArrivedByFtl) -> Post:
    scatter = f"rolled {event.scatter} MU off, towards {event.direction}"
    return Post(plain(f"{event.ship.name} comes out of FTL at {shown(event.at)}: {scatter}."))


@render.register
def _(event: FtlEntryRolled) -> Post:
    result = (f"then {event.second_die}, for " if event.second_die else "") + f"{event.damage} damage"
    return die_line(event.ship, f"arrives within {event.within} MU of something", event.die, None, result)


@render.register
def _(event: CraftLostToFtl) -> Post:
    return Post(plain(f"{event.craft} is lost in the shock."))


@render.register
def _(event: ShipRolled) -> Post:
    return Post(plain(f"{event.ship.name} rolls {'over' if event.upside_down else 'back'}."))


@gather.register
def _(event: ShipRolled, news: TurnNews) -> None:
    news.quote(Weight.MINOR, event.ship, event)


def _ram(event: RamTried) -> str:
    ship, target = event.ship.name, event.target.name
    return {
        "too-far": f"{ship} tries to ram {target}, and is not close enough",
        "refused": f"The crew of {ship} will not ram {target}",
        "misses": f"{ship} tries to ram {target}, and misses",
        "hits": f"{ship} rams {target}",
    }[event.result]


@render.register
def _(event: RamTried) -> Post:
    dice = [f"the crew {rolled(event.die, event.need)}"] if event.die else []
    dice += ["with thrust, {} against {}".format(*event.totals)] if event.totals else []
    dice += ["{} and {} times their hulls do {} and {}".format(*event.faces, *event.damage)] if event.damage else []
    return Post(f"🎲 {plain(_ram(event))}: {'; '.join(dice)}." if dice else f"{plain(_ram(event))}.")


@gather.register
def _(event: RamTried, news: TurnNews) -> None:
    news.add(Weight.MAJOR if event.damage else Weight.NOTABLE, event.ship, f"{_ram(event)}.")
