"""Opening a battle: at the umpire's word, or by a challenge."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from rules.battle.battle import Battle, enter_battle
from rules.battle.events import BattleOpened, Force
from rules.battle.objectives.objective import Objective
from rules.battle.objectives.opening import laid_out, open_scoresheet
from rules.battle.setup import OPEN_SPACE, Battlefield, Start, require_setting_up
from rules.battle.teams import team_name, teams_among
from rules.campaign.battles.events import Challenged, Challengers, LeftToTheTable, ScenarioSetupUsed
from rules.campaign.battles.resolve import referee_of
from rules.campaign.diplomacy.treaties import fix_teams, require_war, teams_for
from rules.campaign.files.objectives import objective_named
from rules.campaign.files.scenarios import SavedBattleSetup, setup_for, setup_named
from rules.campaign.games import game_of, games_of
from rules.campaign.proposals import ProposedAction, propose
from rules.campaign.starmap.map import on_the_map
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Event
from rules.core.last_seen import LastSeen
from rules.core.names import LONGEST_NAME, find, fold, keyword, names_in, new_name
from rules.core.participants import Member, Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet, ship_named
from rules.core.state import Campaign
from rules.officers.actions import refill_actions
from rules.officers.officer import aboard

KINDS = ("refereed", "table")


def free_ships(campaign: Campaign, side: int | None = None) -> list[Ship]:
    return [ship for ship in fleet(campaign, side) if ship.battle is None]


def ships_listed(campaign: Campaign, typed: str) -> list[Ship]:
    """Ships and whole sides, with commas between."""
    known: list[Ship | Side] = [*fleet(campaign), *campaign.all(Side)]
    ships: list[Ship] = []
    for name in names_in(typed, (each.name for each in known)):
        named = find(name, known, "ship or side")
        ships += [named] if isinstance(named, Ship) else free_ships(campaign, named.id)
    return list({ship.id: ship for ship in ships}.values())


def require_two_free_sides(campaign: Campaign, ships: Sequence[Ship]) -> None:
    for ship in ships:
        if ship.battle is not None:
            raise Refusal(f"{ship.name} is already in {campaign.get(Battle, ship.battle).name}.")
    sides = {ship.side for ship in ships}
    if len(sides) < 2:
        only = f"only {campaign.side_name(min(sides))} has any here" if sides else "there are none"
        raise Refusal(f"A battle needs free ships of two sides, and {only}. See `/ship list`.")


def is_to_be_refereed(campaign: Campaign, typed: str | None, ships: Sequence[Ship]) -> bool:
    """Unless told otherwise, the bot referees whatever it can. To a referee, a team counts as one side."""
    first_of = {side: team[0] for team in teams_for(campaign, (ship.side for ship in ships)) for side in team}
    hindrance = _why_not_refereed([ship.replace(side=first_of[ship.side]) for ship in ships])
    refereed = not hindrance if typed is None else keyword(typed, KINDS, "kind of battle") == "refereed"
    if refereed and hindrance:
        raise Refusal(f"{hindrance} Use `kind:table`.")
    return refereed


def _why_not_refereed(ships: Sequence[Ship]) -> str | None:
    if other := next((ship for ship in ships if ship.game != ships[0].game), None):
        return (
            f"A refereed battle is of one game, and {ships[0].name} is a {ships[0].design} "
            f"while {other.name} is a {other.design}."
        )
    if ships and (referee := game_of(ships[0]).referee):
        return referee.why_not(ships)
    return f"{ships[0].name} is a {ships[0].design}, whose game is fought only at a table." if ships else None


def _unused_name(campaign: Campaign, typed: str | None) -> str:
    """A name that an earlier battle had gets a number."""
    battles = campaign.all(Battle)
    taken = {fold(battle.name) for battle in battles}
    stem = new_name(typed, "battle", (battle.name for battle in battles if battle.open)) if typed else "Battle"
    if typed and fold(stem) not in taken:
        return stem
    names = (f"{stem[: LONGEST_NAME - len(str(n)) - 1]} {n}" for n in count(2 if typed else len(battles) + 1))
    return next(name for name in names if fold(name) not in taken)


def open_battle(
    draft: Draft,
    name: str | None,
    ships: Sequence[Ship],
    refereed: bool,
    field: Battlefield | None = None,
    story: Sequence[Event] = (),
) -> Battle:
    """Without a `field`, a scenario's own fleets meet on its table, and any others in open space.

    The `story` of how they met is told before the first call for orders.
    """
    require_two_free_sides(draft, ships)
    setup = None if field else setup_for(draft, ships)
    field = field or (setup.battlefield if setup else OPEN_SPACE)
    battle = draft.put(
        Battle(
            id=draft.new_id(),
            name=_unused_name(draft, name),
            refereed=refereed,
            scramble=field.scramble,
            sides=tuple(sorted({ship.side for ship in ships})),
            ships=tuple(sorted(ship.id for ship in ships)),
        )
    )
    fix_teams(draft, battle.id, battle.sides)
    for ship in ships:
        draft.drop(LastSeen, ship.id)
        mustered = tuple(officer.id for officer in aboard(draft, ship.id))
        draft.update(ship, battle=battle.id, fought_week=draft.week, claimed=(), mustered=mustered)
        refill_actions(draft, ship.id, battle.id)
        game_of(ship).on_battle_start(draft, ship, field)
    forces = (
        Force(side=name, ships=tuple(s.ref for s in own), points=sum(s.points for s in own))
        for team in teams_among(draft, battle.id, battle.sides)
        for name, own in [(team_name(draft, battle.id, team[0]), [ship for ship in ships if ship.side in team])]
    )
    players = (player.id for side in battle.sides for player in draft.present(side, draft.now))
    draft.emit(
        BattleOpened(
            battle=battle.id,
            name=battle.name,
            forces=tuple(forces),
            refereed=refereed,
            game=games_of(ships)[0].name,
            mentions=tuple(players),
        ),
        *story,
        draft.dice.commit(battle.name, battle.id),
    )
    if setup:
        draft.emit(ScenarioSetupUsed(scenario=setup.name))
    for game in dict.fromkeys(map(game_of, ships)):
        game.on_battle_opened(draft, battle)
    draft.concerns.add(battle.id)
    if refereed:
        _begin_refereed(draft, battle, ships, field)
    return battle


def _begin_refereed(draft: Draft, battle: Battle, ships: Sequence[Ship], field: Battlefield) -> None:
    """A scenario's objective is left out where it cannot be played."""
    game, objective = game_of(ships[0]), None if why_no_objective(draft, ships, refereed=True) else field.objective
    if objective and game.map_units == "hexes":
        objective = objective.on_hexes(game.name)
    attackers = (name for ship in ships if fold(name := draft.side_name(ship.side)) == fold(field.attacker or ""))
    field = field.replace(objective=objective, attacker=next(attackers, draft.side_name(ships[0].side)))
    hulls = {ship.id: game.hull_left(draft, ship) for ship in ships}
    merchants = {ship.id for ship in ships if game.is_merchant(draft, ship)}
    open_scoresheet(draft, battle, field, hulls, merchants, game.hides_damage(draft))
    referee_of(draft, battle).begin(draft, battle, laid_out(draft, battle, field))


def why_no_objective(campaign: Campaign, ships: Sequence[Ship], refereed: bool) -> str | None:
    if not refereed:
        return "Only a refereed battle has an objective. At a table, the players judge who has won."
    if (sides := len(teams_for(campaign, sorted({ship.side for ship in ships})))) > 2:
        return f"An objective is for two sides, and this battle has {sides}. Name the `ships` of two."
    if ships and not game_of(ships[0]).map_units:
        return f"{game_of(ships[0]).title} battles have no map, and so no objectives."
    return None


def _objective_for(campaign: Campaign, typed: str, ships: Sequence[Ship], refereed: bool) -> Objective | None:
    objective = objective_named(campaign, typed)
    if objective and (hindrance := why_no_objective(campaign, ships, refereed)):
        raise Refusal(hindrance)
    return objective


def _field_for(campaign: Campaign, ships: Sequence[Ship], objective: Objective | None) -> Battlefield:
    """An objective that is chosen sets its own table. A scenario's own fleets keep their chain of command."""
    setup = setup_for(campaign, ships)
    usual = setup.battlefield if setup else OPEN_SPACE
    return (
        Battlefield(objective=objective, assignments=usual.assignments) if objective else usual.replace(objective=None)
    )


def _is_left_to_the_table(ships: Sequence[Ship], setup: SavedBattleSetup | None) -> bool:
    referee, field = game_of(ships[0]).referee if ships else None, setup.battlefield if setup else OPEN_SPACE
    return bool(
        referee and referee.approach.table_unless_placed and not (field.sides or field.ships or field.objective)
    )


class StartBattle(Command):
    kind: Literal["start-battle"] = "start-battle"
    name: str | None = None
    battle_kind: str | None = None
    ships: str | None = None
    scenario: str | None = None
    objective: str | None = None
    """The side of the first ship attacks."""

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("start a battle outright; a player may `/battle challenge`")
        setup = setup_named(draft, self.scenario, with_ships=not self.ships) if self.scenario else None
        ships = ships_listed(draft, self.ships) if self.ships else free_ships(draft)
        if setup and setup.ships and not self.ships:
            ships = [ship for ship in ships if fold(ship.name) in map(fold, setup.ships)]
        refereed, story = is_to_be_refereed(draft, self.battle_kind, ships), []
        unsaid = refereed and not (self.battle_kind or self.objective)
        if unsaid and _is_left_to_the_table(ships, setup or setup_for(draft, ships)):
            refereed, story = False, [LeftToTheTable(audience=Audience(users=(draft.author.id,)))]
        field = setup.battlefield if setup else None
        if self.objective:
            objective = _objective_for(draft, self.objective, ships, refereed)
            field = field.replace(objective=objective, attacker=None) if field else _field_for(draft, ships, objective)
        open_battle(draft, self.name, ships, refereed, field, story)


class Place(Command):
    kind: Literal["place"] = "place"
    ship: str
    x: float
    y: float
    course: int
    velocity: int

    def summary(self) -> str:
        """The enemy may not have detected the ship."""
        return self.summary_without("course", "velocity")

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("place a ship")
        ship, at = ship_named(draft.view(), self.ship), (self.x, self.y)
        if ship.battle is None:
            raise Refusal(f"{ship.name} is not in a battle. Open one with `/umpire battle start`.")
        battle = enter_battle(draft, f"#{ship.battle}")
        require_setting_up(battle, at, self.course, self.velocity)
        start = Start(name=ship.name, at=at, course=self.course, velocity=self.velocity)
        referee_of(draft, battle).place(draft, ship, start)


class Challenging(ProposedAction):
    kind: Literal["challenging"] = "challenging"
    ships: tuple[int, ...]
    refereed: bool = False
    field: Battlefield | None = None
    """If the challenge chose its objective."""

    def carry_out(self, draft: Draft, mover: Member) -> None:
        afloat = {ship.id: ship for ship in fleet(draft)}
        if not afloat.keys() >= set(self.ships):
            raise Refusal("A ship in that challenge has since been lost. Decline it, and make another.")
        open_battle(draft, None, [afloat[id] for id in self.ships], self.refereed, self.field)


def _challengers(campaign: Campaign, ships: Sequence[Ship]) -> Challengers:
    names, points = tuple(ship.name for ship in ships), sum(ship.points for ship in ships)
    return Challengers(side=campaign.side_name(ships[0].side), ships=names, points=points)


class Challenge(Command):
    """A side none of whose ships is named brings all that are free."""

    kind: Literal["challenge"] = "challenge"
    side: str
    ships: str | None = None
    battle_kind: str | None = None
    objective: str | None = None
    """The challenger attacks."""

    def apply(self, draft: Draft) -> None:
        own, other = draft.own_side("`/umpire battle start` needs none"), draft.side_named(self.side)
        draft.act_for(own, "That challenge")
        if other.id == own:
            raise Refusal(f"You play {other.name}. Challenge another side.")
        require_war(draft, (own, other.id))
        named = ships_listed(view := draft.view(), self.ships or "")
        if strangers := [ship.name for ship in named if ship.side not in (own, other.id)]:
            raise Refusal(f"{strangers[0]} belongs to neither your side nor {other.name}.")
        ours, theirs = ([s for s in named if s.side == side] or free_ships(view, side) for side in (own, other.id))
        if mapped := next((ship for ship in (*ours, *theirs) if on_the_map(draft, ship)), None):
            raise Refusal(f"{mapped.name} is on the star map, where battles open as fleets meet. Use `/fleet move`.")
        require_two_free_sides(draft, [*ours, *theirs])
        refereed = is_to_be_refereed(draft, self.battle_kind, [*ours, *theirs])
        ships, field = [*ours, *theirs], None
        if self.objective:
            field = _field_for(draft, ships, _objective_for(draft, self.objective, ships, refereed))
        motion = Challenging(ships=tuple(ship.id for ship in ships), refereed=refereed, field=field)
        objective = field.objective if field else None
        setup = None if objective else setup_for(draft, ships)
        forces = _challengers(draft, ours), _challengers(draft, theirs)
        request = Challenged(forces=forces, refereed=refereed, scenario=setup.name if setup else None)
        if objective:
            request = request.replace(objective=objective.name, their_line=objective.roles[1].line)
        if refereed and not draft.players(other.id) and not other.umpires_own:
            draft.emit(request.replace(accepted_by_computer=True))
            motion.carry_out(draft, draft.author)
        else:
            propose(draft, motion, [other.id], request)
