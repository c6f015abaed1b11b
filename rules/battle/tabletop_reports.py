"""What every report of damage from a table must say."""

from rules.battle.battle import enemies_of
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named

MOST_DAMAGE = 1000
NOBODY = "nobody"


def firer_named(draft: Draft, ship: Ship, typed: str | None) -> Ship | None:
    """Who did the damage. Only their side, the ship's or an umpire may report it."""
    firer = _firer(draft, ship, typed)
    if draft.side_of(draft.author.id) not in (ship.side, firer.side if firer else None) and not draft.by_umpire:
        raise Refusal(f"That damage is for {draft.side_name(ship.side)} or whoever fired to report.")
    return firer


def _firer(draft: Draft, ship: Ship, typed: str | None) -> Ship | None:
    enemies = enemies_of(draft, ship)
    if typed is None:
        if len(enemies) > 1:
            names = listed([*(enemy.name for enemy in enemies[:10]), NOBODY], "or")
            raise Refusal(f"Several ships could have fired on {ship.name}. Say which with `by`: {names}.")
        return enemies[0] if enemies else None
    if slug(typed) in (NOBODY, "none"):
        return None
    firer = ship_named(draft.view(), typed)
    if firer.id == ship.id or firer.battle != ship.battle:
        raise Refusal(f"{firer.name} is not another ship in the same battle as {ship.name}.")
    if not firer.active and firer not in enemies:
        raise Refusal(f"{firer.name} cannot have fired this turn: it is {firer.state}.")
    return firer
