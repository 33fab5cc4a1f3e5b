"""No change to the code may strand what is stored."""

import ast
import inspect

import pytest

from tests.released import schema
from tests.released.shapes import Holds
from ulthar_rules import RULESETS, requests

every_game = pytest.mark.parametrize("game", RULESETS.values(), ids=list(RULESETS))


@pytest.mark.parametrize("path", sorted(schema.FOLDER.glob("*.txt")), ids=lambda path: path.name)
def test_what_was_stored_survives(path):
    stored = schema.from_text(path.read_text("utf-8"))
    assert {"sheet", "place", "character", "entry"} < stored.keys()
    assert schema.breaks(stored, schema.of_the_code()) == []


def test_todays_schema_is_checked_in():
    checked_in = schema.from_text(schema.TODAY.read_text("utf-8"))
    assert checked_in == schema.of_the_code(), "run `python -m tests.released.schema`"


def test_rewriting_records_an_addition_and_refuses_a_loss(tmp_path):
    released = {"sheet": {"name": Holds(("string",))}}
    grown = {"sheet": released["sheet"] | {"age": Holds(("integer",), "0")}}
    (tmp_path / "1.txt").write_text(schema.to_text(released))

    with pytest.raises(SystemExit, match="sheet is gone"):
        schema.rewrite(tmp_path, {})
    schema.rewrite(tmp_path, grown)
    with pytest.raises(SystemExit, match="sheet: age is gone"):
        schema.rewrite(tmp_path, released)

    assert schema.from_text((tmp_path / "today.txt").read_text()) == grown


@pytest.mark.parametrize(
    ("now", "reasons"),
    [
        ({"sheet.left": "name"}, []),
        ({"sheet.left": "nothing"}, []),
        ({"sheet.left": "name", "sheet.back": "name"}, []),
        ({"sheet.went": "name"}, ["wording: sheet.left is gone"]),
        ({"sheet.left": "name | place"}, ["wording: sheet.left now needs place"]),
    ],
)
def test_a_sentence_may_need_less_but_neither_go_nor_need_more(now, reasons):
    old = {"wording": {"sheet.left": Holds(("name",))}}
    new = {"wording": {key: Holds.parse(values) for key, values in now.items()}}
    assert schema.breaks(old, new) == reasons


@every_game
def test_a_games_own_requests_declare_their_stored_names(game):
    own = [request for request in game.actions if request.__module__ != requests.__name__]
    assert own
    for request in own:
        (definition,) = ast.parse(inspect.getsource(request)).body
        assert "stored_as" in [keyword.arg for keyword in definition.keywords], request


@every_game
def test_no_two_requests_of_a_game_share_a_stored_name(game):
    names = [request.stored_as for request in game.actions]
    assert sorted(names) == sorted(set(names))
