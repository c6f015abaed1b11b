"""The campaigns that are kept in memory."""

from collections import OrderedDict

from bot.store.campaigns import Loaded

CAMPAIGNS_IN_MEMORY = 128


class Cache:
    """Those that people used last, and one more for the scheduler. A night of deadlines pushes out none in play."""

    def __init__(self) -> None:
        self._in_play: OrderedDict[int, Loaded] = OrderedDict()
        self._passing: Loaded | None = None

    def get(self, id: int) -> Loaded | None:
        return self._passing if self._passing and self._passing.id == id else self._in_play.get(id)

    def keep(self, loaded: Loaded, in_play: bool) -> Loaded:
        if in_play:
            self.forget(loaded.id)
            self._in_play[loaded.id] = loaded
            if len(self._in_play) > CAMPAIGNS_IN_MEMORY:
                self._in_play.popitem(last=False)
        elif loaded.id in self._in_play:
            self._in_play[loaded.id] = loaded
        else:
            self._passing = loaded
        return loaded

    def forget(self, id: int) -> None:
        self._in_play.pop(id, None)
        if self._passing and self._passing.id == id:
            self._passing = None
