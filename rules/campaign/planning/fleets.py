"""Choosing a fleet within an allowance, as an umpire does for a side and a player for their own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.campaign.fleet.designs import designs
from rules.campaign.games import GAMES
from rules.campaign.planning.built_in import seasons_of, settings
from rules.core.choices import Choice, Menu, dotted
from rules.core.draft import Command
from rules.core.english import count
from rules.core.grouping import grouped
from rules.core.names import fold, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Design
from rules.core.state import Campaign

LARGEST_FLEET = 40
FLAGSHIP_SHARE = 0.4
"""Of the allowance, at most, in a suggested fleet that must be cut down."""

FleetToCommand = Callable[[tuple[str, ...]], Command]


def on_sale(campaign: Campaign, game: str) -> dict[str, Design]:
    """By folded name, the club's own first. Of two designs with one name, a command finds the earlier."""
    named: dict[str, Design] = {}
    for design in designs(campaign):
        named.setdefault(fold(design.name), design)
    return {name: design for name, design in named.items() if design.game == game}


def fleet_of(campaign: Campaign, game: str, names: Iterable[str]) -> list[Design]:
    """The designs with these names, less any that the campaign no longer has."""
    known = on_sale(campaign, game)
    return [known[fold(name)] for name in names if fold(name) in known]


def checked_fleet(campaign: Campaign, game: str, names: Sequence[str]) -> list[Design]:
    known = on_sale(campaign, game)
    if len(names) > LARGEST_FLEET:
        raise Refusal(f"That fleet has {len(names)} ships; the most is {LARGEST_FLEET}.")
    if unknown := [name for name in names if fold(name) not in known]:
        raise Refusal(f"There is no {GAMES[game].title} design called {quoted(unknown[0])}.")
    return fleet_of(campaign, game, names)


def cost(fleet: Iterable[Design]) -> int:
    return sum(design.points for design in fleet)


def names_of(fleet: Iterable[Design]) -> tuple[str, ...]:
    return tuple(design.name for design in fleet)


def within(fleet: Iterable[Design], allowance: int) -> list[Design]:
    """The designs that the allowance buys, taken in order."""
    kept: list[Design] = []
    for design in fleet:
        if design.points <= allowance and len(kept) < LARGEST_FLEET:
            kept.append(design)
            allowance -= design.points
    return kept


def _is_named_for(design: Design, culture: str) -> bool:
    return fold(design.name).startswith(f"{fold(culture)} ")


def _designs_of_people(game: str, culture: str) -> list[Design]:
    """The culture's own file of designs, or those that only it builds, or else the ordinary ones."""
    for file in GAMES[game].peoples().values():
        if all(_is_named_for(design, culture) for design in file):
            return list(file)
    season, stock = GAMES[game].season, GAMES[game].designs()
    peoples = grouped(stock, lambda design: fold((season and season.people_of(design)) or ""))
    return peoples.get(fold(culture)) or peoples.get("") or list(stock)


def own_first(offered: Iterable[Design], culture: str) -> list[Design]:
    """The club's own designs, then those of the culture's people, then the rest. Within each, the order is kept."""
    built_in = {design.name for game in GAMES.values() for design in game.every_design()}
    own = {design.name for game in GAMES for design in _designs_of_people(game, culture)}
    return sorted(offered, key=lambda d: (d.name in built_in, d.name not in own, not _is_named_for(d, culture)))


def suggested_fleet(game: str, allowance: int, culture: str = "") -> list[Design]:
    """The first scenario fleet of the culture's people, repeated until the allowance is spent."""
    stock = _designs_of_people(game, culture)
    fleets = (fleet for setting in settings() if setting.game == game for fleet in setting.fleets)
    usual = next((fleet for fleet in fleets if any(design in stock for design in fleet)), ())
    model = sorted([design for design in usual if design in stock] or stock, key=lambda design: -design.points)
    if cost(model) > allowance:
        model = [design for design in model if design.points <= FLAGSHIP_SHARE * allowance] or model
    fleet = within(model * LARGEST_FLEET, allowance)
    return fleet or within(sorted(stock, key=lambda design: -design.points), allowance)


def tally(names: Iterable[str]) -> list[str]:
    return [f"{n} × {name}" if n > 1 else name for name, n in Counter(names).items()]


def ready_fleets(game: str, command: FleetToCommand, most: int | None = None) -> Iterator[Choice]:
    """Those of the built-in seasons, each once."""
    offered = set()
    for setting in seasons_of(game):
        for side, fleet in zip(setting.scenario.side, setting.fleets, strict=True):
            names, stock = names_of(fleet), all(design in GAMES[game].designs() for design in fleet)
            if stock and names not in offered and (most is None or cost(fleet) <= most):
                offered.add(names)
                detail = dotted(f"{cost(fleet)} points", ", ".join(tally(names)))
                yield Choice(f"{side.name}, as in {setting.scenario.name}", command(names), detail)


def add_and_remove(
    campaign: Campaign, game: str, culture: str, fleet: Sequence[Design], allowance: int, command: FleetToCommand
) -> tuple[Menu, Menu]:
    names, left = names_of(fleet), allowance - cost(fleet)

    def additions() -> Iterator[Choice]:
        built_in = set(names_of(GAMES[game].every_design()))
        affordable = (d for d in on_sale(campaign, game).values() if d.points <= left and len(fleet) < LARGEST_FLEET)
        for design in own_first(affordable, culture):
            officers = count(design.berths, "officer") if design.berths else ""
            detail = dotted(f"{design.points} points", officers, "the club's own" * (design.name not in built_in))
            yield Choice(f"Add {design.name}", command((*names, design.name)), detail)

    def removals() -> Iterator[Choice]:
        for name, n in {name: n for n, name in enumerate(names)}.items():
            yield Choice(f"Remove {name}", command(names[:n] + names[n + 1 :]), f"{fleet[n].points} points back")

    return Menu("Add a ship", additions, f"{left} points left"), Menu("Remove a ship", removals)
