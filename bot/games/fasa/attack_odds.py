"""`/battle odds`."""

from collections.abc import Iterator

from bot.messages.markdown import headed, lines, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import percent
from rules.core.english import listed, or_less
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.fire.odds import Volley, volley_ahead, volley_at
from rules.fasa.movement.geometry import sight
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.ship import FasaShip, ship_state_of

RANGES = (1, 3, 6, 9, 12, 16, 20)


def _in_short(volley: Volley, shield: int) -> str:
    drain = f"; drain {volley.drain:.1f}" * bool(volley.drain)
    beaten = f"over {shield} {percent(volley.chance_over(shield))}"
    return f"{volley.mean:.1f} damage; any {percent(volley.chance_over(0))}; {beaten}{drain}"


def _weapons(fasa_ship: FasaShip, volley: Volley) -> Iterator[str]:
    lots = fasa_ship.design.tags_by({shot.mount.tag: (shot.need, shot.points) for shot in volley.shots})
    return (f"{listed(tags)}: {points} on {or_less(need)}" for (need, points), tags in lots.items())


def _now(view: View, ship: Ship, target: Ship, shield: int) -> str | None:
    """Nothing unless both are in plain sight on one map."""
    here, there = view.find(FasaPosition, ship.id), view.find(FasaPosition, target.id)
    if not (here and there and ship.battle == target.battle and ship.active and target.active):
        return None
    if here.hidden or there.hidden:
        return None
    seen, fasa_ship = sight(here.pose, there.at), view.get(FasaShip, ship.id)
    if not (volley := volley_at(view, fasa_ship, seen)).shots:
        return f"**Now**, at range {seen.distance}, no weapon has a shot."
    sides = listed(map(str, sight(there.pose, here.at).shields), "or")
    head = f"**Now**, at range {seen.distance} on shield {sides}: {_in_short(volley, shield)}."
    return lines(head, f"{'; '.join(_weapons(fasa_ship, volley))}.")


def odds_page(view: View, ship: Ship, target: Ship) -> list[Post]:
    if ship.id == target.id:
        raise Refusal(f"Name a target other than {ship.name}.")
    fasa_ship, shield = ship_state_of(view, ship), ship_state_of(view, target).design.shield_max
    volleys = {distance: volley_ahead(view, fasa_ship, distance) for distance in RANGES}
    ahead = (f"Range {distance}: {_in_short(volley, shield)}" for distance, volley in volleys.items() if volley.shots)
    text = paragraphs(
        _now(view, ship, target, shield),
        headed("With the target dead ahead", ahead) or "No weapon can fire dead ahead.",
        f"-# Mean damage before shields, of which a full one stops {shield}. Each weapon that works fires once, "
        "at full power, with no spread or lingering plasma.",
    )
    return [Post(text, title=f"{plain(ship.name)} firing on {plain(target.name)}")]
