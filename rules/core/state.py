"""A campaign's records: reading them, reading them as one person may, and writing them."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from datetime import datetime
from typing import Self, TypeVar, TypeVarTuple

from rules.core.grouping import grouped
from rules.core.last_seen import LastSeen
from rules.core.model import Personal, Record
from rules.core.names import find, fold
from rules.core.options import Options
from rules.core.participants import Attendance, CampaignInfo, IdCounter, Player, Side
from rules.core.tables.memo import Memo, Tables, copy_of
from rules.core.tables.record_table import EMPTY, Table

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Key = tuple[type[Record], int]


class Campaign:
    """Records by class and id. One that has been handed out never changes."""

    def __init__(self, tables: Tables, memo: Memo | None = None) -> None:
        self._tables = tables
        self._memo = memo or Memo()
        self._reader: tuple[int, int | None] | None = None

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Campaign":
        tables: dict[type[Record], dict[int, Record]] = {}
        for record in records:
            tables.setdefault(type(record), {})[record.id] = record
        return cls({kind: Table(rows) for kind, rows in tables.items()})

    def find(self, kind: type[R], id: int | None) -> R | None:
        return None if id is None else self._tables.get(kind, EMPTY).rows.get(id)

    def get(self, kind: type[R], id: int) -> R:
        record = self.find(kind, id)
        if record is None:
            raise LookupError(f"no {kind.__name__} {id}")
        return record

    def all(self, kind: type[R]) -> list[R]:
        return self._shown(kind, self._tables.get(kind, EMPTY).all())

    def each(self, kind: type[R], ids: Iterable[int]) -> list[R]:
        """Like `find` for each id in turn, leaving out those that are not there."""
        rows = self._tables.get(kind, EMPTY).rows
        return self._shown(kind, [rows[id] for id in ids if id in rows])

    def where(self, kind: type[R], field: str, value: Hashable) -> list[R]:
        """Those of `all` with this value, found by an index. The field must be one that no view redacts."""
        return self._shown(kind, self._tables.get(kind, EMPTY).where(field, value))

    def _shown(self, kind: type[R], records: list[R]) -> list[R]:
        return records

    def cached(self, work: Callable[[Self, *Arguments], T], *arguments: *Arguments) -> T:
        """`work(self, *arguments)`, done again only once a table that it read has been written.

        The work must only read records, and its result must not be changed.
        """

        def work_on(tables: Tables) -> T:
            twin = copy(self)
            twin._tables = tables
            return work(twin, *arguments)

        return self._memo.cached((work, self._reader, arguments), self._tables, work_on)

    def records(self) -> Iterator[Record]:
        for kind in sorted(self._tables, key=lambda kind: str(kind.__pydantic_fields__["kind"].default)):
            yield from self.all(kind)

    def highest_ids(self) -> dict[type[Record], int]:
        """Of each class that has records, sealed ones too."""
        return {kind: max(table.rows) for kind, table in self._tables.items() if table.rows}

    def by_number(self, kind: type[R], typed: str) -> R | None:
        """Buttons name things as `#12`, which holds across a renaming."""
        return self.find(kind, int(typed[1:])) if re.fullmatch(r"#[0-9]{1,18}", typed) else None

    @property
    def info(self) -> CampaignInfo:
        return self.get(CampaignInfo, 0)

    @property
    def options(self) -> Options:
        return self.info.options

    @property
    def week(self) -> int:
        return self.info.week

    def side_of(self, user: int) -> int | None:
        player = self.find(Player, user)
        return None if player is None or player.left else player.side

    def side_named(self, typed: str) -> Side:
        return self.by_number(Side, typed) or find(typed, self.all(Side), "side")

    def side_called(self, name: str) -> Side | None:
        """By its whole name, for where a new name founds a new side."""
        return next((side for side in self.all(Side) if fold(side.name) == fold(name)), None)

    def side_name(self, side: int) -> str:
        return self.get(Side, side).name

    def players(self, side: int) -> list[Player]:
        return [player for player in self.all(Player) if player.side == side and not player.left]

    def present(self, side: int, now: datetime) -> list[Player]:
        """Whom to ask: those who are attending, or failing that, those who are silent but not away."""
        return self.attending(side, now) or self._not_away(side, now)

    def attending(self, side: int, now: datetime) -> list[Player]:
        """The side's players who are neither away nor silent. With none, the computer gives its fleet orders."""
        return [player for player in self._not_away(side, now) if not self.weeks_missed(player.id)]

    def _not_away(self, side: int, now: datetime) -> list[Player]:
        return [player for player in self.players(side) if not player.away_until or player.away_until <= now]

    def weeks_missed(self, user: int) -> int:
        attendance = self.find(Attendance, user)
        return attendance.missed if attendance else 0


class View(Campaign):
    """A campaign as one person may know it: a sealed record is simply not there."""

    def __init__(self, campaign: Campaign, user: int, side: int | None) -> None:
        super().__init__(campaign._tables, campaign._memo)
        self._reader = user, side
        self.user = user
        self.side = side

    def find(self, kind: type[R], id: int | None) -> R | None:
        record: R | None = None if id is None else self._tables.get(kind, EMPTY).rows.get(id)
        if record and kind.may_be_unseen:
            record = self._as_last_seen(record)
        if record is None or kind.public or (id == self.user and isinstance(record, Personal)):
            return record
        return record.shown_to(self.side)

    def _shown(self, kind: type[R], records: list[R]) -> list[R]:
        if self._has_unseen(kind):
            records = [seen for record in records if (seen := self._as_last_seen(record))]
        if kind.public:
            return records
        if Personal in kind.__mro__:
            return [record for record in records if record.id == self.user]
        return [shown for record in records if (shown := record.shown_to(self.side))]

    def where(self, kind: type[R], field: str, value: Hashable) -> list[R]:
        if self._has_unseen(kind):
            return list(self.cached(View._index, kind, field).get(value, ()))
        return super().where(kind, field, value)

    def _index(self, kind: type[R], field: str) -> dict[Hashable, list[R]]:
        return grouped(self.all(kind), lambda record: getattr(record, field))

    def _has_unseen(self, kind: type[Record]) -> bool:
        return kind.may_be_unseen and bool(self._tables.get(LastSeen, EMPTY).rows)

    def _as_last_seen(self, record: R) -> R | None:
        """An umpire sees the truth of a side that is the umpires' own and has no player."""
        last: LastSeen | None = self._tables.get(LastSeen, EMPTY).rows.get(record.id)
        if last is None or last.side == self.side:
            return record
        if self.get(Side, last.side).umpires_own and self.is_umpire and not self.players(last.side):
            return record
        return last.in_place_of(record, self.side)

    @property
    def is_umpire(self) -> bool:
        return self.info.is_umpire(self.user)


class MutableCampaign(Campaign):
    """A campaign being changed. It copies a table on the first write, and notes what it overwrote."""

    def __init__(self, campaign: Campaign) -> None:
        self._written: dict[type[Record], Table[Record]] = {}
        self._current = copy_of(campaign._tables)
        self.before: dict[Key, Record | None] = {}
        super().__init__(self._current, campaign._memo)

    def put(self, record: R) -> R:
        self._table(type(record), record.id).put(record)
        return record

    def update(self, record: R, **changes: object) -> R:
        """Change some fields of a record as it now stands, however old the copy in hand."""
        return self.put(self.get(type(record), record.id).replace(**changes))

    def drop(self, kind: type[Record], id: int) -> None:
        if self.find(kind, id):
            self._table(kind, id).drop(id)

    def count(self, kind: type[Record]) -> int:
        return len(self._current.get(kind, EMPTY).rows)

    def count_where(self, kind: type[Record], field: str, value: Hashable) -> int:
        return len(self._current.get(kind, EMPTY).ids(field, value))

    def new_id(self) -> int:
        counter = self.find(IdCounter, 0) or IdCounter()
        return self.put(counter.replace(last=counter.last + 1)).last

    def _table(self, kind: type[Record], id: int) -> Table[Record]:
        if kind not in self._written:
            self._current[kind] = self._written[kind] = self._current.get(kind, EMPTY).copy()
        self.before.setdefault((kind, id), self._written[kind].rows.get(id))
        return self._written[kind]

    def result(self) -> Campaign:
        return Campaign(self._current, self._memo)
