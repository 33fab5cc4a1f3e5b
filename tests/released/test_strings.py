"""The strings in old records still mean something: each is worded, or still known to the rule that reads it."""

import ast
import json
import tomllib
from functools import cache
from pathlib import Path

import pytest

import ulthar_rules
from tests.harness import english
from tests.released import schema
from ulthar_bot.i18n import sentences
from ulthar_rules import RULESETS

LIBRARY = Path(ulthar_rules.__file__).parent
STRINGS = tomllib.loads((schema.FOLDER / "1.toml").read_text("utf-8"))
SHARED = STRINGS.pop("all")
DECLARED = schema.from_text((schema.FOLDER / "1.txt").read_text("utf-8"))

every_game = pytest.mark.parametrize("game", STRINGS)


def released(game, kind):
    return SHARED.get(kind, []) + STRINGS[game].get(kind, [])


@every_game
def test_every_stored_event_is_worded_with_the_values_that_it_has(game):
    words = english(game)
    events = SHARED["events"] | STRINGS[game]["events"]
    assert [key for key in events if words.template(key) is None] == []
    assert [key for key, values in events.items() if not sentences.fields(words.template(key)) <= set(values)] == []


@every_game
def test_every_stored_term_is_worded(game):
    keys = [f"purpose.{purpose}" for purpose in released(game, "purposes")]
    for section in ("grade", "condition"):
        keys += [f"{section}.{json.loads(term)}" for term in DECLARED[game][f"a {section}"].types]
    assert [key for key in keys if english(game).template(key) is None] == []


@every_game
def test_a_house_rule_is_stored_as_it_was(game):
    settings = {setting.name: setting for setting in RULESETS[game].settings}
    for name, stored in STRINGS[game]["settings"].items():
        now = {typed: settings[name].parse(typed) for typed in stored}
        assert json.dumps(now) == json.dumps(stored), name  # as JSON, where 1 is not true


@every_game
@pytest.mark.parametrize("kind", ["marks", "notes", "traits", "texts", "slots"])
def test_a_string_that_no_game_declares_is_still_in_its_source(game, kind):
    other_games = RULESETS.keys() - {game}
    modules = [path for path in LIBRARY.rglob("*.py") if path.parent.name not in other_games]
    in_source = set().union(*map(constants, modules))
    assert set(released(game, kind)) - in_source == set()


@cache
def constants(module):
    nodes = ast.walk(ast.parse(module.read_text("utf-8")))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}
