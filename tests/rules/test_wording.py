"""The keys in the library's source against the catalogue, both ways."""

import ast
from pathlib import Path

import pytest

from tests.harness import catalogue, english
from ulthar_bot.app.context import OPEN_KEEPER
from ulthar_bot.i18n.languages import LOCALES, read_file
from ulthar_bot.i18n.sentences import fields
from ulthar_rules import RULESETS, requests

ROOT = Path(__file__).parents[2]
LIBRARY, BOT = ROOT / "rules" / "ulthar_rules", ROOT / "bot" / "ulthar_bot"
NOT_THE_LIBRARYS = ("commands", "bot", "sheetfiles")

# The calls that take a key, each with its arguments that are not values for the sentence.
SPEAKERS = {"tell": (), "tell_secret": (), "Event": ("secret",), "offer": ("slot", "to"), "of": ("slot", "to")}
SPEAKERS |= dict.fromkeys(("Refusal", "NoSheet", "AmbiguousName", "InvalidRequest", "OverLimit"), ("offers",))
# The calls that take a purpose, each with its position.
ROLLERS = {"roll": 1, "percentile": 1, "amount": 2, "Rolled": 3}
# These pass on a key that was given to them, or build one of the `lacks` keys.
RELAYS = {"play.py", "outcome.py", "ruleset.py", "chase.py", "settings.py"}


def nodes(folder, kind):
    for path in sorted(folder.rglob("*.py")):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, kind))


def calls(names):
    for path, call in nodes(LIBRARY, ast.Call):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name in names and call.args and ast.unparse(call.func) != "luck.offer":
            yield path, name, call


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def games_of(path):
    """Return the games that run a module: its own, or all if it is shared."""
    return [path.parent.name] if path.parent.name in RULESETS else list(RULESETS)


def spoken():
    for path, name, call in calls(SPEAKERS):
        assert literals(call.args[0]) or path.name in RELAYS, f"{path.name}:{call.lineno} has no literal key"
        values = {each.arg for each in call.keywords} - set(SPEAKERS[name])
        if name == "Event" and len(call.args) > 1 and isinstance(call.args[1], ast.Dict):
            values = {each.value for each in call.args[1].keys}
        yield from ((path, key, values) for key in literals(call.args[0]))


def purposes():
    for path, name, call in calls(ROLLERS):
        given = [*call.args[ROLLERS[name] :][:1], *(each.value for each in call.keywords if each.arg == "purpose")]
        yield from ((path, f"purpose.{purpose}") for node in given for purpose in literals(node) if purpose)


SPOKEN, PURPOSES = list(spoken()), list(purposes())
KINDS = [kind for kind in requests.Request.__subclasses__() if kind.__module__ == requests.__name__]


def test_every_key_has_wording_that_uses_just_its_values():
    wrong = {
        (game, key)
        for path, key, values in SPOKEN
        for game in games_of(path)
        if (template := english(game).template(key)) is None or fields(template) != values
    }
    assert wrong == set()


def test_every_purpose_has_wording():
    assert {
        (game, key) for path, key in PURPOSES for game in games_of(path) if not english(game).template(key)
    } == set()


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_every_request_that_a_game_lacks_has_wording(game):
    refusals = [game.lacks(kind) for kind in KINDS if not game.answers(kind)]
    assert [each.key for each in refusals if english(game.name)(each.key, **each.values).startswith(each.key)] == []


def test_a_button_fits_a_phone():
    assert [key for key, text in catalogue().items() if "offer." in key and len(text) > 38] == []


def test_no_wording_is_unused():
    used = {key for _, key, _ in SPOKEN} | {key for _, key in PURPOSES} | {"gender.female", "gender.male"}
    used |= {node.value for _, node in nodes(BOT, ast.Constant) if isinstance(node.value, str)}
    shared = {*used, "rules.chosen"}
    for game in RULESETS.values():
        terms = {f"grade.{each}" for each in game.grades} | {f"condition.{each}" for each in game.conditions}
        terms |= {setting.help.key for setting in (*game.settings, OPEN_KEEPER)}
        lacked = {game.lacks(kind).key for kind in KINDS if not game.answers(kind)}
        idle = {
            key
            for key, kind in (("push.none", requests.Push), ("luck.none", requests.SpendLuck))
            if not game.answers(kind)
        }
        used |= {f"{game.name}.{key}" for key in (shared | terms | lacked) - idle}
        used |= {
            *terms,
            *game.lines,
            *game.veils,
            *(key for key in catalogue() if key.startswith(f"{game.name}.help.")),
        }
        used |= {game.lacks(kind).key for kind in KINDS}  # a later game may lack any of them
    files = [file for file in (LOCALES / "en").rglob("*.toml") if file.stem not in NOT_THE_LIBRARYS]
    worded = {key for file in files for key in read_file(file)}
    assert worded - used == set()
