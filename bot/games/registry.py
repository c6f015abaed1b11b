"""The games that the bot presents. Nothing else imports a game's folder."""

from bot.cogs import COMMANDS
from bot.games.fasa.presenter import FasaPresenter
from bot.games.fullthrust.presenter import FullThrustPresenter
from bot.games.starcruiser.presenter import StarCruiserPresenter
from bot.messages.presenter import PRESENTERS, GameCommand, Presenter

GAME_PRESENTERS: tuple[Presenter, ...] = (FullThrustPresenter(), StarCruiserPresenter(), FasaPresenter())


def install(presenter: Presenter) -> None:
    """Have the bot use a game's pages, and list its commands."""
    PRESENTERS[presenter.name] = presenter
    for each in presenter.slash_commands:
        _insert(each)


def _insert(new: GameCommand) -> None:
    listed = new.group.commands if new.group else COMMANDS
    place = [command.name for command in listed].index(new.before) if new.before else len(listed)
    if new.group is None:
        COMMANDS.insert(place, new.command)
        return
    # A group can only be added to at its end.
    for command in (new.command, *listed[place:]):
        new.group.remove_command(command.name)
        new.group.add_command(command)


for _presenter in GAME_PRESENTERS:
    install(_presenter)
