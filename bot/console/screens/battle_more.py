"""What is seldom wanted in a refereed battle, one screen down from the fleet's."""

from collections.abc import Iterator

from bot.console.prompts import HOME
from bot.console.screen import BACK, Item, Jump, Link, Row, Screen, buttons
from bot.messages.button_targets import BattleStatus
from bot.messages.markdown import bold, paragraphs
from bot.messages.post import Button
from bot.messages.presenter import presenter_in
from bot.messages.score import how_to_win
from rules.battle.battle import Battle, sides_fighting
from rules.battle.draw_offers import yet_to_accept
from rules.campaign.battles.delegate import Delegate, may_delegate
from rules.campaign.battles.end import Withdraw
from rules.core.choices import Choice
from rules.core.model import Tagged
from rules.core.state import View

DELEGATE = "Leave it to the captains"
TAPS = (
    "Every tap is saved, and kept from the enemy. **Send** says that you are done; until the turn goes ahead you can "
    "still change your mind. If you do not send, your orders count at the deadline."
)


def status_button(battle: Battle) -> Button:
    return Button(label="Status", target=BattleStatus(battle=battle.id))


def more_screen(view: View, battle: Battle, teammates: Row) -> Screen:
    pages = buttons(
        Link("Map", lambda: _map_screen(view, battle)),
        status_button(battle),
        Link("Rules", lambda: _rules_screen(view, battle)),
        label="Pages",
    )
    endings = Row("Endings", lambda: _endings(view, battle), as_buttons=True)
    return Screen(lambda: bold(battle.name), [teammates, pages, endings, buttons(BACK, Jump(HOME.label, up=2))])


def _endings(view: View, battle: Battle) -> Iterator[Item]:
    if view.side not in sides_fighting(view, battle) or view.side in battle.conceded:
        return
    if may_delegate(view, battle):
        yield Link(DELEGATE, lambda: _delegate_screen(battle))
    if view.side in yet_to_accept(view, battle):
        yield Choice("Accept the draw", Withdraw(battle=f"#{battle.id}", draw=True, turn=battle.turn))
    elif view.side not in battle.offering_draw:
        yield Choice("Offer a draw", Withdraw(battle=f"#{battle.id}", draw=True))
    yield Choice("Concede", Withdraw(battle=f"#{battle.id}"))


def _delegate_screen(battle: Battle) -> Screen:
    text = "Once every player in it agrees, the captains fight all the rest of the battle at once."
    agree = Choice("Fight it out", Delegate(battle=f"#{battle.id}"))
    return Screen(lambda: paragraphs(bold(battle.name), text), [buttons(agree, BACK)], closes=True)


def _map_screen(view: View, battle: Battle) -> Screen:
    def picture() -> Tagged | None:
        presenter = presenter_in(view, battle)
        has_map = presenter.console_picture(view, battle, (), None)
        return next((post.picture for post in presenter.map_page(view, battle)), None) if has_map else None

    return Screen(lambda: bold(battle.name), [buttons(Jump(BACK.label, up=2))], picture)


def _rules_screen(view: View, battle: Battle) -> Screen:
    def text() -> str:
        winning = how_to_win(view, battle)
        return paragraphs(presenter_in(view, battle).console_guide, TAPS, winning, "`/help` and `/rule` have more.")

    return Screen(text, [buttons(Jump(BACK.label, up=2))])
