"""When a refereed battle is over, and who has won it."""

from rules.battle.battle import Battle, Ending, Verdict, ships_in, sides_fighting
from rules.battle.draw_offers import let_offer_lapse
from rules.core.draft import Draft
from rules.core.ships import State
from rules.core.state import Campaign

QUIET_TURNS = 3


def points_destroyed(campaign: Campaign, battle: Battle) -> dict[int, int]:
    """By side. A ship that struck or is a hulk counts too; one that no enemy destroyed counts for all its enemies."""
    scores = dict.fromkeys(battle.sides, 0)
    for ship in ships_in(campaign, battle):
        if ship.state not in (State.ACTIVE, State.WITHDRAWN):
            enemies = [side for side in battle.sides if side != ship.side]
            for side in [ship.felled_by] if ship.felled_by in enemies else enemies:
                scores[side] += ship.points
    return scores


def beaten(campaign: Campaign, battle: Battle) -> set[int]:
    """The sides that have conceded or lost every ship. If that is all of them, the last to fall are not beaten."""
    ships = [ship for ship in ships_in(campaign, battle) if ship.side not in battle.conceded]
    last = max((ship.fell_on_turn or 0 for ship in ships), default=0)
    left = [ship for ship in ships if ship.state in (State.ACTIVE, State.WITHDRAWN)]
    left = left or [ship for ship in ships if (ship.fell_on_turn or 0) == last]
    return set(battle.sides) - {ship.side for ship in left}


def advance(draft: Draft, battle: Battle, last_shot: int | None) -> Battle | None:
    """End a refereed turn. Returns the battle in its next one, or gives it its verdict and returns None."""
    if verdict := verdict_on(draft, battle, last_shot):
        draft.update(battle, verdict=verdict)
        return None
    let_offer_lapse(draft, battle)
    return draft.update(battle, turn=battle.turn + 1)


def verdict_on(campaign: Campaign, battle: Battle, last_shot: int | None) -> Verdict | None:
    """At the end of a turn. `last_shot` is the latest turn in which anything fired."""
    sides = sides_fighting(campaign, battle)
    if len(sides) == 1:
        return Verdict(winner=sides[0], why="one-side-left", turn=battle.turn)
    why: Ending
    if not sides:
        why = "no-side-left"
    elif battle.turn >= campaign.options.battle_turns:
        why = "last-turn"
    elif last_shot is not None and battle.turn - last_shot >= QUIET_TURNS:
        why = "no-fire"
    else:
        return None
    return verdict_on_points(campaign, battle, why)


def verdict_on_points(campaign: Campaign, battle: Battle, why: Ending) -> Verdict:
    sides = sides_fighting(campaign, battle)
    scores = points_destroyed(campaign, battle)
    running = set(sides or battle.sides) - beaten(campaign, battle)
    best = [side for side in running if scores[side] == max(scores[side] for side in running)]
    tally = tuple((campaign.side_name(side), score) for side, score in scores.items())
    return Verdict(winner=best[0] if len(best) == 1 else None, why=why, turn=battle.turn, scores=tally)


def verdict_at_season_end(campaign: Campaign, battle: Battle) -> Verdict:
    return verdict_on_points(campaign, battle, "season-over")
