"""All that is kept about one person. These are the only queries that cross servers."""

from dataclasses import dataclass, replace

import sqlalchemy as sa

from ulthar_bot.records import ERASED, Character, Entry, Place, Result, Undo
from ulthar_bot.store import codec, engine
from ulthar_bot.store.batch import Batch, Writes, entry_columns
from ulthar_bot.store.schema import characters, journal, mentions, places
from ulthar_bot.store.unit_of_work import UnitOfWork

_NOBODY = 0
_PATTERNS = 500  # SQLite refuses an expression that is 1,000 deep


@dataclass(frozen=True, slots=True)
class Dossier:
    """A person's characters, the entries by or about them, and the tables that they keep."""

    characters: list[Character]
    entries: list[Entry]
    tables_kept: list[int]


def dossier(work: UnitOfWork, user: int) -> Dossier:
    work.batch.flush()
    keys = sa.union(sa.select(journal.c.id).where(journal.c.user_id == user), _mentioning(user))
    kept = [key for key, _, place in _places_holding(work, {user}) if user in place.keepers]
    return Dossier(_characters(work, user), _entries(work, journal.c.id.in_(keys)), kept)


def forget(work: UnitOfWork, user: int, stand_in: str) -> None:
    """Erase a person. An entry keeps everyone else's part, with `stand_in` if they made it, but cannot be undone.

    What is theirs alone is deleted in any format. An entry or a place that they share with others must be rewritten, so
    if one is of a newer format this raises `NewerFormat` and erases nothing.
    """
    batch = work.batch
    batch.flush()
    # Their servers may be another process's. A first look, which is thrown away, finds those to lock.
    engine.lock(batch.connection, _servers(UnitOfWork(Batch(batch.connection), engine.NO_SERVER), user))
    # All is read before any is written, because these writes are not held back as a command's are.
    theirs = _characters(work, user)
    keys = {each.id for each in theirs}
    holding, shared = _places_holding(work, {user} | keys), _shared(work, user)
    for character in theirs:
        batch.accept(character.server, Writes(characters={character.id: None}))
    for key, server, place in holding:
        batch.accept(server, Writes(places={key: _place_without(place, user, keys)}))
    for entry in shared:
        redacted = _entry_without(entry, user, stand_in)
        if entry.user != user or any(result != ERASED for result in redacted.results):
            row = {"key": entry.id, "user_id": redacted.user, **entry_columns(redacted)}
            batch.accept(entry.server, Writes(rows=[("entry", row)]))
    batch.flush()
    batch.connection.execute(sa.delete(mentions).where(mentions.c.user_id == user))
    batch.connection.execute(sa.delete(journal).where(journal.c.user_id == user))


def _servers(work: UnitOfWork, user: int) -> set[int]:
    theirs = _characters(work, user)
    holding = _places_holding(work, {user} | {each.id for each in theirs})
    shared = _shared(work, user)
    return {each.server for each in theirs} | {each.server for each in shared} | {each[1] for each in holding}


def _shared(work: UnitOfWork, user: int) -> list[Entry]:
    """Return others' entries that concern a person, and theirs that concern others, as a keeper's do."""
    for_others = sa.select(mentions.c.entry_id).join(journal).where(journal.c.user_id == user).correlate(None)
    return _entries(work, journal.c.id.in_(sa.union(_mentioning(user), for_others)))


def _entry_without(entry: Entry, user: int, stand_in: str) -> Entry:
    def is_theirs(result: Result) -> bool:
        nobodys = result.character is None and result.owner is None and result.name in ("", entry.user_name)
        return result.owner == user or (entry.user == user and nobodys)

    results = tuple(ERASED if is_theirs(result) else result for result in entry.results)
    if entry.user == user:
        entry = replace(entry, user=_NOBODY, user_name=stand_in, label="")
    return replace(
        entry, results=results, dice=(), changes=(), undo=Undo.DONE if entry.undo == Undo.DONE else Undo.NEVER
    )


def _mentioning(user: int) -> sa.Select[int]:
    return sa.select(mentions.c.entry_id).where(mentions.c.user_id == user)


def _characters(work: UnitOfWork, user: int) -> list[Character]:
    work.batch.load_characters(characters.c.owner_id == user)
    loaded = (each for server in work.batch.characters.values() for each in server.values())
    return [each for each in loaded if each and each.owner == user]


def _entries(work: UnitOfWork, where: sa.ColumnElement[bool]) -> list[Entry]:
    bodies = work.batch.connection.scalars(sa.select(journal.c.body).where(where).order_by(journal.c.position))
    return [codec.read_entry(body) for body in bodies]


def _places_holding(work: UnitOfWork, keys: set[int]) -> list[tuple[int, int, Place]]:
    found: dict[int, int] = {}
    patterns = [places.c.body.contains(str(key)) for key in keys]
    for start in range(0, len(patterns), _PATTERNS):  # each query reads the whole table
        query = sa.select(places.c.id, places.c.server_id).where(sa.or_(*patterns[start : start + _PATTERNS]))
        found |= {row.id: row.server_id for row in work.batch.connection.execute(query)}
    return [(key, server, work.place(key)) for key, server in found.items()]


def _place_without(place: Place, user: int, theirs: set[int]) -> Place:
    combat, pursuit = place.combat, place.pursuit
    if combat:
        fighters = tuple(each for each in combat.fighters if each.character not in theirs)
        combat = replace(combat, fighters=fighters, turn=combat.turn % len(fighters)) if fighters else None
    if pursuit and theirs.intersection(pursuit.characters.values()):
        pursuit = None
    return replace(place, keepers=tuple(each for each in place.keepers if each != user), combat=combat, pursuit=pursuit)
