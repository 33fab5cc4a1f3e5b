"""Reading and writing the journal."""

from collections.abc import Iterable, Iterator

import sqlalchemy as sa

from ulthar_bot.records import Entry
from ulthar_bot.store import codec
from ulthar_bot.store.batch import Batch, Writes, entry_columns
from ulthar_bot.store.schema import claims, journal

_FIRST_PAGE, _LARGEST_PAGE = 16, 256


class Journal:
    """One server's entries. A query sees every earlier command, but not this one's own writes."""

    def __init__(self, batch: Batch, writes: Writes, server: int) -> None:
        self._batch = batch
        self._writes = writes
        self._server = server

    def append(self, entry: Entry, others: Iterable[int]) -> None:
        keys = {"id": entry.id, "table_id": entry.table, "user_id": entry.user}
        self._writes.rows.append(("new entry", keys | entry_columns(entry)))
        self._writes.rows += [("mention", {"entry_id": entry.id, "user_id": user}) for user in others]

    def amend(self, entry: Entry) -> None:
        """Note on an earlier entry that it has been revealed or undone."""
        self._writes.rows.append(("entry", {"key": entry.id, **entry_columns(entry)}))

    def claim(self, entry: int, slot: str, taken_by: int) -> None:
        self._writes.rows.append(("claim", {"entry_id": entry, "slot": slot, "taken_by": taken_by}))

    def release(self, entry: Entry) -> None:
        """Free the slots that an entry took."""
        self._writes.rows += [("no claim", {"key": key, "by": entry.id}) for key in (entry.parent, entry.call) if key]

    def claims(self, entry: int) -> dict[str, int]:
        """Return the slots of an entry that have been taken, and the entry that took each."""
        self._batch.flush()
        query = sa.select(claims.c.slot, claims.c.taken_by).where(claims.c.entry_id == entry)
        return {row.slot: row.taken_by for row in self._batch.connection.execute(query)}

    def entry(self, key: int) -> Entry | None:
        return next(self._newest(journal.c.id == key), None)

    def entries(self, keys: Iterable[int]) -> list[Entry]:
        return list(self._newest(journal.c.id.in_(list(keys))))

    def history(self, table: int, *, before: int | None = None, about: Iterable[int] = ()) -> Iterator[Entry]:
        """Yield a table's entries, newest first, reading only as far as the caller does.

        `about` narrows them, cheaply and roughly, to those that hold one of these ids of people or characters.
        """
        where = [journal.c.table_id == table]
        if before is not None:
            start = sa.select(journal.c.position).where(journal.c.id == before).correlate(None)
            where.append(journal.c.position < start.scalar_subquery())
        if patterns := [journal.c.body.contains(str(key)) for key in about]:
            where.append(sa.or_(*patterns))
        return self._newest(*where)

    def undoable(self, table: int, user: int | None) -> Iterator[Entry]:
        """Yield what may still be undone at a table, newest first: one person's, or everyone's."""
        where = [journal.c.table_id == table, journal.c.undoable == sa.true()]
        # Adding zero keeps the planner off the index of users, which is not in order and spans every table.
        return self._newest(*where, *([] if user is None else [journal.c.user_id + 0 == user]), page=2)

    def _newest(self, *where: sa.ColumnElement[bool], page: int = _FIRST_PAGE) -> Iterator[Entry]:
        self._batch.flush()
        query = whole = sa.select(journal.c.position, journal.c.body).where(*where).order_by(journal.c.position.desc())
        while True:
            rows = self._batch.connection.execute(query.limit(page)).all()
            entries = (codec.read_entry(row.body) for row in rows)
            yield from (entry for entry in entries if entry.server == self._server)
            if len(rows) < page:
                return
            query, page = whole.where(journal.c.position < rows[-1].position), min(2 * page, _LARGEST_PAGE)
