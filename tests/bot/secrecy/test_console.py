"""No screen or picture of the console tells apart two games that differ only in what the enemy has sealed."""

from bot.console.screens.battle import HOME
from bot.games.fullthrust import presenter
from rules.battle.orders.calls import SavedOrder
from rules.core.choices import Menu
from rules.fullthrust.choices import menus
from tests.bot.secrecy import test_every_command
from tests.bot.secrecy.twins import BY_TAP, SCREENS, VIEWERS

twins = test_every_command.twins
UMPIRES_SCREEN = ("/todo", 'click "Play"', 'click "More"', f'click "{HOME.label}"', 'choose "Umpire"')


async def test_no_screen_or_page_behind_one_tells_the_games_apart(twins):
    for viewer in (*VIEWERS, "umpire", "erin"):
        assert await twins.telling(viewer, BY_TAP) == []
    assert await twins.telling("carol", [UMPIRES_SCREEN]) == []
    assert "recent-entries" in twins.pressed
    assert await twins.telling("bob", [SCREENS]) == [SCREENS]


async def test_a_record_that_leaks_is_found(twins, monkeypatch):
    monkeypatch.setattr(SavedOrder, "seen_by", lambda self, side: True)
    assert await twins.telling("carol", [SCREENS]) == [SCREENS]


async def test_a_leak_in_one_deep_label_or_in_one_picture_is_found(twins, monkeypatch):
    def secret():
        return ", ".join(str(order.id) for order in twins.campaign.all(SavedOrder))

    def leaky_menu(chooser):
        """Two menus down, on a second page."""
        labels = [*map(str, range(30)), secret()]
        return Menu("Fire", lambda: [Menu("Rare", lambda: [Menu(label, list) for label in labels])])

    def leaky_picture(view, battle, ships, focus, honest=presenter.quick_map_for):
        picture = honest(view, battle, ships, focus)
        return picture.replace(chart=picture.chart.replace(title=secret())) if focus else picture

    for module, name, leaky in ((menus, "fire_menu", leaky_menu), (presenter, "quick_map_for", leaky_picture)):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, leaky)
            assert await twins.telling("alice", BY_TAP) == [SCREENS], name
