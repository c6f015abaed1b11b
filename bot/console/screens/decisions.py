"""Decisions that wait on the player. Each says what is at stake, what it costs, and what happens unanswered."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.screen import BACK, Item, Link, Row, Screen, buttons
from bot.messages.events.officer_actions import label_of
from bot.messages.markdown import bold, bullets, lines, plain
from bot.messages.paused import deadline, render_now
from bot.messages.play import decision_topic, draw_topic, promotion_topic, proposal_topic
from bot.messages.render import render
from rules.battle.answers import Answer
from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import Decision, asking
from rules.battle.draw_offers import draw_offer, yet_to_accept
from rules.battle.tabletop_choices import TabletopQuestion
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.start import Challenging
from rules.campaign.diplomacy.commands import Signing
from rules.campaign.diplomacy.prisoners import Exchanging
from rules.campaign.fleet.assignments import AnswerOffer, Assign, captains_to_place
from rules.campaign.games import game_of
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.umpire.undo import TakingBack
from rules.campaign.umpire.undone_orders import DismissUndoneOrders, undone_orders
from rules.core.choices import Choice
from rules.core.english import count, listed
from rules.core.ships import Ship, answering_for, fleet
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, Officer, at_post
from rules.officers.points_and_promotion import offer_of_admiral

MOST_DETAILS = 10
_PROPOSALS: dict[type, str] = {Challenging: "challenge", Signing: "treaty offer", Exchanging: "prisoner exchange"}


def decision_topics(view: View, now: datetime) -> Iterator[Topic]:
    links = filter(None, (reaction_link(view, decision) for decision in view.all(Decision)))
    yield from (Topic(link, due=True) for link in links)
    yield from _proposals(view)
    if view.side is not None:
        yield from _undone(view)
        yield from _draws(view)
        yield from _promotions(view, view.side)
        yield from _captains(view, view.side)
        for ship in fleet(view, view.side):
            for prompt in game_of(ship).tabletop.decisions(view, ship):
                link = Link(prompt.label, partial(_games_screen, prompt))
                yield Topic(link, due=answering_for(view, ship, now) == view.user)


def _link(label: str, key: str, text: Callable[[], str], answers: Callable[[], Iterable[Item]]) -> Link:
    return Link(label, lambda: Screen(text, [Row("Answers", lambda: (*answers(), BACK), as_buttons=True)]), key=key)


def _games_screen(prompt: TabletopQuestion) -> Screen:
    text = lines(bold(prompt.label), plain(prompt.detail))
    return Screen(lambda: text, [Row(prompt.question, prompt.items), buttons(BACK)])


def reaction_link(view: View, decision: Decision) -> Link | None:
    mine = [asked for asked in decision.open if asked.player == view.user]
    if not mine:
        return None
    battle = view.get(Battle, decision.battle)

    def screen() -> Screen:
        questions = asking(view, decision, view.user, mine).questions
        advised = {asked.number for asked in mine if asked.chance.advised}
        default = listed(dict.fromkeys(plain(label_of(q)) for q in questions if q.number in advised)) or "do nothing"
        costs = (
            f"{plain(q.ship)}: {bold(label_of(q))}, for {q.price} of {plain(q.payer)}'s {count(q.actions, 'action')}"
            for q in questions
        )
        text = lines(
            f"{bold(battle.name)} waits for you.",
            bullets(costs),
            f"Unanswered by {deadline(decision.due, view.info.paused_at)}, the officers choose: {default}.",
        )
        several = len({question.ship for question in questions}) > 1
        takes: dict[str, Choice] = {}
        for q in questions:
            label = label_of(q) + f" ({q.ship.name})" * several
            takes.setdefault(label, Choice(label, Answer(decision=decision.id, take=q.number)))
        rest = Answer(decision=decision.id, player=view.user)
        others = buttons(Choice("Let the officers decide", rest.replace(auto=True)), Choice("Pass", rest), BACK)
        return Screen(lambda: text, [Row("React", takes.values, as_buttons=True), others])

    return Link(f"A decision in {battle.name}", screen, key=decision_topic(decision.id))


def _proposals(view: View) -> Iterator[Topic]:
    for proposal in view.all(Proposal):
        own = proposal.mover.id == view.user
        asked = view.user in (member.id for member in proposal.answered_by(view))
        if own or asked or view.is_umpire:
            what = _PROPOSALS.get(type(proposal.motion), "request")
            label = f"Your {what}" if own else f"A {what} from {proposal.mover.name}"
            text, answers = partial(_proposal_text, view, proposal), partial(_proposal_answers, view, proposal)
            yield Topic(_link(label, proposal_topic(proposal.id), text, answers), due=asked and not own)


def _has_lapsed(view: View, proposal: Proposal) -> bool:
    ids = proposal.motion.ships if isinstance(proposal.motion, Challenging) else ()
    return sum(ship.afloat and ship.battle is None for ship in view.each(Ship, ids)) < len(ids)


def _proposal_text(view: View, proposal: Proposal) -> str:
    return lines(
        render(proposal.request).text,
        bullets(map(plain, proposal.details[:MOST_DETAILS])),
        f"-# and {len(proposal.details) - MOST_DETAILS} more" * (len(proposal.details) > MOST_DETAILS),
        "A ship in it is lost or already fighting, so it cannot be accepted now." * _has_lapsed(view, proposal),
        f"Unanswered, it lapses {deadline(proposal.due, view.info.paused_at)}.",
    )


def _proposal_answers(view: View, proposal: Proposal) -> Iterator[Choice]:
    own = proposal.mover.id == view.user
    if not (own or _has_lapsed(view, proposal)):
        agree = "Confirm undo" if isinstance(proposal.motion, TakingBack) else "Accept"
        yield Choice(agree, Consent(proposal=proposal.id, accept=True))
    yield Choice("Withdraw it" if own else "Decline", Consent(proposal=proposal.id, accept=False))


def _undone(view: View) -> Iterator[Topic]:
    if orders := [item.question for item in undone_orders(view) if item.question]:

        def text() -> str:
            return lines(*(render(order).text for order in orders))

        dismiss = [Choice("Dismiss", DismissUndoneOrders())]
        yield Topic(_link("Undone orders", "undone", text, lambda: dismiss), due=True)


def _draws(view: View) -> Iterator[Topic]:
    def topic(battle: Battle) -> Topic:
        def text() -> str:
            return lines(render(draw_offer(view, battle)).text, "To refuse, just play on.")

        accept = [Choice("Accept draw", Withdraw(battle=f"#{battle.id}", draw=True, turn=battle.turn))]
        # It is never due, or the console would open on it all turn for a player who means to fight on.
        return Topic(_link(f"A draw in {battle.name}", draw_topic(battle.id, battle.turn), text, lambda: accept))

    return (topic(battle) for battle in open_battles(view) if view.side in yet_to_accept(view, battle))


def _promotions(view: View, side: int) -> Iterator[Topic]:
    def topic(officer: Officer) -> Topic:
        def text() -> str:
            offer = render_now(offer_of_admiral(view, officer), view.info.paused_at).text
            return lines(offer, "They can accept once their battle is over." * (officer.battle is not None))

        answer = AnswerOffer(officer=f"#{officer.id}", refusals=officer.refusals, accept=True)
        answers = [Choice("Accept promotion", answer)] * (officer.battle is None)
        answers.append(Choice("Refuse promotion", answer.replace(accept=False)))
        key = promotion_topic(officer.id, officer.refusals)
        link = _link(f"A promotion for {ref(view, officer).name}", key, text, lambda: answers)
        return Topic(link, due=officer.battle is None)

    return (topic(o) for o in view.where(Officer, "side", side) if o.offered_admiral and o.serving)


def _captains(view: View, side: int) -> Iterator[Topic]:
    for captain, default, open in captains_to_place(view, side):
        screen = partial(_captain_screen, view, captain, default, open)
        yield Topic(Link(f"A ship for {ref(view, captain).name}", screen, key=f"captain-{captain.id}"), due=True)


def _captain_screen(view: View, captain: Officer, default: Ship, ships: list[Ship]) -> Screen:
    def choice(ship: Ship) -> Choice:
        holder = at_post(view, ship.id, BridgePost.CAPTAIN)
        detail = ship.design + (f"; relieves {ref(view, holder).name}" if holder else "")
        return Choice(f"Take {ship.name}", Assign(officer=f"#{captain.id}", ship=f"#{ship.id}"), detail)

    text = f"{bold(ref(view, captain))} has no ship. Unanswered, they take {plain(default.name)} as the week turns."
    return Screen(lambda: text, [Row("Which ship", lambda: map(choice, ships)), buttons(BACK)])
