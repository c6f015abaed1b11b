"""Reading one clause of a ship's orders, in the book's notation or near enough."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Body, Zone
from rules.battle.objectives.goals import goal_at, zones_of
from rules.battle.orders.entry import Misread
from rules.battle.orders.intents import read_intent
from rules.battle.orders.plain_words import plainly
from rules.battle.orders.text import among
from rules.battle.teams import is_enemy
from rules.core.english import listed
from rules.core.names import find, fold, matching, nearest, quoted, slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.damage.kept_cards import KeptCards, kept_card
from rules.fullthrust.design.systems import System
from rules.fullthrust.devices import ALL, DEVICES
from rules.fullthrust.devices.trek.boarding import TRANSPORTERS
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FireOrder, FullThrustOrder, OrderedAction, PlayedCard
from rules.fullthrust.orders.move_notation import merged, with_move
from rules.fullthrust.orders.references import (
    AIMED_AT_A_BATTERY,
    AIMED_AT_A_SHIP,
    TARGET_WORDS,
    check_action,
    require_aimable,
)
from rules.fullthrust.ship import BREACH, LEECH, FullThrustShip, ship_state_of
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.spots import ship_and_spot
from rules.fullthrust.weapons.registry import WEAPONS
from rules.officers.actions import SHORTHAND, actions
from rules.officers.lookup import officer_named

EXAMPLE = "P1+2; fire at Name"
_AT_SMALL_CRAFT = re.compile(r"fire (?:at |on )?(fighters|gunboats)")
_OTHER_WORDS = {"halve": "halve-attack", "boost": "boost-shot", "upgrade": "upgrade-battery", "surrender": "hail"}


@dataclass(frozen=True)
class FullThrustParser:
    """Reads for one ship, knowing only what its author may."""

    view: View
    ship: Ship
    present: Sequence[Ship]

    @property
    def ft_ship(self) -> FullThrustShip:
        return self.view.get(FullThrustShip, self.ship.id)

    def read(self, order: FullThrustOrder, clause: str) -> FullThrustOrder:
        """The order with this clause added."""
        read = self._read(order, plainly(fold(clause).strip().removeprefix("then ")))
        if (read.intent and read.move) or (order.intent and read.intent != order.intent):
            raise Misread("A ship has one move or one intent, and that is a second.", order)
        return read

    def _read(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        if not text:
            raise Refusal("That is not an order.")
        if text in ("land", "descend"):
            return order.replace(move=merged(order, order.move or HOLD, self._descent()))
        if text in ("hold fire", "fire at will"):
            boards = any(tag in self._transporters for volley in order.volleys for tag in volley.weapons)
            if order.rest not in (None, text) and not boards:
                raise Refusal("That has both `hold fire` and `fire at will`.")
            return order.replace(rest=text)
        if not text.startswith("fire "):
            helm, here = move_limits(self.view, self.ship), self.view.get(Position, self.ship.id)
            if moved := with_move(order, text, self.ship.name, helm, here):
                return moved
        if text in ("ftl", "jump", "ftl exit"):
            return order.replace(jump=True)
        if intent := read_intent(text, lambda typed: among(self.view, typed, self.present).id, self._place):
            return order.replace(intent=intent)
        return self._read_by_first_word(order, text)

    def _place(self, typed: str) -> str:
        if goal := goal_at(self.view, self.ship, typed):
            return goal.place
        bodies = table_of_ship(self.view, self.ship).bodies
        names = {body.name for body in bodies}
        zones = [zone for zone in zones_of(self.view, battle_of(self.view, self.ship)) if zone.name not in names]
        if not (bodies or zones):
            raise Refusal("This table has no planet or other body to go to. To go to a ship, `close on` it.")
        places: list[Body | Zone] = [*bodies, *{zone.name: zone for zone in zones}.values()]
        return find(typed, places, "place" if zones else "body").name

    def _read_by_first_word(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        word, _, rest = text.partition(" ")
        readers: dict[str, Callable[[FullThrustOrder, str], FullThrustOrder]] = {
            "fire": self.fire,
            "board": self._board,
            "play": self._play,
            "repair": self._repair,
        }
        if (craft := _AT_SMALL_CRAFT.fullmatch(text)) and not matching(craft[1], self.present):
            return _with_use(order, DEVICES["guns on fighters"].use())
        if word in readers:
            return readers[word](order, rest)
        if word == "attack" and not any(s.type in DEVICES[word].types for s in self.ft_ship.design.systems):
            return self.fire(order, plainly(f"fire {rest}").removeprefix("fire "))
        if self._has_tag(word) and word not in DEVICES and re.search(r" (?:at|on|->) ", text):
            return self.fire(order, plainly(f"fire {text}").removeprefix("fire "))
        for word in sorted(DEVICES, key=len, reverse=True):
            if f"{text} ".startswith(f"{word} "):
                return _with_use(order, self._use(word, text[len(word) :].strip()))
        return order.replace(spends=(*order.spends, self._spend(text)))

    def _has_tag(self, word: str) -> bool:
        return any(fold(system.tag) == re.split("[,+&]", word)[0] for system in self.ft_ship.design.systems)

    def _descent(self) -> Move:
        if not self.view.get(Position, self.ship.id).orbit:
            raise Refusal(f"{self.ship.name} lands from orbit. Reach one at its velocity, with the order `orbit`.")
        return Move(change=-1)

    def _use(self, word: str, text: str) -> DeviceOrder:
        """After a device's word: `[ship or text] [with tags] [aiming systems]`, or `tags at ship`."""
        device = DEVICES[word]
        match = re.fullmatch(r"(.*?)(?: ?\bwith (.+?))?(?: aim(?:ing)?(?: at| for)? (.+))?", text)
        assert match
        head, tags, aimed = match.groups()
        if device.target and not tags and (early := re.fullmatch(r"(?:(.*?) )??(?:at|on) (.+)", head)):
            tags, head = early.groups()
        elif head and not (device.target or device.takes_text or tags):
            if head.isdigit():
                raise Refusal(f"`{word}` takes no number.")
            head, tags = "", head
        elif device.target:
            head = re.sub(r"^(?:at|on) ", "", head)
        use = device.use(tags=tuple(system.tag for system in self.systems(tags or "")))
        if not device.target:
            return use.replace(text=device.spelt(self.view, self.ship, head))
        if device.places and all(fold(ship.name) != head for ship in self.present):
            first, _, rest = head.partition(" ")
            if rest and not tags and self._has_tag(first) and not matching(head, self.present):
                use, head = use.replace(tags=tuple(system.tag for system in self.systems(first))), rest
            head, spot = ship_and_spot(head)
            use = use.replace(text=str(spot))
        wanted = [ship for ship in self.present if device.may_name(is_enemy(self.view, self.ship, ship.side), use.text)]
        target = among(self.view, head, self.present) if head else wanted[0] if len(wanted) == 1 else None
        if target is None or target not in wanted:
            names = listed((ship.name for ship in wanted), "or", most=8) or "there is none in sight"
            raise Refusal(f"`{word}` needs {TARGET_WORDS[device.target]}: {names}.")
        return use.replace(
            ship=target.id, systems=tuple(self._aimed_at(target, typed) for typed in (aimed or "").split())
        )

    def _aimed_at(self, target: Ship, typed: str) -> str:
        theirs = ship_state_of(self.view, target)
        system = theirs.system_named(typed, theirs.working())
        require_aimable(self.view, target, system.tag)
        return system.tag

    def fire(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        match = re.fullmatch(r"(?:(.*?) )??(?:at|on) (.+?)(?: aim(?:ing)?(?: at| for)? (.+))?", text)
        weapons, name, aimed = match.groups() if match else (None, text, None)
        if not match and not matching(text, self.present):
            if first := list(takewhile(self._has_tag, text.split())):
                weapons, name = " ".join(first), " ".join(text.split()[len(first) :])
            with suppress(Refusal):
                weapons, name = " ".join(system.tag for system in self.systems(text)).lower(), ""
        systems = self.systems(weapons or "")
        return self.fire_at(order, systems, among(self.view, name, self.present) if name else None, aimed)

    def fire_at(
        self, order: FullThrustOrder, systems: Sequence[System], target: Ship | None, aimed: str | None = None
    ) -> FullThrustOrder:
        """The order with this fire added. With no systems, all that bear fire."""
        aims = (self._aimed_at(target, aimed),) if target and aimed else ()
        for device in (device for device in ALL if device.fired):
            if tags := tuple(system.tag for system in systems if system.type in device.types):
                aim = {"ship": self._needed(target).id, "systems": aims} if device.target else {}
                order = _with_use(order, device.use(tags=tags, **aim))
        direct = tuple(self._refereed(s) for s in systems if not any(d.fired and s.type in d.types for d in ALL))
        if systems and not direct:
            return order
        volley = FireOrder(target=self._needed(target).id, weapons=direct, system=aims[0] if aims else None)
        return order.replace(volleys=(*order.volleys, volley)).tidied()

    @property
    def _transporters(self) -> list[str]:
        return [system.tag for system in self.ft_ship.working(*TRANSPORTERS)]

    def _board(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        """With every transporter that bears. The other weapons keep their orders."""
        if not self._transporters:
            raise Refusal(f"{self.ship.name} has no working transporter to board with.")
        target, solver = among(self.view, text, self.present), FireSolver(self.view, self.ship)
        seen = not solver.why_unseen(target)
        bearing = [shot.battery.tag for shot in solver.shots(target) if shot.battery.weapon.sends_crew] if seen else []
        volley = FireOrder(target=target.id, weapons=tuple(bearing or self._transporters))
        rest = "fire at will" if order.fires_at_will else order.rest
        return order.replace(volleys=(volley, *order.volleys), rest=rest).tidied()

    def _needed(self, target: Ship | None) -> Ship:
        if target is None:
            raise Refusal("Say what to fire at, as in `fire A1 at Kethra`.")
        return target

    def systems(self, text: str) -> list[System]:
        """By tag; a tag without its number, such as `B`, is all of those that work."""
        systems = self.ft_ship.design.systems
        chosen: list[System] = []
        for word in dict.fromkeys(
            word for word in re.split(r"[ ,+&]+", text) if word not in ("", "and", "all", "the", "my")
        ):
            named = [s for s in systems if fold(s.tag) == word]
            named = named or [s for s in self.ft_ship.working() if re.fullmatch(f"{fold(s.spec.tag)}(?:e?s)?", word)]
            named = named or [s for s in self.ft_ship.working() if _is_a(s, word)]
            if not named:
                have = listed((s.tag for s in self.ft_ship.working() if s.spec.role == "weapon"), most=20) or "none"
                raise Refusal(f"{self.ship.name} has no weapon {quoted(word.upper())}. It has {have}.")
            chosen += named
        return list(dict.fromkeys(chosen))

    def _refereed(self, system: System) -> str:
        if system.type not in WEAPONS:
            words = [device.words[0] for device in ALL if system.type in device.types]
            how = (
                f"Its order is `{words[0]}`."
                if words
                else "It works by itself."
                if system.known
                else "We do not know it."
            )
            raise Refusal(f"The referee cannot fire {system.label}. {how}")
        return system.tag

    def _play(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        hand = self.view.find(KeptCards, self.ship.id)
        name, _, scanned = (text, "", "") if hand and matching(text, hand.cards) else text.partition(" on ")
        scans = tuple(among(self.view, each, self.present).id for each in re.split(r" and |, ?", scanned) if each)
        return order.replace(
            cards=(*order.cards, PlayedCard(card=kept_card(self.view, self.ship, name).name, scans=scans))
        )

    def _repair(self, order: FullThrustOrder, text: str) -> FullThrustOrder:
        ft_ship = self.ft_ship
        lost = [ft_ship.system(tag) for tag in ft_ship.lost]
        joined = re.sub(r"(hull|power|life|fire) (?=breach|core|support|control)", r"\1-", text)
        words = [word for word in joined.replace(",", " ").split() if word != "and"]
        afflictions = {BREACH: BREACH, "breach": BREACH, LEECH: LEECH, "leeches": LEECH}
        jobs = [afflictions.get(slug(word)) or ft_ship.system_named(word, lost).tag for word in words]
        if not jobs:
            raise Refusal("`repair` needs the systems to work on, such as `repair Drive B1`.")
        return order.replace(repairs=tuple(dict.fromkeys((*order.repairs, *jobs))))

    def _spend(self, text: str) -> OrderedAction:
        match = re.fullmatch(r"(.+?)(?: ?[x×] ?([0-9]{1,3}))?(?: by (.+))?", text)
        assert match
        head, times, payer = match[1], int(match[2] or 1), match[3]
        words = {**{id: id for id in actions()}, **{word.lower(): id for word, id in SHORTHAND.items()}, **_OTHER_WORDS}
        word = next((word for word in words if re.match(word.replace("-", "[ _-]") + "(?: |$)", head)), None)
        if word is None:
            near = nearest(
                head.split()[0], [*words, *DEVICES, "fire", "repair", "play", "port", "starboard"], 1, cutoff=74
            )
            near = [each for each in near if each != head.split()[0] and abs(len(each) - len(head.split()[0])) < 3]
            hint = f"Did you mean {near[0]}?" if near else f"Orders read like `{EXAMPLE}`."
            raise Refusal(f"That is not an order. {hint}")
        action, target = words[word], head[len(word) :].strip()
        spend = OrderedAction(
            action=action,
            times=times,
            officer=officer_named(self.view, payer, self.ship.id).id if payer else None,
            shorthand=word.upper() if word.upper() in SHORTHAND else None,
        )
        return self.aimed(spend, target)

    def aimed(self, spend: OrderedAction, target: str) -> OrderedAction:
        """The action with the ship, battery or patient that was typed."""
        spend = self._with_target(spend, target)
        check_action(self.view, self.ship, spend)
        return spend

    def _with_target(self, spend: OrderedAction, target: str) -> OrderedAction:
        if spend.action in AIMED_AT_A_SHIP:
            enemies = [ship for ship in self.present if is_enemy(self.view, self.ship, ship.side)]
            if not target and len(enemies) != 1:
                raise Refusal(f"Say whom to {spend.action}: {listed((e.name for e in enemies), 'or', most=8)}.")
            return spend.replace(ship=(among(self.view, target, self.present) if target else enemies[0]).id)
        if not target or actions()[spend.action].when == "reaction":
            return spend
        if spend.action in AIMED_AT_A_BATTERY:
            return spend.replace(battery=self.ft_ship.system_named(target, self.ft_ship.working()).tag)
        if spend.action == "cure":
            return spend.replace(patient=officer_named(self.view, target, self.ship.id).id)
        raise Refusal(f"{spend.shorthand or spend.action} takes no target, so not {quoted(target)}.")


def _is_a(system: System, word: str) -> bool:
    return word in ("beam", "beams", "batteries") and bool(re.fullmatch("[abc]-battery|beam-[0-9]", system.type))


def _with_use(order: FullThrustOrder, use: DeviceOrder) -> FullThrustOrder:
    return order.replace(uses=tuple(dict.fromkeys((*order.uses, use))))
