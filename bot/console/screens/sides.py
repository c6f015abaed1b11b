"""Joining a side, challenging another, and going away."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME, prompted
from bot.console.screen import BACK, Jump, Link, Row, Screen, buttons
from bot.messages.markdown import bold, lines, plain, when
from rules.battle.battle import Battle
from rules.battle.tabletop_choices import Offer, TabletopQuestion, passes
from rules.campaign.battles.start import Challenge, Challenging, free_ships, is_to_be_refereed, why_no_objective
from rules.campaign.choices.contest import founding_choices
from rules.campaign.diplomacy.treaties import at_war
from rules.campaign.files.objectives import NONE, objectives
from rules.campaign.files.scenarios import setup_for
from rules.campaign.players import Away, Join, Joining
from rules.campaign.proposals import Proposal
from rules.campaign.starmap.contest.latecomers import Founding, has_a_vacant_home, late_start
from rules.campaign.starmap.map import StarMap, on_the_map
from rules.core.choices import Checkbox, Checklist, Choice
from rules.core.draft import Command
from rules.core.english import count, listed
from rules.core.participants import Player, Side
from rules.core.ships import Ship, fleet
from rules.core.state import View

DAYS_AWAY = (1, 2, 3, 5, 7, 14, 21, 28)


def side_topics(view: View, now: datetime) -> Iterator[Topic]:
    moved = {type(proposal.motion) for proposal in view.all(Proposal) if proposal.mover.id == view.user}
    if view.side and Founding not in moved and any(founding_choices(view)):
        yield Topic(Link("Enter the season", partial(_founding_screen, view, HOME), key="found"))
    if view.side is None:
        if not moved & {Joining, Founding}:
            yield Topic(Link("Join a side", partial(_join_screen, view), key="join"), due=not view.is_umpire)
        return
    if Challenging not in moved and able_to_fight(view, view.side) and _opponents(view):
        yield Topic(Link("Challenge a side", partial(_challenge_screen, view), key="challenge"))
    player = view.get(Player, view.user)
    until = player.away_until if player.away_until and player.away_until > now else None
    yield Topic(Link("Come back" if until else "Go away for a while", partial(_away_screen, until), key="away"))


def _join_screen(view: View) -> Screen:
    def choice(side: Side) -> Choice:
        players = listed(player.name for player in view.players(side.id))
        state = f"{players} must agree" if players else "an umpire must agree" if side.umpires_own else "open"
        ships = count(len(fleet(view, side.id)), "ship")
        return Choice(f"Join {side.name}", Join(side=side.name), f"{state}; {ships}")

    sides = sorted(view.all(Side), key=lambda side: (side.umpires_own, len(view.players(side.id))))
    found = Link("Found a side", partial(_founding_screen, view, BACK)) if any(founding_choices(view)) else None
    typed = "" if view.find(StarMap, 0) else "-# `/campaign join` founds a new one."
    text = lines(f"{bold(view.info.name)}: pick a side.", typed)
    return Screen(lambda: text, [Row("Which side", lambda: map(choice, sides)), buttons(HOME, found)])


def _founding_screen(view: View, back: Jump) -> Screen:
    def text() -> str:
        if has_a_vacant_home(view):
            return "**A new side** takes a vacant home."
        start = late_start(view)
        return (
            f"**A new side** starts at {plain(start.system)}, with a yard, up to {start.fleet_points} points of ships "
            f"and the last side's score, {start.victory_points}. Any player or umpire can let it in."
        )

    return Screen(text, [Row("New side", partial(founding_choices, view)), buttons(back)])


def able_to_fight(view: View, side: int) -> list[Ship]:
    """Ships on a star map fight only where fleets meet."""
    return [ship for ship in free_ships(view, side) if not on_the_map(view, ship)]


def _opponents(view: View) -> list[Side]:
    return [side for side in view.all(Side) if at_war(view, view.side or 0, side.id) and able_to_fight(view, side.id)]


def _usual_objective(view: View, ships: Sequence[Ship]) -> str | None:
    """Each in turn, from battle to battle. A scenario's own fleets meet as it says."""
    if why_no_objective(view, ships, refereed=True) or setup_for(view, ships):
        return None
    known = list(objectives(view))
    return known[len(view.all(Battle)) % len(known)]


def battle_choices(
    view: View, forces: Sequence[Sequence[Ship]], command: Callable[[str, str | None, str | None], Command]
) -> Iterator[Offer]:
    """`command` is given the ships' names, the kind of battle and its objective. The first force attacks."""
    everyone = [ship for force in forces for ship in force]

    def fought(kind: str | None, picked: tuple[str, ...] = (), objective: str | None = None) -> Command:
        chosen = ([ship for ship in force if ship.name in picked] or force for force in forces)
        ships = [ship for force in chosen for ship in force]
        usual = _usual_objective(view, ships) if kind == "refereed" else None
        return command(", ".join(ship.name for ship in ships), kind, objective or usual)

    def boxes() -> Iterator[Checkbox]:
        return (Checkbox(ship.name, ship.name, f"{ship.design}, {ship.points} points") for ship in everyone)

    def for_an_objective() -> Iterator[Choice]:
        for typed, objective in objectives(view).items():
            yield Choice(objective.name, fought("refereed", objective=typed), objective.roles[0].line)
        yield Choice("None: a plain fight", fought("refereed", objective=NONE), "it takes more turns")

    points = " against ".join(str(sum(ship.points for ship in force)) for force in forces) + " points"
    some = "a side with none picked brings all"
    if passes(partial(is_to_be_refereed, view, "refereed", everyone)):
        usual = objectives(view).get(_usual_objective(view, everyone) or "")
        detail = f"{usual.name if usual else 'played here'}, a turn a day; {points}"
        yield Choice("All ships, refereed", fought("refereed"), detail)
        if not why_no_objective(view, everyone, refereed=True):
            attacker = f"all ships, refereed; {view.side_name(everyone[0].side)} attacks"
            yield TabletopQuestion("For an objective", for_an_objective, attacker, question="Which objective")
        yield Checklist("Some ships, refereed", boxes, partial(fought, "refereed"), some)
    yield Choice("All ships, at a table", fought("table"), f"on your own map; {points}")
    yield Checklist("Some ships, at a table", boxes, partial(fought, "table"), some)


def _challenge_screen(view: View) -> Screen:
    def prompt(side: Side) -> TabletopQuestion:
        forces = able_to_fight(view, view.side or 0), able_to_fight(view, side.id)
        choices = partial(
            battle_choices,
            view,
            forces,
            lambda ships, kind, objective: Challenge(
                side=f"#{side.id}", ships=ships, battle_kind=kind, objective=objective
            ),
        )
        return TabletopQuestion(side.name, choices, count(len(forces[1]), "free ship"), question="Which battle")

    prompts = list(map(prompt, _opponents(view)))
    whom = plain(prompts[0].label) if len(prompts) == 1 else "another side"
    items = prompts[0].items if len(prompts) == 1 else lambda: prompts
    text = f"**Challenge** {whom}. The battle opens when they accept."
    return Screen(lambda: text, [Row("Challenge", lambda: prompted(items(), ("Challenge",))), buttons(HOME)])


def _away_screen(until: datetime | None) -> Screen:
    spans = [Choice(count(days, "day"), Away(days=days)) for days in DAYS_AWAY]
    text = "While you are away nothing waits for you: a teammate, or else the computer, commands your ships."
    return Screen(
        lambda: f"You are away until {when(until)}." if until else text,
        [Row("Away for", lambda: spans), buttons(HOME, Choice("I am back", Away(days=0)) if until else None)],
    )
