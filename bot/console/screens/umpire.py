"""The umpire's routine. It reads the umpire's own view, so one who plays sees nothing that is sealed from them."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import combinations

from bot.console.home import Topic
from bot.console.prompts import HOME, asking_first, prompted
from bot.console.recent_entries import RecentEntries
from bot.console.screen import BACK, Item, Link, Row, Screen, buttons
from bot.console.screens.sides import able_to_fight, battle_choices
from bot.messages.button_targets import Audit
from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.pages.status import name_and_moment, week_line
from bot.messages.play import UMPIRE_TOPIC
from bot.messages.post import Button
from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import decision_in, waiting_on
from rules.battle.orders.calls import call_in, waited_for
from rules.battle.tabletop_choices import TabletopQuestion, passes, with_items
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.deadlines import timers
from rules.campaign.diplomacy.treaties import require_war
from rules.campaign.fleet.point_awards import MOST_AWARDED_IN_A_BATTLE, AwardOfficer, AwardShip
from rules.campaign.todo import owed
from rules.campaign.umpire.clock import Advance, Extend, Pause, Resume
from rules.campaign.umpire.commands import SetOption
from rules.core.choices import Choice
from rules.core.english import count, listed
from rules.core.options import Options, describe, option_fields, suggestions
from rules.core.participants import Player, Side
from rules.core.ships import fleet
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.officer import Officer

EXTENSIONS = {"6 hours": 6, "12 hours": 12, "1 day": 24, "2 days": 48, "3 days": 72, "1 week": 168}
VICTORY_POINTS = (1, 2, 3, 4, 5, 10, 15, 20)
USUAL_NUMBERS = {
    "starting_points": (0, 5, 10, 20, 50),
    "fleet_points": (500, 1000, 1500, 2000, 3000, 5000),
    "battle_turns": (6, 8, 10, 12, 16, 20),
    "battle_hours": (6, 12, 24, 48, 72),
    "decision_hours": (1, 2, 4, 8, 12, 24),
}
MOST_NAMED = 8
_TRAIL = ("Umpire",)


def umpire_topics(view: View, now: datetime) -> Iterator[Topic]:
    if view.is_umpire:
        link = Link("Umpire", partial(_screen, view, now), "the week, battles, awards and options", UMPIRE_TOPIC)
        yield Topic(link, due=any(battle.halted for battle in open_battles(view)))


def _waits_for(view: View, battle: Battle, now: datetime) -> str:
    if decision := decision_in(view, battle.id):
        return waiting_on(view, decision)
    call = call_in(view, battle.id)
    return listed(view.get(Player, player).name for player in (waited_for(view, call, now) if call else ()))


def _state(view: View, battle: Battle, now: datetime) -> str:
    if battle.halted:
        return "halted by a fault; Resume tries again"
    names = _waits_for(view, battle, now)
    return f"waits for {names}" if names else "under way" if battle.refereed else "at a table"


def _text(view: View, now: datetime) -> str:
    battles = sorted(open_battles(view), key=lambda battle: not battle.halted)
    vacant = [side.name for side in view.all(Side) if not side.umpires_own and not view.players(side.id)]
    absent = [p for side in view.all(Side) for p in view.players(side.id) if p not in view.attending(side.id, now)]
    away = [p.name for p in absent if not view.weeks_missed(p.id)]
    silent = [p.name for p in absent if view.weeks_missed(p.id)]
    groups = {
        "Something waits on": [debt.name for debt in owed(view, now)],
        "Away:": away,
        "Silent:": silent,
        "Nobody plays": vacant,
    }
    return lines(
        week_line(view),
        bullets(f"{name_and_moment(view, b)}: {plain(_state(view, b, now))}" for b in battles[:MOST_NAMED]),
        *(f"- {head} {plain(listed(names, most=MOST_NAMED))}" for head, names in groups.items() if names),
    )


def _extension(label: str, battle: Battle | None = None) -> TabletopQuestion:
    named = f"#{battle.id}" if battle else None
    spans = [Choice(f"By {span}", Extend(hours=hours, battle=named)) for span, hours in EXTENSIONS.items()]
    return TabletopQuestion(label, lambda: spans, question="By how long")


def _screen(view: View, now: datetime) -> Screen:
    def clock() -> Iterator[Item]:
        question = f"End **week {view.week}** now? Whatever is still owed takes its default."
        yield asking_first("Turn the week", question, Choice("Turn it now", Advance()), key=f"week-{view.week}")
        yield from prompted([_extension("Extend the week")], _TRAIL)
        if view.info.paused_at or any(battle.halted for battle in open_battles(view)):
            yield Choice("Resume", Resume())
        if not view.info.paused_at:
            yield Choice("Pause", Pause())

    def battles() -> Iterator[Item]:
        for battle in open_battles(view):
            yield Link(
                battle.name, partial(_battle_screen, view, battle, now), _state(view, battle, now), str(battle.id)
            )
        yield from prompted(
            with_items(TabletopQuestion("Start a battle", partial(_pairings, view), question="Between whom")), _TRAIL
        )

    def more() -> Iterator[Item]:
        ships = TabletopQuestion("Award a ship", partial(_ship_awards, view), "victory points", question="Which ship")
        officers = TabletopQuestion("Award an officer", partial(_officer_awards, view), "points", question="Whom")
        options = TabletopQuestion("Options", partial(_options, view.options), question="Which option")
        return prompted((*with_items(ships, officers), options), _TRAIL)

    pages = buttons(HOME, Button(label="Undo", target=RecentEntries()), Button(label="Audit", target=Audit()))
    rows = [Row("Clock", clock, as_buttons=True), Row("Battles", battles), Row("Awards and options", more), pages]
    return Screen(partial(_text, view, now), rows)


def _battle_screen(view: View, battle: Battle, now: datetime) -> Screen:
    id = f"#{battle.id}"

    def deeds() -> Iterator[Item]:
        if pending := call_in(view, battle.id) or decision_in(view, battle.id):
            names = plain(_waits_for(view, battle, now) or "anyone")
            question = f"Go on with {bold(battle.name)} now, without waiting for {names}?"
            yield asking_first("Resolve", question, Choice("Resolve now", Resolve(battle=id)), key=f"{pending.id}")
        if any(timer.movable and timer.battle == battle.id for timer in timers(view)):
            yield from prompted([_extension("Extend", battle)], (battle.name,))
        yield Link("End it", ending)

    def ending() -> Screen:
        wins = [Choice(f"{view.side_name(s)} wins", EndBattle(battle=id, winner=f"#{s}")) for s in battle.sides]
        results = buttons(*wins, Choice("A draw", EndBattle(battle=id)), label="Result")
        return Screen(
            lambda: f"End {bold(battle.name)} now, as the ships stand?", [results, buttons(BACK)], closes=True
        )

    text = f"{name_and_moment(view, battle)}: {plain(_state(view, battle, now))}"
    return Screen(lambda: text, [Row("Rulings", deeds, as_buttons=True), buttons(BACK)])


def _pairings(view: View) -> Iterator[TabletopQuestion]:
    forces = {side.name: ships for side in view.all(Side) if (ships := able_to_fight(view, side.id))}
    for sides in (*combinations(forces, 2), *[tuple(forces)] * (len(forces) > 2)):
        if not passes(partial(require_war, view, [forces[side][0].side for side in sides])):
            continue
        choices = partial(
            battle_choices,
            view,
            [forces[side] for side in sides],
            lambda ships, kind, objective: StartBattle(ships=ships, battle_kind=kind, objective=objective),
        )
        yield TabletopQuestion("All sides" if sides[2:] else " and ".join(sides), choices, question="Which battle")


def _ship_awards(view: View) -> Iterator[TabletopQuestion]:
    def awards(ship: int) -> Iterator[Choice]:
        return (Choice(count(n, "point"), AwardShip(ship=f"#{ship}", points=n)) for n in VICTORY_POINTS)

    for ship in fleet(view):
        yield TabletopQuestion(ship.name, partial(awards, ship.id), view.side_name(ship.side), question="How many")


def _officer_awards(view: View) -> Iterator[TabletopQuestion]:
    """Those who were mentioned in the latest battles come first."""

    def awards(officer: Officer) -> Iterator[Choice]:
        most = MOST_AWARDED_IN_A_BATTLE - (officer.awarded if officer.battle else 0)
        return (Choice(count(n, "point"), AwardOfficer(officer=f"#{officer.id}", points=n)) for n in range(1, most + 1))

    mentioned = {deed.officer.id: battle for battle in view.all(Battle) for deed in battle.deeds}
    for officer in sorted(view.all(Officer), key=lambda o: -mentioned[o.id].id if o.id in mentioned else 0):
        if officer.serving and not (officer.battle and officer.awarded >= MOST_AWARDED_IN_A_BATTLE):
            battle = mentioned.get(officer.id)
            detail = view.side_name(officer.side) + (f"; mentioned in {battle.name}" if battle else "")
            yield TabletopQuestion(ref(view, officer).name, partial(awards, officer), detail, question="How many")


def _options(options: Options) -> Iterator[TabletopQuestion]:
    def values(name: str) -> Iterator[Choice]:
        for value in map(str, USUAL_NUMBERS.get(name) or suggestions(name)):
            yield Choice(value, SetOption(name=name, value=value), chosen=value == options.shown(name))

    for name in option_fields():
        yield TabletopQuestion(
            name, partial(values, name), f"{options.shown(name)}: {describe(name)}", question=describe(name)
        )
