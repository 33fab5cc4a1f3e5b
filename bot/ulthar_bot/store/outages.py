"""Telling the database's own troubles from one command's, and putting them in words."""

import sqlite3

from sqlalchemy import exc

_SQLITE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_NOTADB,
}
# Connection, read-only standby, sign-in, no such database, resources, closed or locked, shutdown, system error.
_POSTGRES_STATES = ("08", "25006", "28", "3D", "53", "55", "57", "58")


class Unavailable(Exception):
    """The database cannot be used just now. The message says why, to whoever hosts it."""


class CommitUnknown(Unavailable):
    """The database went away in the middle of a commit, which may or may not have landed."""


def is_lost(error: BaseException) -> bool:
    """Whether the connection is gone. asyncpg's network errors and time-outs reach us unwrapped."""
    return isinstance(error, OSError) or (isinstance(error, exc.DBAPIError) and error.connection_invalidated)


def is_stale(error: BaseException) -> bool:
    """Whether a new connection is worth a try: the old one may have died with a server that is back by now."""
    return is_lost(error) and not isinstance(error, TimeoutError)


def is_outage(error: BaseException) -> bool:
    """Whether the database is locked, full or unreachable. The error's class cannot tell: a bad query shares it."""
    original = getattr(error, "orig", error)
    return (
        is_lost(error)
        or isinstance(error, exc.TimeoutError)
        or getattr(original, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES  # the rest is the extended code
        or str(getattr(original, "sqlstate", "")).startswith(_POSTGRES_STATES)
    )


def reason(error: BaseException) -> str:
    """Return the driver's own words for an error, on one line."""
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") or type(error).__name__
