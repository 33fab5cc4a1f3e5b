"""What the commands of one transaction share: one load before them, and one save after.

Each statement is a trip to a thread or a server, which costs more than a roll. So nothing here is per command.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from ulthar_bot.records import Character, Entry, Place
from ulthar_bot.store import codec
from ulthar_bot.store.schema import characters, claims, journal, mentions, places, seats

_CHARACTERS = sa.select(
    characters.c.id,
    characters.c.server_id,
    characters.c.owner_id,
    characters.c.sheet,
    characters.c.format,
    seats.c.table_id,
).outerjoin(seats)
# Both in one statement. A place's row is the one with no server.
_OWNED_AND_PLACES = sa.union_all(
    _CHARACTERS.where(
        characters.c.owner_id.in_(sa.bindparam("owners", expanding=True)),
        characters.c.server_id.in_(sa.bindparam("servers", expanding=True)),
    ),
    sa.select(places.c.id, sa.null(), sa.null(), places.c.body, sa.null(), sa.null()).where(
        places.c.id.in_(sa.bindparam("places", expanding=True))
    ),
)

# Writes in the order that the foreign keys need.
_WRITES: dict[str, sa.Executable] = {
    "new place": sa.insert(places),
    "place": sa.update(places).where(places.c.id == sa.bindparam("key")),
    "no character": sa.delete(characters).where(characters.c.id == sa.bindparam("key")),
    "new character": sa.insert(characters),
    "character": sa.update(characters).where(characters.c.id == sa.bindparam("key")),
    "no seats": sa.delete(seats).where(seats.c.character_id == sa.bindparam("key")),
    "seat": sa.insert(seats),
    "new entry": sa.insert(journal).inline(),
    "entry": sa.update(journal).where(journal.c.id == sa.bindparam("key")),
    "no claim": sa.delete(claims).where(
        claims.c.entry_id == sa.bindparam("key"), claims.c.taken_by == sa.bindparam("by")
    ),
    "claim": sa.insert(claims),
    "mention": sa.insert(mentions),
}
_UNSET = Place()
Row = tuple[str, dict[str, Any]]


@dataclass(slots=True)
class Writes:
    """What one command leaves behind. A character that is None has been deleted."""

    places: dict[int, Place] = field(default_factory=dict)
    characters: dict[int, Character | None] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


def entry_columns(entry: Entry) -> dict[str, Any]:
    return {"undoable": entry.undo not in ("never", "done"), "body": codec.write_entry(entry)}


class Batch:
    """The rows that a transaction has read, as its commands have left them so far."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.places: dict[int, Place | None] = {}
        self._bodies: dict[int, str | None] = {}
        self.characters: dict[int, dict[int, Character | None]] = defaultdict(dict)  # by server, then id
        self._owners: set[tuple[int, int]] = set()
        self._stored_places: dict[tuple[int, int], Place | None] = {}  # as the database has those that changed
        self._stored_characters: dict[tuple[int, int], Character | None] = {}
        self._rows: list[Row] = []
        self.last_entry: int | None = None  # the newest that has been sent

    def load(self, keys: Iterable[int] = (), members: Iterable[tuple[int, int]] = ()) -> None:
        """Load these places, and the characters of each `(server, user)`, unless they have been."""
        wanted, owners = [key for key in dict.fromkeys(keys) if key not in self._bodies], set(members) - self._owners
        if not (wanted or owners):
            return
        among = {"servers": list({each[0] for each in owners}), "owners": list({each[1] for each in owners})}
        rows = self.connection.execute(_OWNED_AND_PLACES, among | {"places": wanted}).all()
        self._bodies |= dict.fromkeys(wanted)
        self._bodies |= {key: body for key, server, _, body, _, _ in rows if server is None}
        self._keep(row for row in rows if row[1] is not None)
        self._owners |= owners

    def place(self, key: int) -> Place:
        """Return a place. It is decoded only now, so that `NewerFormat` goes to a command that needs it."""
        if key not in self.places:
            self.load([key])
            body = self._bodies[key]
            self.places[key] = None if body is None else codec.read_place(body)
        return self.places[key] or _UNSET

    def load_characters(self, where: sa.ColumnElement[bool]) -> None:
        self._keep(self.connection.execute(_CHARACTERS.where(where)))

    def _keep(self, rows: Iterable[sa.Row[*tuple[Any, ...]]]) -> None:
        found: dict[int, Character] = {}
        for key, server, owner, body, sheet_format, table in rows:
            if key in found:
                found[key] = replace(found[key], tables=tuple(sorted((*found[key].tables, table))))
            elif key not in self.characters[server]:
                tables = () if table is None else (table,)
                newer = sheet_format > codec.SHEET_FORMAT
                sheet = codec.outline_of_sheet(body, has_owner=owner is not None) if newer else codec.read_sheet(body)
                found[key] = Character(key, server, owner, sheet, tables, newer)
        for character in found.values():
            self.characters[character.server][character.id] = character

    def accept(self, server: int, writes: Writes) -> None:
        """Take on the writes of a command that has succeeded."""
        for key, place in writes.places.items():
            self._stored_places.setdefault((server, key), self.places[key])
            self.places[key] = place
        for key, character in writes.characters.items():
            self._stored_characters.setdefault((server, key), self.characters[server].get(key))
            self.characters[server][key] = character
        self._rows += writes.rows

    def flush(self) -> None:
        """Send what has been accepted, one statement for each kind of write."""
        grouped = defaultdict(list)
        for kind, row in (*self._place_rows(), *self._character_rows(), *self._rows):
            grouped[kind].append(row)
        for kind, statement in _WRITES.items():
            if kind in grouped:
                self.connection.execute(statement, grouped[kind])
        if "new entry" in grouped:
            self.last_entry = grouped["new entry"][-1]["id"]
        # Only now: if a command's query set this off and it failed, the last flush must fail too, and spoil the batch.
        self._stored_places, self._stored_characters, self._rows = {}, {}, []

    def _place_rows(self) -> Iterable[Row]:
        for (server, key), stored in self._stored_places.items():
            body = codec.write_place(self.place(key))
            if stored is None:
                yield "new place", {"id": key, "server_id": server, "body": body}
            else:
                yield "place", {"key": key, "body": body}

    def _character_rows(self) -> Iterable[Row]:
        for (server, key), stored in self._stored_characters.items():
            character = self.characters[server][key]
            if character is None:
                yield "no character", {"key": key}
                continue
            sheet = codec.write_sheet(character.sheet)
            columns = {"owner_id": character.owner, "format": codec.SHEET_FORMAT, "sheet": sheet}
            if stored is None:
                yield "new character", {"id": key, "server_id": server, **columns}
            elif not character.newer:
                yield "character", {"key": key, **columns}
            if stored is None or stored.tables != character.tables:
                yield "no seats", {"key": key}
                yield from (("seat", {"character_id": key, "table_id": table}) for table in character.tables)
