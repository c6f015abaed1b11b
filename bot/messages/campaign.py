"""What happens to the campaign as a whole, as posts."""

from collections.abc import Sequence

from bot.messages.button_targets import Todo
from bot.messages.markdown import bold, bullets, lines, plain, when
from bot.messages.play import play_button
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.campaign.events import (
    CampaignOpened,
    Commissioned,
    DesignsImported,
    Owed,
    Placing,
    Proposed,
    Reminded,
    Undone,
)
from rules.campaign.proposals import Consent
from rules.campaign.umpire.audit import ValueChanged
from rules.core.english import count

TODO = Button(label="To do", target=Todo(), main=True)


def standings_text(standings: Sequence[Placing]) -> str:
    """Tied sides share a place. The full stop is escaped, or Discord would renumber the list."""
    places = (1 + sum(other.score > p.score for other in standings) for p in standings)
    return lines(
        *(
            f"{place}\\. {bold(p.side)}: {count(p.victory_points, 'victory point')}; won {p.won}, drawn {p.drawn}, "
            f"lost {p.lost}; {count(p.ships, 'ship')} of {p.fleet_points} points"
            for place, p in zip(places, standings, strict=True)
        )
    )


def owed_text(owed: Sequence[Owed]) -> list[str]:
    return [f"{bold(debt.name)}: {'; '.join(map(plain, debt.chores))}" for debt in owed]


def timetable(event: CampaignOpened) -> str:
    return f"The week turns every {plain(event.schedule)}. Week 1 ends {when(event.due)}."


@render.register
def _(event: CampaignOpened) -> Post:
    return Post(
        lines(
            f"{bold(event.umpire)} umpires. {timetable(event)}",
            "Everyone keeps their side. Press **Play** to give orders, or to join."
            if event.after
            else "Take a side with **Play** or `/campaign join`. After that, `/todo` is the one command to remember.",
        ),
        title=f"🚀 {plain(event.name)} begins",
        buttons=(play_button(),),
    )


@render.register
def _(event: Commissioned) -> Post:
    crew = (f"{plain(berth.post)}: {plain(berth.officer)}, {count(berth.points, 'point')}" for berth in event.crew)
    facts = f"{plain(event.design)}, {event.points} points, {event.condition}"
    head = f"\n🚢 {bold(event.ship)} is commissioned for {plain(event.side)}: {facts}."
    if event.allowance_left is not None:
        head += (
            f" {plain(event.side)} has {event.allowance_left} points of its allowance left, so the ship is crewed "
            f"from the reserve: {len(event.crew)} of {count(event.berths, 'berth')} filled."
        )
    elif event.pool:
        head += f" {event.pool} points in its pool to share."
    return Post(lines(head, bullets(crew)))


@render.register
def _(event: DesignsImported) -> Post:
    designs = ("; ".join([f"{bold(d.name)}, {d.points} points", *map(plain, d.remarks)]) for d in event.designs)
    deed = "saves a design" if event.built else f"imports {count(len(event.designs), 'design')}"
    head = f"📐 {plain(event.by)} {deed}, ready for `/ship commission`:"
    return Post(lines(head, bullets(designs)))


@render.register
def _(event: Proposed) -> Post:
    agree = "Confirm undo" if event.motion == "taking-back" else "Accept"
    return Post(
        lines(f"🤝 {render(event.request).text}", bullets(map(plain, event.details)), f"It expires {when(event.due)}."),
        buttons=(
            Button(label=agree, target=Consent(proposal=event.proposal, accept=True), main=True),
            Button(label="Decline", target=Consent(proposal=event.proposal, accept=False)),
        ),
        mentions=event.mentions,
    )


@render.register
def _(event: Undone) -> Post:
    head = f"↩️ Undone, on the word of {plain(event.by)}. Any dice stay on record, as void."
    return Post(lines(head, bullets(map(plain, event.entries))))


@render.register
def _(event: ValueChanged) -> Post:
    old, new = (plain("sealed" if value is None else value) for value in (event.old, event.new))
    return Post(f"{plain(event.subject)}, {plain(event.field)}: {old} → {new}")


@render.register
def _(event: Reminded) -> Post:
    return Post(
        lines(f"⏰ Week {event.week} ends {when(event.due)}. Still open:", bullets(owed_text(event.owed))),
        buttons=(TODO,),
        mentions=tuple(debt.player for debt in event.owed),
    )
