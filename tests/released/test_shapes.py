"""The checker tells the changes that an old record survives from those that it does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass
from enum import StrEnum
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tests.released.shapes import breaks, shape_of


def record(**fields):
    """Make a dataclass. A field is a type, or a type and its default."""
    specs = [(name, *spec) if isinstance(spec, tuple) else (name, spec) for name, spec in fields.items()]
    return make_dataclass("Record", specs, frozen=True, kw_only=True)


def tagged(kind, **fields):
    return record(kind=(Literal[kind], kind), **fields)


class Range(StrEnum):
    NEAR = "near"
    FAR = "far"


@dataclass
class Flat:
    values: Mapping[str, int]


@dataclass
class Nested:
    values: Mapping[str, "int | Nested"]


HIT = tagged("hit", hp=int)
MISS = tagged("miss", by=int)
LOSS = record(hp=(int, 0))
WIDER_LOSS = record(hp=(int, 0), mp=(int, 0))

# Each case is the type of one field, before and after.
SURVIVED = {
    "a renamed class": (record(hp=int), make_dataclass("Other", [("hp", int)])),
    "a renamed field with an alias": (record(hp=int), record(lost=(int, field(metadata={"alias": "hp"})))),
    "reordered fields": (record(a=int, b=str), record(b=str, a=int)),
    "a new field with a default": (record(hp=int), record(hp=int, mp=(int, 0))),
    "a new field with a factory": (record(hp=int), record(hp=int, mp=(dict[str, int], field(default_factory=dict)))),
    "a new optional record": (record(hp=int), record(hp=int, blow=(record(by=str) | None, None))),
    "a new field inside a default": (
        record(losses=(tuple[LOSS, ...], (LOSS(),))),
        record(losses=(tuple[WIDER_LOSS, ...], (WIDER_LOSS(),))),
    ),
    "a first default": (record(hp=int), record(hp=(int, 0))),
    "a literal made an enum": (Literal["near", "far"], Range),
    "a default made an enum": (record(at=(Literal["near", "far"], "far")), record(at=(Range, Range.FAR))),
    "a wider enum": (Literal["near"], Range),
    "an enum made any text": (Range, str),
    "a wider union": (str, str | HIT),
    "a new kind of record": (HIT, MISS | HIT),
    "a second kind of list": (tuple[str, ...], tuple[str, ...] | tuple[HIT, ...]),
    "recursion": (Flat, Nested),
}

BROKEN = {
    "a renamed field": (record(hp=(int, 0)), record(lost=(int, 0)), "x.hp is gone"),
    "a field renamed in a list": (list[HIT], list[tagged("hit", lost=(int, 0))], "x[]<hit>.hp is gone"),
    "a removed field": (record(hp=int, mp=int), record(hp=int), "x.mp is gone"),
    "a new field with no default": (HIT, tagged("hit", hp=int, mp=int), "x<hit>.mp is new and has no default"),
    "a changed default": (record(hp=(int, 0)), record(hp=(int, 1)), "x.hp no longer defaults to 0"),
    "a removed default": (record(hp=(int, 0)), record(hp=int), "x.hp no longer defaults to 0"),
    "a changed factory": (
        record(stats=(dict[str, int], field(default_factory=dict))),
        record(stats=(dict[str, int], field(default_factory=lambda: {"HP": 1}))),
        "x.stats no longer defaults to {}",
    ),
    "another type": (int, str, "x no longer takes integer"),
    "a narrower union": (int | None, int, "x no longer takes null"),
    "a narrower enum": (Range, Literal["near"], 'x no longer takes "far"'),
    "text made an enum": (str, Range, "x no longer takes string"),
    "keys made an enum": (dict[str, int], dict[Range, int], "x no longer takes map"),
    "narrower values": (dict[str, int | str], dict[str, int], "x{} no longer takes string"),
    "a mixed list made two": (list[int | str], list[int] | list[str], "x[] no longer takes string"),
    "a longer tuple": (tuple[int, int], tuple[int, int, int], "x no longer takes list (maxItems 2) (minItems 2)"),
    "a new bound": (int, Annotated[int, Field(ge=0)], "x no longer takes integer"),
    "a renamed kind": (HIT | MISS, tagged("blow", hp=int) | MISS, "x no longer takes <hit>"),
    "recursion taken away": (Nested, Flat, "x.values{} no longer takes like x"),
}


def reasons(before, after):
    return list(breaks(shape_of(record(x=before)), shape_of(record(x=after))))


@pytest.mark.parametrize(("before", "after"), SURVIVED.values(), ids=list(SURVIVED))
def test_an_old_record_survives(before, after):
    assert reasons(before, after) == []


@pytest.mark.parametrize(("before", "after", "reason"), BROKEN.values(), ids=list(BROKEN))
def test_an_old_record_does_not_survive(before, after, reason):
    assert reason in reasons(before, after)


def test_a_request_that_had_no_fields_cannot_gain_a_required_one():
    assert list(breaks(shape_of(record()), shape_of(record(days=int)))) == ["days is new and has no default"]
