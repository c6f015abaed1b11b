"""Star Cruiser ships, Kafer rolls and plots, as posts."""

from bot.messages.markdown import bold, bullets, headed, lines, paragraphs, plain
from bot.messages.post import Post
from bot.messages.render import render
from bot.messages.score import zone_text
from rules.battle.maps.hex_map_view import HexCounter, HexMapShown
from rules.battle.maps.hexes import motion_shown, shown
from rules.core.english import count, listed, or_less, signed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.crew_quality import Limits
from rules.starcruiser.kafers import KaferRoll, KafersRolled, is_kafer
from rules.starcruiser.sectors import SECTORS
from rules.starcruiser.ship import Performance, StarCruiserShip


def moves(limits: Limits) -> str:
    change = "any speed change" if limits.speed_change is None else f"speed change {limits.speed_change}"
    turns = "one hexside a turn" if limits.one_hexside else "any number of hexsides"
    at_a_stop = " (turning is free at all stop)" if limits.hexside_cost else ""
    return f"max speed {limits.max_speed}, {change}, {turns} at {limits.hexside_cost} MP each{at_a_stop}"


def allows(now: Performance) -> str:
    return f"{moves(now.limits)}; sensors {now.active} active and {now.passive} passive; signature {now.signature}"


def star_cruiser_sheet(sc_ship: StarCruiserShip) -> str:
    design, now = sc_ship.design, sc_ship.now
    guns = (
        f"`{tag}`: damage {gun.damage}, accuracy {signed(gun.accuracy)}, "
        + ("all round" if len(set(gun.sectors)) == len(SECTORS) else f"sectors {' '.join(map(str, gun.sectors))}")
        for tag, gun in design.guns.items()
    )
    ordnance = (
        f"{type.count} `{type.name}`: {type.sort}, MA {type.ma}, "
        + (f"{type.shots} shots of damage {type.damage}" if type.shots else f"sensors {type.active}/{type.passive}")
        for type in design.ordnance
    )
    carried = (
        count(number, what) for number, what in ((design.bays, "fighter bay"), (design.decoys, "decoy")) if number
    )
    return lines(
        f"{sc_ship.condition}{'' if sc_ship.masked else f' ({now.limits.crew})'}; MA {design.ma}",
        f"{'As built, it' if sc_ship.masked else 'It'} allows: {allows(now)}.",
        f"Breached at {listed(map(str, design.breached_at))} damage; armour {design.armour}, screens {design.screens}, "
        f"targeting {signed(design.targeting)}; {count(design.stations, 'remote station')}.",
        bullets([*guns, *ordnance, *carried]),
    )


def _roll(roll: KaferRoll, sides: int) -> str:
    stimulus = roll.stimulus or "a quiet turn"
    verb = "rises to" if roll.now.cq > roll.was else "stays at"
    return lines(
        f"🎲 {bold(roll.ship)} ({stimulus}) rolled **{roll.die}** on a d{sides}, needing {or_less(roll.need)}, "
        f"and {verb} **CQ {signed(roll.now.cq)}** ({roll.now.limits.crew}).",
        f"It allows: {allows(roll.now)}.",
    )


@render.register
def _(event: KafersRolled) -> Post:
    return Post(lines(*(_roll(roll, event.sides) for roll in event.rolls)))


def _key_line(counter: HexCounter) -> str:
    place = (
        f"at {shown(counter.at)}" if counter.sort == "blip" else motion_shown(counter.at, counter.course, counter.speed)
    )
    return f"{bold(counter.name)} {place}" + "".join(f"; {plain(fact)}" for fact in counter.facts)


@render.register
def _(event: HexMapShown) -> Post:
    chart = event.chart
    networks = "; ".join(listed(map(plain, network)) for network in chart.networks)
    return Post(
        paragraphs(
            bullets(_key_line(counter) for counter in chart.counters if counter.own),
            f"Contact networks: {networks}." if networks else None,
            headed("Enemy", (_key_line(c) for c in chart.counters if not c.own)) or "No enemy is detected.",
            *(zone_text(zone, "hexes") for zone in chart.zones),
        ),
        title=plain(chart.title),
        picture=chart,
    )


def kafer_status(view: View) -> list[Post]:
    kafers = [ship for ship in view.all(Ship) if ship.afloat and is_kafer(view, ship)]
    if not kafers:
        raise Refusal("This campaign has no Kafer ship. Try `/ship commission design:Kafer Battleship`.")
    entries = []
    for ship in kafers:
        sc_ship = view.get(StarCruiserShip, ship.id)
        now = sc_ship.now
        if sc_ship.masked:
            entries.append(f"{bold(ship.name)}: in a refereed battle, where only its own side knows.")
            continue
        mood = "has rolled this turn" if sc_ship.rolled_this_turn else "roused" if sc_ship.stirred else "not yet roused"
        entries.append(lines(f"{bold(ship.name)}: **CQ {signed(now.cq)}**, {mood}", f"It allows: {allows(now)}."))
    return [Post(paragraphs(*entries), title="Kafer crews")]
