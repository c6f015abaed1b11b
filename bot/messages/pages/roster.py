"""Officers, as pages to look at."""

from collections.abc import Iterator

from bot.messages.markdown import bold, headed, lines, paragraphs, plain
from bot.messages.news.deeds import deed_text, week_text
from bot.messages.news.obituary import character_text, obituary
from bot.messages.post import Post
from rules.battle.officers.game_rules import officer_rules
from rules.campaign.starmap.permissions import may_command
from rules.campaign.starmap.unseen import crews_are_sealed
from rules.core.choices import dotted
from rules.core.english import count, listed
from rules.core.participants import Side
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.officers.actions import actions, skills
from rules.officers.card import OfficerCard
from rules.officers.cultures import character_of, culture_of, ref
from rules.officers.medals import count_deeds
from rules.officers.officer import BridgePost, Health, Officer, aboard


def _standing(officer: Officer) -> Iterator[str]:
    yield count(officer.points, "point")
    yield f"level {officer.level}"
    if officer.serving:
        yield (
            f"{officer.actions}/{officer.allowance} actions"
            if officer.battle
            else f"{officer.level}/{officer.level} actions"
        )
    if officer.health is not Health.FIT:
        yield f"**{officer.health}**"
    if officer.captive_until is not None:
        yield f"prisoner until the end of week {officer.captive_until}"
    if officer.retired:
        yield "retired"
    if officer.leave:
        yield "training ashore"


def _role(view: View, officer: Officer) -> str:
    """The culture's title, with the plain word that commands take where the two differ."""
    culture = culture_of(view, officer.side)
    titles = [
        title if post.replace("-", " ") in (title := culture.post_title(post)).lower() else f"{title} ({post})"
        for post in officer.posts
    ]
    if officer.post is BridgePost.CAPTAIN and not officer.is_captain:
        titles[0] = "In temporary command"
    if officer.ship and not titles:
        titles = ["Passenger"]
    field = "" if set(officer.fields) <= set(officer.posts) else f"{listed(officer.fields)} field"
    return plain(", ".join(filter(None, (*titles, field))))


def officer_line(view: View, officer: Officer) -> str:
    return f"{bold(ref(view, officer))}, {_role(view, officer)}: {', '.join(_standing(officer))}"


def _crew(view: View, ship: Ship) -> str:
    pool = f", {count(ship.pool, 'point')} in the pool" if ship.pool else ""
    crew = [officer_line(view, officer) for officer in aboard(view, ship.id)]
    return headed(plain(ship.name) + pool, crew or ["No officers aboard"])


def _dated(view: View, side: int) -> str:
    hidden = crews_are_sealed(view, side) and not may_command(view, view.user, side)
    return "-# Another side's officers and pools are shown as they were when last seen in battle." * hidden


def roster(view: View, ship: Ship | None, side: Side | None) -> list[Post]:
    """Of one ship, or one side; with neither, the reader's own side, or for an onlooker all."""
    if ship:
        return [Post(paragraphs(_crew(view, ship), _dated(view, ship.side)), title="Roster")]
    side = side or view.find(Side, view.side)
    return [_side_roster(view, each) for each in ([side] if side else view.all(Side))] or [
        Post("There are no sides yet.")
    ]


def _side_roster(view: View, side: Side) -> Post:
    ashore = [officer for officer in view.all(Officer) if officer.side == side.id and officer.ship is None]
    return Post(
        paragraphs(
            *(_crew(view, ship) for ship in fleet(view, side.id) if ship.berths or aboard(view, ship.id)),
            headed("Reserve", (officer_line(view, officer) for officer in ashore if officer.serving)),
            headed("Out of service", (officer_line(view, officer) for officer in ashore if not officer.serving)),
            _dated(view, side.id),
        )
        or "No officers yet. They come with a ship: `/ship commission`.",
        title=f"Roster of {plain(side.name)}",
    )


def _card(view: View, officer: Officer) -> OfficerCard:
    culture, dead = culture_of(view, officer.side), officer.health is Health.DEAD
    rank = culture.rank_title(officer.rank)
    role = (
        "In memoriam"
        if dead
        else "Retired"
        if officer.retired
        else culture.post_title(officer.post or officer.fields[0])
    )
    return OfficerCard(
        name=officer.name,
        rank=officer.rank,
        rank_title=rank,
        side=[side.id for side in view.all(Side)].index(officer.side),
        standing=dotted(None if role == rank else role, view.side_name(officer.side), f"level {officer.level}"),
        character=character_text(character_of(view, officer)),
        deeds=count_deeds(officer.service),
        dead=dead,
    )


def service_record(view: View, officer: Officer) -> list[Post]:
    ship = view.find(Ship, officer.ship)
    place = f", aboard {ship.name}" if ship else ", in the reserve" if officer.serving else ""
    usable = (each for each in actions().values() if not ship or officer_rules(ship).offers(view, each.id))
    prices = ((action.id, action.price(skills(officer))) for action in usable if officer.serving)
    price_list = " · ".join(f"`{action}` {price}" for action, price in prices if price)
    card = _card(view, officer)
    medals = listed(medal.name for medal in card.deeds.medals)
    honours = obituary(character_of(view, officer), card.deeds) if card.dead else medals and f"Medals: {medals}."
    return [
        Post(
            paragraphs(
                lines(plain(view.side_name(officer.side) + place), _role(view, officer), ", ".join(_standing(officer))),
                plain(honours),
                price_list and f"**Prices, in actions**\n{price_list}",
                headed(
                    "Service record",
                    (f"{week_text(line.week)}: {plain(deed_text(line.deed))}" for line in officer.service),
                ),
                _dated(view, officer.side),
            ),
            title=plain(ref(view, officer)),
            picture=card,
        )
    ]
