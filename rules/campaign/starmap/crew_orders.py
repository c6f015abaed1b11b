"""Orders for officers, pools and unseen ships, which are sealed once a map is laid out."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.campaign.chat import Say
from rules.campaign.fleet.assignments import AnswerOffer, Assign, RenameOfficer, Retire, Train
from rules.campaign.fleet.claims import introduce
from rules.campaign.fleet.point_awards import Share
from rules.campaign.starmap.events import OfficerNameShown
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.permissions import may_command
from rules.campaign.starmap.unseen import crews_are_sealed, is_unknown, remember_all
from rules.campaign.umpire.commands import Free
from rules.core.draft import A_SEALED_ORDER, Command, Draft
from rules.core.events import Audience
from rules.core.last_seen import LastSeen
from rules.core.names import fold
from rules.core.participants import WARDROOM
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.officers.cultures import ref
from rules.officers.lookup import officer_named, own_officer
from rules.officers.officer import Officer


@contextmanager
def sealing(draft: Draft, command: Command) -> Iterator[None]:
    """Carry out any command within this, so that the command need not know that there is a map."""
    if not draft.find(StarMap, 0) or draft.author == WARDROOM:
        yield
    elif side := _crew_ordered(draft, command):
        remember_all(draft)
        with draft.sealed_for(side):
            yield
        _seal(draft, side)
        if isinstance(command, RenameOfficer):
            _publish_new_name(draft)
    else:
        if isinstance(command, Say):
            introduce(draft, own_officer(draft, command.officer))
        yield
        if isinstance(command, Free):
            _publish_release(draft)
        if not draft.undone and not draft.concerns:
            _seal_talk_of_unknown_ships(draft)


def _crew_ordered(draft: Draft, command: Command) -> int | None:
    """The side whose officers or pools the command is for, if they are sealed."""
    subject: Ship | Officer | None = None
    if isinstance(command, Assign | Train | Retire | AnswerOffer | RenameOfficer):
        subject = officer_named(draft.view(), command.officer)
    elif not isinstance(command, Share):
        return None
    elif fold(command.ship) != "all":
        subject = ship_named(draft.view(), command.ship)
    side = subject.side if subject else draft.side_of(draft.author.id)
    if side is None or (subject and subject.battle) or not crews_are_sealed(draft, side):
        return None
    if draft.by_umpire and not may_command(draft, draft.author.id, side):
        raise Refusal(
            f"On a star map, the officers and pools of {draft.side_name(side)} are for its own players to order. "
            "`/umpire set` corrects them."
        )
    return side


def _seal(draft: Draft, side: int) -> None:
    audience = Audience(sides=(side,), users=(draft.author.id,))
    draft.summary = A_SEALED_ORDER
    draft.events[:] = (
        event if event.audience and event.audience.users else event.replace(audience=audience) for event in draft.events
    )


def _publish_new_name(draft: Draft) -> None:
    """A name places nobody, and recruits' names must avoid it. The rank is the one that everyone knows."""
    for id in [id for kind, id in draft.before if kind is Officer]:
        officer, last = draft.get(Officer, id), draft.find(LastSeen, id)
        if last and isinstance(last.known, Officer):
            draft.update(last, known=(renamed := last.known.replace(name=officer.name)))
            if last.known_to is None:
                was = ref(draft, last.known).name
                draft.emit(OfficerNameShown(was=was, officer=ref(draft, renamed), name=officer.name))


def _seal_talk_of_unknown_ships(draft: Draft) -> None:
    """What names such a ship is told only to the sides whose ships it names."""
    refs = (ref for event in draft.events if not event.audience for ref in event.refs())
    named = draft.each(Ship, {ref.id for ref in refs if ref.what == "ship"})
    if any(is_unknown(draft, ship.id) for ship in named):
        audience = Audience(sides=tuple(sorted({ship.side for ship in named})), users=(draft.author.id,))
        draft.summary = A_SEALED_ORDER
        draft.events[:] = (event if event.audience else event.replace(audience=audience) for event in draft.events)


def _publish_release(draft: Draft) -> None:
    """The umpire has announced it, so others see it too."""
    for (kind, id), was in list(draft.before.items()):
        now, last = draft.find(kind, id), draft.find(LastSeen, id)
        if not (last and isinstance(now, Officer) and isinstance(seen := last.known, Officer)):
            continue
        if isinstance(was, Officer) and (lines := now.service[len(was.service) :]):
            changes = {name: new for name, new in now if new != getattr(was, name)}
            kept = {"levels_rolled": seen.levels_rolled, "service": (*seen.service, *lines)}
            draft.update(last, known=seen.replace(**(changes | kept)))
