"""Pressing every button that a command brings up, as each member, on a campaign that is then thrown away."""

from contextlib import suppress

from bot.messages import orders as messages_orders
from bot.messages import starmap
from bot.messages.button_targets import BattleStatus, FleetMap, OrdersForm, Read
from bot.messages.entries import private_events, receipt
from bot.messages.pages.battle_status import battle_status
from bot.messages.pages.todo import todo, todo_in_full
from bot.messages.render import render
from bot.reports.public_messages import public_messages
from rules.battle.battle import Battle, battle_meant, open_battles
from rules.battle.orders.calls import battle_of_call, open_call
from rules.campaign.battles.order_commands import form_for
from rules.campaign.starmap.map import star_map_of
from rules.core.draft import Command, NeedsConfirmation
from rules.core.participants import WARDROOM, Member, Player, Side
from rules.core.refusal import Refusal
from rules.engine import Submission, apply, view

BYSTANDER = Member(id=99, name="bystander")


def _refusal(target, campaign, member, journal):
    seen, last = view(campaign, member.id), journal[-1]
    try:
        if isinstance(target, Command):
            apply(campaign, Submission(target, member, last.at, last.number + 1), lambda id: bytes(32), journal)
        elif isinstance(target, OrdersForm):
            battle = battle_meant(seen, battle_of_call(seen, target.call, None), seen.side)
            if not form_for(seen, open_call(seen, battle, target.call)) and not seen.is_umpire:
                return "no ship to order"
        elif isinstance(target, BattleStatus):
            battle_meant(seen, f"#{seen.get(Battle, target.battle).id}", seen.side)
        elif isinstance(target, FleetMap):
            star_map_of(seen)
        elif isinstance(target, Read) and not private_events(last, seen):
            return "nothing to read"
    except NeedsConfirmation:
        return None
    except Refusal as refusal:
        return str(refusal)
    return None


def _private_posts(seen, entry):
    if seen.user == entry.author.id:
        yield from (("receipt", post) for post in receipt(entry, seen))
    yield from (("Read", render(event)) for event in private_events(entry, seen))
    yield from (("/todo", post) for page in (todo, todo_in_full) for post in page(seen, entry.at))
    for battle in open_battles(seen):
        yield from (("/battle status", post) for post in battle_status(seen, battle, entry.at))
        with suppress(Refusal):
            yield from (("/battle map", post) for post in messages_orders.map_page(seen, battle))
    with suppress(Refusal):
        star_map_of(seen)
        yield from (("/fleet map", post) for post in starmap.map_page(seen))


def dead_buttons(campaign, journal):
    """After the last entry: private buttons that refuse their reader, and public ones that refuse everyone."""
    entry, players = journal[-1], (Member(id=p.id, name=p.name) for p in campaign.all(Player) if not p.left)
    members = list({member.id: member for member in (*players, *campaign.info.umpires, BYSTANDER)}.values())
    unplayed = [side.id for side in campaign.all(Side) if entry.author == WARDROOM and not campaign.players(side.id)]
    for button in (button for message in public_messages(entry, campaign, unplayed) for button in message.buttons):
        if all(causes := [_refusal(button.target, campaign, member, journal) for member in members]):
            yield f"{button.label}, in the channel after {entry.command.kind}: {causes[0]}"
    for member in members:
        for page, post in _private_posts(view(campaign, member.id), entry):
            for button in post.buttons:
                if cause := _refusal(button.target, campaign, member, journal):
                    yield f"{button.label}, in {page} for {member.name}: {cause}"
