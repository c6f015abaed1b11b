"""Boarding and raids, as posts and as a turn's news."""

from bot.games.fullthrust.events.die_line import die_line
from bot.messages.markdown import plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from bot.reports.turn_news import TurnNews, Weight, gather
from rules.core.english import count
from rules.fullthrust.boarding.events import BoardersFought, BridgeRushed, PartiesLanded, SystemRaided, TakenByBoarders


def _parties(number: int) -> str:
    return count(number, "party", "parties")


@render.register
def _(event: PartiesLanded) -> Post:
    parties = _parties(event.parties)
    if event.leader:
        return Post(prose(f"{event.leader.name} of {event.ship.name} boards {event.target.name} with {parties}."))
    return Post(prose(f"{event.ship.name} lands {parties} on {event.target.name}."))


@render.register
def _(event: BoardersFought) -> Post:
    throws = {"crew": event.crew_dice, "marines": event.marine_dice, "boarders": event.boarder_dice}
    dice = " · ".join(f"{who}: {' '.join(map(str, faces))}" for who, faces in throws.items() if faces)
    marines = f", and {count(event.marines_killed, 'unit')} of marines lost" * bool(event.marines_killed)
    result = f"{_parties(event.killed)} killed, {event.left} left{marines}"
    return Post(f"⚔️ {plain(event.ship)} fights its boarders: **{result}**." + f"\n> {dice}" * bool(dice))


@render.register
def _(event: BridgeRushed) -> Post:
    result = "it falls" if event.die >= event.need else "it holds"
    return die_line(event.leader, f"rushes the bridge of {event.ship.name}", event.die, event.need, result)


@render.register
def _(event: TakenByBoarders) -> Post:
    who = f"{event.leader.name} takes" if event.leader else f"Boarders from {event.by.name} take"
    return Post(prose(f"{who} the bridge of {event.ship.name}."))


def _raid(event: SystemRaided) -> str:
    if event.die is None:
        return f"{event.ship.name} cannot get its raiders aboard {event.target.name}"
    deed = "destroy" if event.destroyed else "fail to destroy"
    return f"Raiders from {event.ship.name} {deed} {event.system} of {event.target.name}{', and die' * event.killed}"


@render.register
def _(event: SystemRaided) -> Post:
    then = f", then {event.die}" if event.die else ""
    return Post(plain(f"{_raid(event)} (rolled {' '.join(map(str, event.beam_dice))}{then})."))


@gather.register
def _(event: SystemRaided, news: TurnNews) -> None:
    news.fired = True
    news.add(Weight.NOTABLE if event.die else Weight.MINOR, event.target, f"{_raid(event)}.")


@gather.register
def _(event: PartiesLanded | TakenByBoarders, news: TurnNews) -> None:
    if isinstance(event, TakenByBoarders) or event.leader:
        news.quote(Weight.GRAVE, event.ship, event)
    else:
        news.quote(Weight.NOTABLE, event.target, event)


@gather.register
def _(event: BoardersFought, news: TurnNews) -> None:
    news.fired = True
    if not event.left:
        news.add(Weight.NOTABLE, event.ship, f"{event.ship.name} throws back its boarders.")
