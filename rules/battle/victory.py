"""When a refereed battle is over, and who has won it."""

from collections.abc import Sequence

from rules.battle.battle import Battle, Ending, Verdict, ships_in, sides_fighting
from rules.battle.draw_offers import let_offer_lapse
from rules.battle.objectives.goals import ROUNDING
from rules.battle.objectives.outlook import (
    has_places_to_win,
    is_lead_safe,
    sides_that_got_away,
    sides_with_mission_done,
)
from rules.battle.objectives.score import exact_score, score_table, whole
from rules.battle.objectives.scoresheet import last_turn, sheet_of
from rules.battle.objectives.scoring import ShipReading, score_turn
from rules.battle.teams import team_of, teams_among
from rules.core.draft import Draft
from rules.core.ships import State
from rules.core.state import Campaign

QUIET_TURNS = 3


def beaten(campaign: Campaign, battle: Battle) -> set[int]:
    """The sides that have conceded, or whose team has lost every ship. If all have, the last to fall are not beaten."""
    ships = [ship for ship in ships_in(campaign, battle) if ship.side not in battle.conceded]
    last = max((ship.fell_on_turn or 0 for ship in ships), default=0)
    left = [ship for ship in ships if ship.state in (State.ACTIVE, State.WITHDRAWN)]
    left = left or [ship for ship in ships if (ship.fell_on_turn or 0) == last]
    standing = {side for ship in left for side in team_of(campaign, battle.id, ship.side)}
    return (set(battle.sides) - standing) | set(battle.conceded)


def teams_fighting(campaign: Campaign, battle: Battle) -> list[int]:
    """The first side of each, which stands for its team as a winner."""
    return [team[0] for team in teams_among(campaign, battle.id, sides_fighting(campaign, battle))]


def _teams_unbeaten(campaign: Campaign, battle: Battle) -> set[int]:
    return {team_of(campaign, battle.id, side)[0] for side in set(battle.sides) - beaten(campaign, battle)}


def advance(draft: Draft, battle: Battle, last_shot: int | None, readings: Sequence[ShipReading] = ()) -> Battle | None:
    """End a refereed turn. Returns the battle in its next one, or gives it its verdict and returns None.

    Without `readings`, only the ships that are lost score.
    """
    score_turn(draft, battle, readings)
    if verdict := verdict_on(draft, battle, last_shot, readings):
        draft.update(battle, verdict=verdict)
        return None
    let_offer_lapse(draft, battle)
    return draft.update(battle, turn=battle.turn + 1)


def verdict_on(
    campaign: Campaign, battle: Battle, last_shot: int | None, readings: Sequence[ShipReading] = ()
) -> Verdict | None:
    """At the end of a turn. `last_shot` is the latest turn in which anything fired."""
    sides, objective = teams_fighting(campaign, battle), sheet_of(campaign, battle).objective
    done = [side for side in sides_with_mission_done(campaign, battle) if side in _teams_unbeaten(campaign, battle)]
    if len(done) == 1:
        return Verdict(winner=done[0], why="objective-met", turn=battle.turn, objective=objective)
    contenders = _contenders(campaign, battle)
    if len(sides) == 1 and contenders <= set(sides):
        return Verdict(winner=sides[0], why="one-side-left", turn=battle.turn)
    why: Ending | None
    if done or len(sides) == 1:
        why = "objective-over"
    elif not sides:
        why = "no-side-left"
    elif battle.turn >= last_turn(campaign, battle):
        why = "last-turn"
    else:
        why = _why_nothing_is_left(campaign, battle, last_shot, readings)
    return verdict_on_points(campaign, battle, why) if why else None


def _why_nothing_is_left(
    campaign: Campaign, battle: Battle, last_shot: int | None, readings: Sequence[ShipReading]
) -> Ending | None:
    if last_shot is not None and not has_places_to_win(campaign, battle):
        if readings and not any(reading.armed for reading in readings if reading.ship.active):
            return "no-weapons"
        if battle.turns_since(last_shot) >= QUIET_TURNS:
            return "no-fire"
    return "lead-safe" if is_lead_safe(campaign, battle, readings) else None


def _contenders(campaign: Campaign, battle: Battle) -> set[int]:
    """The sides that may win on points. One that left as its objective asked need not have stayed."""
    stayed = set(teams_fighting(campaign, battle) or battle.sides)
    return (stayed | sides_that_got_away(campaign, battle)) & _teams_unbeaten(campaign, battle)


def verdict_on_points(campaign: Campaign, battle: Battle, why: Ending) -> Verdict:
    """The score is shown in whole points, and its fractions break a tie."""
    scores, running = exact_score(campaign, battle), _contenders(campaign, battle)
    top = max((scores[side] for side in running), default=0)
    best = [side for side in running if scores[side] > top - ROUNDING]
    return Verdict(
        winner=best[0] if len(best) == 1 else None,
        why=why,
        turn=battle.turn,
        scores=score_table(campaign, battle),
        on_score=True,
        by_fractions=len(best) == 1 and sum(whole(scores[side]) == whole(top) for side in running) > 1,
        objective=sheet_of(campaign, battle).objective,
    )


def verdict_at_season_end(campaign: Campaign, battle: Battle) -> Verdict:
    return verdict_on_points(campaign, battle, "season-over")
