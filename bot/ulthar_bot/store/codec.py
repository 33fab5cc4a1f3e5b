"""Records to JSON and back. An old format is brought up to date as it is read, and a newer one is refused."""

from dataclasses import replace
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ulthar_bot.records import Entry, Place, Result
from ulthar_rules import RULESETS, Sheet, limits
from ulthar_rules.outcome import Event, Fact, Rolled

# The newest formats that this version reads, and the ones that it writes. An entry's changes hold parts of sheets and
# places, so a new format of either is a new format of entry too.
SHEET_FORMAT = 1
PLACE_FORMAT = 1
ENTRY_FORMAT = 2

SHEET = TypeAdapter(Sheet)
PLACE = TypeAdapter(Place)
ENTRY = TypeAdapter(Entry)
_ANY_OBJECT = TypeAdapter(dict[str, Any])

_UNKNOWN_NAME = "?"

T = TypeVar("T")
Formatted = TypeVar("Formatted", Entry, Place)


class NewerFormat(Exception):
    """A later version of Ulthar wrote this record. Rewriting it would lose whatever this version does not know."""


def read_sheet(body: str, stored_format: int) -> Sheet:
    """Raises `NewerFormat`."""
    if stored_format > SHEET_FORMAT:
        raise NewerFormat
    sheet = SHEET.validate_json(body)
    if sheet.ruleset not in RULESETS:
        raise NewerFormat
    return sheet


def write_sheet(sheet: Sheet) -> str:
    return SHEET.dump_json(sheet, exclude_defaults=True, by_alias=True).decode()


def outline_of_sheet(body: str, *, has_owner: bool) -> Sheet:
    """Read just enough of a newer sheet to list it. Its body may have any shape."""
    fields = _loose_fields(body)
    name = _field(fields, "name", default="")
    return Sheet(
        ruleset=_field(fields, "ruleset", default=""),
        name=name[: limits.NAME] or _UNKNOWN_NAME,
        npc=_field(fields, "npc", default=not has_owner),
    )


def read_place(body: str) -> Place:
    """Raises `NewerFormat`."""
    return _read(PLACE, body, PLACE_FORMAT)


def write_place(place: Place) -> str:
    return PLACE.dump_json(replace(place, format=PLACE_FORMAT), exclude_defaults=True, by_alias=True).decode()


def read_entry(body: str) -> Entry:
    """Return an entry in today's format. Raises `NewerFormat`."""
    entry = _read(ENTRY, body, ENTRY_FORMAT)
    if entry.format == 1:
        results = tuple(_with_secrets_marked(result) for result in entry.results)
        entry = replace(entry, format=2, results=results)
    return entry


def write_entry(entry: Entry) -> str:
    return ENTRY.dump_json(replace(entry, format=ENTRY_FORMAT), exclude_defaults=True, by_alias=True).decode()


def _read(adapter: TypeAdapter[Formatted], body: str, newest: int) -> Formatted:
    try:
        record = adapter.validate_json(body)
    except ValidationError:
        if _field(_loose_fields(body), "format", default=1) > newest:
            raise NewerFormat from None
        raise
    if record.format > newest or record.ruleset not in (None, *RULESETS):  # a new game needs no new format
        raise NewerFormat
    return record


def _loose_fields(body: str) -> dict[str, Any]:
    try:
        return _ANY_OBJECT.validate_json(body)
    except ValidationError:
        return {}


def _field(fields: dict[str, Any], name: str, default: T) -> T:
    """Return a field if it is there and has the type of its default."""
    value = fields.get(name)
    return value if isinstance(value, type(default)) else default


def _with_secrets_marked(result: Result) -> Result:
    return replace(result, facts=tuple(_marked(fact) for fact in result.facts))


def _marked(fact: Fact) -> Fact:
    """Mark a fact of format 1, in which its shape alone said whether it gave an NPC's figure away."""
    match fact:
        case Event() if any(isinstance(value, int) for value in fact.values.values()):
            return replace(fact, secret=True)
        case Rolled() if fact.purpose not in ("", "damage"):
            return replace(fact, secret=True)
        case _:
            return fact
