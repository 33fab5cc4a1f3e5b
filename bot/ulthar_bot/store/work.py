"""One command's view of one server. Its writes are held back until it has succeeded, so a failure changes nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import sqlalchemy as sa

from ulthar_bot.records import Change, Character, Entry, Place
from ulthar_bot.store import codec
from ulthar_bot.store.batch import Batch, Writes
from ulthar_bot.store.journal import Journal
from ulthar_bot.store.schema import characters, seats

_UNSET = Place()


@dataclass(frozen=True, slots=True)
class Origin:
    """Who is asking and where: what to lock, and what to load ahead."""

    server: int
    user: int
    places: tuple[int, ...]


class UnitOfWork:
    """Synchronous reads and writes. Whatever was not loaded ahead is fetched when it is asked for."""

    def __init__(self, batch: Batch, server: int) -> None:
        self.batch = batch
        self.writes = Writes()
        self.journal = Journal(batch, self.writes, server)
        self._server = server
        self._characters = batch.characters[server]
        self._seated: set[int] = set()
        self._before: dict[tuple[codec.Record, int], Character | Place | None] = {}

    def place(self, key: int) -> Place:
        if key not in self.batch.places:
            self.batch.load([key])
        return self.writes.places.get(key) or self.batch.places[key] or _UNSET

    def save_place(self, key: int, place: Place) -> None:
        self._before.setdefault(("place", key), self.place(key))
        self.writes.places[key] = place

    def character(self, key: int | None) -> Character | None:
        """Return a character, or None if it is gone or there never was one, as for a fighter who is only a name."""
        if key is None:
            return None
        if key not in self.writes.characters and key not in self._characters:
            self.batch.load_characters(characters.c.id == key)
        return self.writes.characters.get(key, self._characters.get(key))

    def owned(self, user: int) -> list[Character]:
        self.batch.load(members=[(self._server, user)])
        return _by_name(each for each in self._known() if each.owner == user)

    def seated(self, table: int) -> list[Character]:
        """Return the investigators and NPCs in play at a table."""
        if table not in self._seated:
            here = sa.select(seats.c.character_id).where(seats.c.table_id == table).correlate(None)
            self.batch.load_characters(characters.c.id.in_(here))
            self._seated.add(table)
        return _by_name(each for each in self._known() if table in each.tables)

    def count_npcs(self) -> int:
        """Count the server's NPCs, as they were before this command."""
        self.batch.flush()
        npcs = sa.and_(characters.c.owner_id.is_(None), characters.c.server_id == self._server)
        return self.batch.connection.execute(sa.select(sa.func.count()).where(npcs)).scalar_one()

    def save(self, character: Character, *, journalled: bool = True) -> None:
        """Store a character. A change that is not journalled is not taken back by an undo."""
        before = self._characters.get(character.id)
        if character != self.writes.characters.get(character.id, before):
            if journalled:
                self._before.setdefault(("character", character.id), self.writes.characters.get(character.id, before))
            self.writes.characters[character.id] = character

    def delete(self, character: Character) -> None:
        self._before.setdefault(("character", character.id), character)
        self.writes.characters[character.id] = None

    def changes(self) -> tuple[Change, ...]:
        """Return what this command has changed so far."""
        return tuple(
            change
            for (record, key), before in self._before.items()
            for change in codec.differences(record, key, codec.document(before), codec.document(self._now(record, key)))
        )

    def record(self, entry: Entry) -> None:
        """Append an entry, and note whom else it concerns."""
        people = {result.owner for result in entry.results}
        for (record, key), before in self._before.items():
            after = self._now(record, key)
            people |= _people(before) ^ _people(after) if record == "place" else _people(before) | _people(after)
        self.journal.append(entry, [person for person in people if person not in (None, entry.user) and person])

    def revert(self, entry: Entry) -> bool:
        """Take back an entry's changes. Returns False, and the command must fail, if they have been built on since."""
        try:
            for record, key in dict.fromkeys((change.record, change.id) for change in entry.changes):
                current = self._now(record, key)
                document = codec.document(current)
                for change in entry.changes:
                    if (change.record, change.id) == (record, key):
                        document = codec.reverted(document, change)
                if record == "place":
                    self.save_place(key, codec.PLACE.validate_python(document))
                elif document is not None:
                    self.save(codec.CHARACTER.validate_python(document))
                elif isinstance(current, Character):
                    self.delete(current)
        except codec.Conflict:
            return False
        return True

    def _now(self, record: codec.Record, key: int) -> Character | Place | None:
        return self.place(key) if record == "place" else self.character(key)

    def _known(self) -> Iterator[Character]:
        return filter(None, (self._characters | self.writes.characters).values())


def _by_name(found: Iterable[Character]) -> list[Character]:
    return sorted(found, key=lambda each: (each.name.casefold(), each.id))


def _people(record: Character | Place | None) -> set[int | None]:
    return set(record.keepers) if isinstance(record, Place) else {record.owner if record else None}
