"""What follows from firing a spinal mount: the others in its strip, and the turn that the ship pays for it."""

from dataclasses import replace
from functools import partial

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.fire.attack_rolls import Attack
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.fullthrust.weapons.later.spinal_mounts import RECHARGING, SpinalBeam
from rules.fullthrust.weapons.weapon import ShotConditions

_NO_HELM = Effect(id="spinal-recoil", text="Spinal recoil: no thrust", starts_in=1, turns=1, stops=("helm",))


def with_strips(draft: Draft, declared: list[Attack]) -> list[Attack]:
    """Each ship in a strip is attacked as its target is, so its officers may answer. Small craft are hit at once."""
    attacks = {(attack.ship.id, attack.target.id): attack for attack in declared}
    fired = [
        (each, shot, gun)
        for each in declared
        for shot in each.shots
        if isinstance(gun := shot.battery.weapon, SpinalBeam)
    ]
    for attack, shot, gun in fired:
        ship = attack.ship
        _pay(draft, ship, shot.battery.tag)
        expose(draft, attack.target)  # or the others that are hit would show where it is
        for other in list(gun.swept(draft, ship, shot.target)):
            expose(draft, other)
            (aim,) = FireSolver(draft, ship).aims(other, [shot.battery])
            if dice := shot.battery.dice(aim):
                stray = replace(shot, target=other.id, aim=aim, dice=dice)
                attacks.setdefault((ship.id, other.id), Attack(ship, other, [])).shots.append(stray)
        _sweep_craft(draft, ship, shot, gun)
    return list(attacks.values())


def _pay(draft: Draft, ship: Ship, tag: str) -> None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    ft_ship = ft_ship.having(Effect(id=RECHARGING, text=f"{tag} is recharging", turns=2, system=tag))
    draft.put(ft_ship if _NO_HELM in ft_ship.effects else ft_ship.having(_NO_HELM))


def _sweep_craft(draft: Draft, ship: Ship, shot: Shot, gun: SpinalBeam) -> None:
    aim = ShotConditions(shot.aim.edition, 0)
    for craft in craft_in(draft, ship.battle, "fighters", "missile", "mine"):
        if gun.covers(draft, ship, shot.target, craft.at):
            burst = gun.throw(aim, gun.dice(aim, 0), partial(draft.dice.die, f"{ship.name} at {craft.name(draft)}"))
            kills = min(craft.strength, sum(map(gun.kills, burst.scores)))
            draft.emit(
                PointDefenceFired(
                    ship=ship.ref,
                    mounts=(shot.battery.tag,),
                    target=craft.ref(draft),
                    dice=(*burst.faces, *burst.extra),
                    need=gun.needs(aim) or 6,
                    kills=kills,
                )
            )
            lose(draft, craft, kills)
