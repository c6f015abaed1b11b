"""What happens in any battle, as posts."""

from bot.messages.button_targets import BattleReport, BattleStatus
from bot.messages.events.officer_actions import label_of
from bot.messages.markdown import bold, bullets, headed, lines, paragraphs, plain, when
from bot.messages.post import MOST_BUTTONS, Button, Post
from bot.messages.presenter import presenter_of
from bot.messages.render import render
from rules.battle.answers import Answer
from rules.battle.awards import awards
from rules.battle.events import (
    BattleClosed,
    BattleOpened,
    DecisionAsked,
    DrawOffered,
    PointsEarned,
    Reported,
    ShipFell,
    ShipOutcome,
    TurnBegan,
)
from rules.battle.victory import QUIET_TURNS
from rules.campaign.battles.end import Withdraw
from rules.core.english import count, listed
from rules.core.ships import State

_FALLS = {
    State.DESTROYED: "💥 {} is **destroyed**",
    State.EXPLODED: "💥 {} has **exploded**",
    State.SURRENDERED: "🏳️ {} has **surrendered**",
    State.HULK: "{} is a drifting **hulk**",
    State.WITHDRAWN: "{} has withdrawn",
}


@render.register
def _(event: BattleOpened) -> Post:
    forces = (f"{bold(f.side)} ({f.points} points): {listed(map(plain, f.ships))}" for f in event.forces)
    presenter = presenter_of(event)
    return Post(
        paragraphs(bullets(forces), presenter.refereed_guide if event.refereed else presenter.table_guide),
        title=f"⚔️ {plain(event.name)} begins",
        buttons=(Button(label="Status", target=BattleStatus(battle=event.battle)), *presenter.opening_buttons(event)),
        mentions=event.mentions,
    )


@render.register
def _(event: Reported) -> Post:
    return Post()  # its Undo button needs the entry's number, which `public_messages` adds


@render.register
def _(event: DecisionAsked) -> Post:
    questions = (
        f"{plain(q.ship)}: {plain(label_of(q))}, for {q.price} of {plain(q.payer)}'s {count(q.actions, 'action')}"
        for q in event.questions
    )
    ships = {question.ship for question in event.questions}
    takes = [
        Button(
            label=label_of(q) if len(ships) == 1 else f"{label_of(q)} ({q.ship.name})",
            target=Answer(decision=event.decision, take=q.number),
        )
        for q in event.questions[: MOST_BUTTONS - 5]
    ]
    rest = Answer(decision=event.decision, player=event.player)
    return Post(
        lines(
            "\n❓ **Your call**:",
            bullets(questions),
            f"Unanswered, the officers decide {when(event.due)}.",
        ),
        buttons=(
            *takes,
            Button(label="Let the officers decide", target=rest.replace(auto=True), main=True),
            Button(label="Pass", target=rest),
        ),
        mentions=(event.player,),
    )


@render.register
def _(event: ShipFell) -> Post:
    if event.boarded and event.by:
        return Post(f"🏴 {bold(event.ship)} is **captured** by {plain(event.by)}.")
    victor = (
        f" {'to' if event.state is State.SURRENDERED else 'under the fire of'} {plain(event.by)}" if event.by else ""
    )
    return Post(f"{_FALLS[event.state].format(bold(event.ship))}{victor}.")


@render.register
def _(event: PointsEarned) -> Post:
    why = awards()[event.award].why.format(event.victim)
    return Post(f"{plain(event.ship)} earns {count(event.points, 'point')}: {plain(why)}. Its pool is {event.pool}.")


@render.register
def _(event: TurnBegan) -> Post:
    return Post(f"⏩ {bold(event.name)}: turn {event.turn} begins.")


@render.register
def _(event: DrawOffered) -> Post:
    accept = Withdraw(battle=f"#{event.battle}", draw=True, turn=event.turn)
    return Post(
        f"🤝 {listed(map(plain, event.by))} {'offer' if event.by[1:] else 'offers'} a draw in {bold(event.name)}. "
        f"{listed(map(plain, event.to))} can accept until turn {event.turn} ends.",
        buttons=(Button(label="Accept draw", target=accept),),
        mentions=event.mentions,
    )


def _outcome(outcome: ShipOutcome) -> str:
    facts = [outcome.condition, *([outcome.state] if outcome.state is not State.ACTIVE else [])]
    if outcome.prize_of:
        facts.append(f"now a prize of {plain(outcome.prize_of)}; its officers are prisoners")
    elif outcome.state is State.SURRENDERED:
        facts.append("freed by its side's victory")
    if outcome.earned_in_all:
        facts.append(f"{count(outcome.earned_in_all, 'point')} to its pool")
    return f"{plain(outcome.ship)}: {', '.join(facts)}"


def verdict_text(event: BattleClosed) -> str:
    """Why a refereed battle ended as it did, without markdown."""
    if (verdict := event.verdict) is None:
        return event.why
    if verdict.why == "one-side-left":
        return f"Only {event.winner} {'are' if event.allied else 'is'} left in the fight."
    if verdict.why == "objective-met":
        return f"{event.winner} {'have met their' if event.allied else 'has met its'} objective: {verdict.objective}."
    endings = {
        "lead-safe": "The lead cannot be caught",
        "no-weapons": "No ship can fire again",
        "objective-over": "The objective has been played out",
        "no-side-left": "No side is left in the fight",
        "last-turn": f"Turn {verdict.turn} was the last",
        "no-fire": f"Nobody has fired for {QUIET_TURNS} turns",
        "season-over": "The season is over",
    }
    tally = listed(f"{side} {score}" for side, score in verdict.scores)
    if not verdict.on_score:
        return f"{endings[verdict.why]}, so points destroyed decide: {tally}."
    narrowly = f" {event.winner} {'are' if event.allied else 'is'} ahead by a part of a point." * verdict.by_fractions
    return f"{endings[verdict.why]}, so the score decides: {tally}.{narrowly}"


def result_text(event: BattleClosed) -> str:
    sides = dict.fromkeys(outcome.side for outcome in event.outcomes)
    if event.losers and (drawn := listed(plain(side) for side in sides if side not in event.losers)):
        return f"A draw for {drawn}, and a defeat for {listed(map(plain, event.losers))}"
    return f"{bold(event.winner)} {'win' if event.allied else 'wins'}" if event.winner else "A draw"


@render.register
def _(event: BattleClosed) -> Post:
    sides, result = dict.fromkeys(outcome.side for outcome in event.outcomes), result_text(event)
    return Post(
        paragraphs(
            f"{result}, after {count(event.turns, 'turn')}. {plain(verdict_text(event))}".strip(),
            *(headed(plain(side), (_outcome(o) for o in event.outcomes if o.side == side)) for side in sides),
            headed("Killed", map(plain, event.dead)),
            headed("Mentioned in dispatches", (f"{plain(d.officer)} {render(d.what).text}" for d in event.deeds)),
            "-# The umpire may reward these with `/umpire officer award`." if event.deeds else "",
        ),
        title=f"🏁 {plain(event.name)} is over",
        buttons=(Button(label="Battle report", target=BattleReport(battle=event.battle)),) if event.refereed else (),
    )
