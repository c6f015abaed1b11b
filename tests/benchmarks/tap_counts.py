"""The taps and typing that purposeful play takes. Play counts as a tap, and so does a pick from a menu."""

from collections import Counter
from datetime import timedelta

from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from rules.battle.battle import Battle, open_battles, ships_in
from rules.campaign.starmap.records import ShipLocation
from rules.fullthrust.order import order_of
from tests.benchmarks.figures import Finding
from tests.tapping.games import GAMES, PLAYERS, campaign_of, debts
from tests.tapping.phone import ALL_DONE, Phone, controls_of

SEED = 1
MOST_VISITS = 400
MOST_THINGS_DUE = 12
TURNS_TO_CLOSE = 1
"""Until then there is no target to name."""
FIVE_A_SIDE = (
    "umpire: /campaign create name:Fives",
    "alice: /campaign join side:Federation",
    "bob: /campaign join side:Klingon",
    *(f"{name}: /ship commission design:Heavy cruiser name:{name}{n}" for name in PLAYERS for n in range(5)),
    "umpire: /umpire battle start kind:refereed",
)


class Admiral(Phone):
    """Sends a fleet to the best world that is not theirs, closes on the enemy, and fires on the best target."""

    async def pick(self, *starts, menu=""):
        if control := self.find(*starts, menu=menu):
            await self.tap(control)
        return control

    async def fight(self):
        await self.pick("All close on", "Close on")
        await self.pick("All fire at", "Fire at")
        await self.pick("Send")
        await self.agree()

    async def take_a_turn(self):
        await self.play()
        await self.fight()

    async def move_a_fleet(self):
        await self.pick("", menu="Fleet…")
        worlds = [control for control in controls_of(self.console) if " week" in control.detail and control.option]
        worlds = [world for world in worlds if "yours" not in world.detail and "→" not in world.detail]
        if worlds:
            await self.tap(next((world for world in worlds if "pays" in world.detail), worlds[0]))
        return bool(worlds)

    async def do_what_is_due(self):
        await self.play()
        for _ in range(MOST_THINGS_DUE):
            await self.go_home()
            if ALL_DONE in self.text:
                return
            await self.pick("")
            if self.find("Send"):
                await self.fight()
            elif not (self.find("Carry on") and await self.move_a_fleet()):
                await self.pick("Carry on", "Share evenly", "Let the officers decide", "Accept", "Take ", "Dismiss")


async def _set_up(server, lines):
    for line in lines:
        await perform(server, line, server.path.parent)
    return [Admiral(server, name) for name in PLAYERS]


async def _orders(server):
    campaign = await campaign_of(server)
    (battle,) = open_battles(campaign)
    own = [ship for ship in ships_in(campaign, battle) if ship.name.startswith(PLAYERS[0])]
    return battle.turn, [order_of(campaign, ship) for ship in own]


async def battle_taps(server):
    alice, bob = await _set_up(server, FIVE_A_SIDE)
    for _ in range(TURNS_TO_CLOSE):
        for player in (alice, bob):
            await player.take_a_turn()
    before = alice.taps
    await alice.take_a_turn()
    purposeful, (turn, given) = alice.taps - before, await _orders(server)
    counted = len(given) == 5 and all(order.intent for order in given) and any(order.volleys for order in given)
    await bob.take_a_turn()

    before = alice.taps
    await alice.tap(alice.on_posts("Ready")[-1])
    as_before, (next_turn, kept) = alice.taps - before, await _orders(server)
    carried = [o.intent for o in kept] == [o.intent for o in given] and not (await debts(server)).get(alice.name)
    return [
        Finding(
            f"taps to give five ships a manoeuvre and a target, and send: {purposeful}",
            "4",
            counted and purposeful <= 4,
        ),
        Finding(f"taps to carry on as before: {as_before}", "1", carried and next_turn == turn + 1 and as_before <= 1),
    ]


async def week_taps(server):
    alice, _ = await _set_up(server, GAMES["A Full Thrust season"])
    await alice.play()
    await alice.move_a_fleet()
    moving = any(location.route for location in (await campaign_of(server)).all(ShipLocation))
    done = moving and not (await debts(server)).get(alice.name)
    return [
        Finding(
            f"taps to send one fleet somewhere, and end the week's orders: {alice.taps}", "6", done and alice.taps <= 6
        )
    ]


async def season_typing(server):
    """The players cannot type, so whatever they still owe after tapping would have had to be typed."""
    players, untapped = await _set_up(server, GAMES["A Full Thrust season"]), Counter()
    for _ in range(MOST_VISITS):
        for player in players:
            await player.do_what_is_due()
            untapped.update((await debts(server)).get(player.name, ()))
        campaign = await campaign_of(server)
        if campaign.info.closed:
            break
        fighting = any(open_battles(campaign))
        await server.wait(timedelta(hours=1) + (timedelta() if fighting else campaign.info.week_due - server.env.now()))
    battles = list(campaign.all(Battle))
    what = (
        f"characters typed after joining, in a season of {campaign.week} weeks, {len(battles)} battles and "
        f"{sum(battle.turn for battle in battles)} turns: {f'some, for {list(untapped)}' if untapped else 0} "
        f"({' and '.join(str(player.taps) for player in players)} taps)"
    )
    return [Finding(what, "0", campaign.info.closed and bool(battles) and not untapped)]


async def measure(folder):
    findings = []
    for part in (battle_taps, week_taps, season_typing):
        async with SimServer.open(folder / f"{part.__name__}.db", SEED) as server:
            findings += await part(server)
    return findings
