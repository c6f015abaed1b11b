"""A battle's score and its objective, in words."""

from collections.abc import Iterator, Sequence

from bot.messages.markdown import bold, bullets, lines, paragraphs, plain
from rules.battle.battle import Battle
from rules.battle.maps.map_view import Zone
from rules.battle.objectives.goals import task_of
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.score import FLEET_WORTH, score_table
from rules.battle.objectives.scoresheet import last_turn, sheet_of
from rules.battle.teams import team_name
from rules.core.english import count, listed
from rules.core.ships import Ship
from rules.core.state import View


def lead_text(score: Sequence[tuple[str, int]], reader: str | None = None) -> str:
    """Such as `Klingon leads 4 to 2`, or to a side `You trail 2 to 4`. Names are not escaped."""
    (first, most), (_, second), *_ = sorted(score, key=lambda each: -each[1])
    if most == second and dict(score).get(reader or "", most) == most:
        return f"Level at {most} to {most}"
    if reader in dict(score):
        return f"You lead {most} to {second}" if reader == first else f"You trail {dict(score)[reader]} to {most}"
    return f"{first} leads {most} to {second}"


def score_line(view: View, battle: Battle) -> str:
    reader = team_name(view, battle.id, view.side) if view.side else None
    lead, objective = lead_text(score_table(view, battle), reader), sheet_of(view, battle).objective
    return plain(f"{objective} · {lead}." if objective else f"{lead}.")


def score_and_task(view: View, battle: Battle) -> str:
    """With what the objective asks of the reader's side."""
    role = sheet_of(view, battle).role_of(view.side)
    return lines(score_line(view, battle), plain(task_of(view, role)) if role else None)


def how_to_win(view: View, battle: Battle) -> str:
    sheet = sheet_of(view, battle)
    rule = (
        f"After turn {last_turn(view, battle)} the higher score wins; before then, the last side left. "
        f"A whole fleet is worth {FLEET_WORTH} points: half as its hulls are shot away, and half as its ships are lost."
    )
    hidden = " Damage is hidden, so it is counted at the end." * sheet.hides_damage
    return paragraphs(rule + hidden, *roles_text(view, battle))


def roles_text(view: View, battle: Battle) -> Iterator[str]:
    for side, role in sheet_of(view, battle).roles:
        start = [f"Starts with {count(role.head_start, 'point')}"] * bool(role.head_start)
        goals = (plain(_goal_text(view, goal)) for goal in role.goals)
        head = f"{bold(team_name(view, battle.id, side))}, the {plain(role.name.lower())}: {plain(role.line)}"
        yield lines(head, bullets([*start, *goals]))


def _goal_text(view: View, goal: Goal) -> str:
    ships = listed((ship.name for ship in view.each(Ship, goal.ships)), most=4)
    near = f"within {goal.radius:g} {'hexes' if goal.on_hexes else 'MU'} of {goal.place}"
    text = {
        "hold": f"{goal.worth} a turn for the stronger force {near}",
        "leave": f"{goal.worth} for {ships} passing {goal.place}",
        "attack": f"{goal.worth} more for destroying {ships}",
        "protect": f"{goal.worth} while no harm comes to {ships}",
        "land": f"{goal.worth} for {ships} ending a turn {near}, at speed {goal.speed} or less",
        "bombard": f"{goal.worth} a turn for {ships} {near}",
    }[goal.do]
    return text + (f", up to {goal.most}" if goal.most else "") + "; all of it wins at once" * goal.wins


def zone_text(zone: Zone, unit: str) -> str:
    """For the key beside a map."""
    x, y = zone.at
    if zone.edge:
        line = f"x = {x:g}" if zone.edge in ("left", "right") else f"y = {y:g}"
        return f"🎯 {plain(zone.name)}: the line {line}, crossed towards the {zone.edge}"
    return f"🎯 {plain(zone.name)}: within {zone.radius:g} {unit} of {x:g}, {y:g}"
