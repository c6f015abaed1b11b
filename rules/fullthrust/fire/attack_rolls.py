"""One ship's fire on another, and throwing its dice."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from math import dist

from rules.battle.awards import commend
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.ordnance.rockets import send_rockets
from rules.fullthrust.defences.registry import defences_of
from rules.fullthrust.fire.reflex_field import reflect
from rules.fullthrust.fire.solutions import Shot, expected_of_a_die
from rules.fullthrust.officers.commendations import ThrewSixes
from rules.fullthrust.referee_events import Fired, WeaponBurntOut, WeaponFired
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, through_air
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.later.rocket_pod import RocketPod
from rules.fullthrust.weapons.weapon import Score, hit_of
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, aboard

SIXES_COMMENDED = 3


@dataclass
class Attack:
    """All the dice that one ship throws at another in one turn."""

    ship: Ship
    target: Ship
    shots: list[Shot]
    dice_halved: int = 0
    marks: list[tuple[Shot, int]] = field(default_factory=list)
    """Once it is rolled, the shots that scored hits which do no damage."""

    @property
    def dice(self) -> int:
        return sum(shot.dice for shot in self.shots)

    @property
    def expected(self) -> float:
        return sum(shot.expected for shot in self.shots)

    def halve(self) -> None:
        """Rounding up, and taking dice from the weakest weapons first."""
        spare = self.dice // 2
        self.dice_halved += spare
        left = {}
        for shot in sorted(self.shots, key=lambda s: (expected_of_a_die(s.battery.weapon, s.aim), s.battery.grade)):
            taken = min(spare, shot.dice)
            left[shot.battery.tag], spare = shot.dice - taken, spare - taken
        self.shots = [replace(shot, dice=left[shot.battery.tag]) for shot in self.shots if left[shot.battery.tag]]


def in_rolled_order(draft: Draft, attacks: list[Attack]) -> list[Attack]:
    """Target by target. The order of the attacks on each settles only who gets the credit."""
    by_target: dict[int, list[Attack]] = defaultdict(list)
    for attack in attacks:
        by_target[attack.target.id] += [attack] if attack.shots else []
    ordered = []
    for _, left in sorted(by_target.items()):
        while len(left) > 1:
            ordered.append(left.pop(draft.dice.draw(len(left), f"order of attacks on {left[0].target.name}") - 1))
        ordered += left
    return ordered


def roll_attack(draft: Draft, attack: Attack) -> list[Hit]:
    """The hit on the target, any that its reflex field sends back, and any that the weapons add."""
    ship, target = attack.ship, attack.target
    weapons, aimed = [], []
    scores: list[Score] = []
    of_beams: list[Score] = []
    burnt, bursts = [], []
    for shot in attack.shots:
        why = f"{ship.name} {shot.battery.tag} at {target.name}"
        throw = shot.battery.weapon.throw(shot.aim, shot.dice, partial(draft.dice.die, why))
        need = shot.battery.weapon.needs(shot.aim)
        damage = sum(score.damage for score in throw.scores)
        weapons.append(
            WeaponFired(
                tag=shot.battery.tag,
                need=need,
                faces=throw.faces,
                extra=throw.extra,
                aimed_at=shot.system,
                damage=damage,
                marks=sum(score.marks for score in throw.scores),
            )
        )
        attack.marks += [(shot, weapons[-1].marks)] * bool(weapons[-1].marks)
        scores += throw.scores
        bursts.append((shot.battery, throw))
        of_beams += throw.scores if shot.battery.weapon.screened else ()
        burnt += [shot.battery.tag] * throw.burns_out
        aimed += [shot.system] if shot.system and any(score.knocks_out for score in throw.scores) else []
    hit = hit_of(target.id, ship.id, scores).replace(aimed=tuple(aimed))
    crew = [officer for officer in aboard(draft, ship.id) if officer.on_duty]
    gunner = next((officer for officer in crew if officer.post is BridgePost.TACTICAL), crew[0] if crew else None)
    aim = attack.shots[0].aim
    apart = dist(draft.get(Position, ship.id).at, draft.get(Position, target.id).at)
    shifted = abs(aim.distance - apart) > TOLERANCE and defences_of(draft, target)
    draft.emit(
        Fired(
            ship=ship.ref,
            gunner=ref(draft, gunner) if gunner else None,
            target=target.ref,
            distance=aim.distance,
            apart=apart if shifted else None,
            screens=max(shot.aim.screens for shot in attack.shots),
            through_air=through_air(draft, target, ground_of(draft, ship)),
            weapons=tuple(weapons),
            damage=hit.points,
            knocked_out=tuple(aimed),
            dice_halved=attack.dice_halved,
        )
    )
    sixes = sum(weapon.faces.count(6) for weapon in weapons)
    if sixes >= SIXES_COMMENDED and 3 * sixes >= attack.dice:
        commend(draft, ship, (BridgePost.TACTICAL,), ThrewSixes(sixes=sixes, target=target.name))
    for tag in burnt:
        ft_ship = draft.get(FullThrustShip, ship.id)
        draft.update(ft_ship, spent=(*ft_ship.spent, tag))
        draft.emit(WeaponBurntOut(ship=ship.ref, tag=tag))
    for shot, marks in attack.marks:
        if isinstance(shot.battery.weapon, RocketPod):
            send_rockets(draft, ship, shot.battery.tag, target, marks)
    more = [each for gun, burst in bursts for each in gun.weapon.afterwards(draft, ship, gun.tag, target, burst)]
    return [*reflect(draft, hit, of_beams), *more]
