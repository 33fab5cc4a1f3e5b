"""What to suggest for an option as it is typed. Rights hold here as they do for the command."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from ulthar_bot.app import cast, naming
from ulthar_bot.app.command import COMMANDS
from ulthar_bot.app.commands import guide, house_rules
from ulthar_bot.app.context import Context
from ulthar_rules import Refusal, Sheet, names, notation
from ulthar_rules.reading import Reading, read_roll
from ulthar_rules.requests import Check, SanityCheck

_MOST = 25
_LOSSES = ("0/1d3", "0/1d4", "0/1d6", "1/1d6", "1/1d8", "1/1d10", "1d4/2d6", "1d10/1d100")

Choices = Collection[str] | Mapping[str, str]
"""Values, or values with their labels."""


@dataclass
class Asking:
    """Someone who is filling in a command."""

    ctx: Context
    filled: Mapping[str, str]

    @cached_property
    def sheet(self) -> Sheet | None:
        character = naming.chosen(self.ctx, self.filled.get("who", ""))[0]
        return character.sheet if character else None

    def from_game(self, kind: str) -> Collection[str]:
        source = self.ctx.game.suggestions.get(kind)
        return source(self.sheet) if source else ()


def _skills(asking: Asking) -> Mapping[str, str]:
    """What can be rolled, with its figure: what the investigator is good at first."""
    figures, trained = asking.ctx.game.rollable(asking.sheet), asking.sheet.skills if asking.sheet else {}
    best_first = sorted(figures, key=lambda name: (name not in trained, -figures[name]))
    return {name: f"{name} ({figures[name]})" if asking.sheet else name for name in best_first}


def _controlled(asking: Asking) -> list[str]:
    ctx = asking.ctx
    return ["party"] * ctx.is_keeper + [each.name for each in naming.known_of(ctx) if cast.controls(ctx, each)]


def _anyone(asking: Asking) -> list[str]:
    return [each.name for each in naming.known_of(asking.ctx)]


def _own(asking: Asking) -> list[str]:
    return [each.name for each in asking.ctx.work.owned(asking.ctx.caller.user)]


def _sides(asking: Asking) -> list[str]:
    mine = [each for each in naming.known_of(asking.ctx) if cast.controls(asking.ctx, each)][:_MOST]
    return [f"{each.name}: {skill}" for each in mine for skill in asking.ctx.game.rollable(each.sheet)]


def _removable(asking: Asking) -> list[str]:
    sheet = asking.sheet or Sheet("", "")
    traits = (trait for listed in sheet.traits.values() for trait in listed)
    marks = (f"mark {skill}" for skill in sheet.marks)
    return [*sheet.conditions, *(each.name for each in sheet.weapons), *marks, *traits, *sheet.skills]


def _setting_values(asking: Asking) -> Collection[str]:
    settings = house_rules.settings_of(asking.ctx)
    name = names.exact(asking.filled.get("setting", ""), settings)
    return settings[name].examples if name else ()


def _settings(asking: Asking) -> dict[str, str]:
    words, settings = asking.ctx.words, house_rules.settings_of(asking.ctx)
    return {name: f"{name}: {words.event(setting.help)}" for name, setting in settings.items()}


def _losses(asking: Asking) -> Collection[str]:
    return _LOSSES if asking.ctx.game.answers(SanityCheck) else ()


def _fighters(asking: Asking) -> list[str]:
    ctx = asking.ctx
    fighters = ctx.place.combat.fighters if ctx.place.combat and ctx.is_keeper else ()
    return [(ctx.work.character(each.character) or each).name for each in fighters]


def _game(kind: str) -> Callable[[Asking], Choices]:
    return lambda asking: asking.from_game(kind)


# By "command: option", or by the option alone for any other command that has it.
_SOURCES: dict[str, Callable[[Asking], Choices] | None] = {
    "who": _controlled,
    "target": _anyone,
    "quarry": _controlled,
    "edge": _game("edge"),
    "method": _game("method"),
    "occupation": _game("occupation"),
    "options": _game("options"),
    "weapon": _game("weapon"),
    "range": _game("range"),
    "hazard": _skills,
    "skill": _skills,
    "skills": _skills,
    "first": _sides,
    "second": _sides,
    "loss": _losses,
    "setting": _settings,
    "roll: what": _skills,
    "odds: what": _skills,
    "call: what": lambda asking: [*asking.ctx.game.rollable(_any_sheet(asking)), *_losses(asking)],
    "use: what": _game("move"),
    "table: name": _game("table"),
    "heal: amount": _game("heal"),
    "stress: amount": lambda asking: asking.from_game("stress") or _losses(asking),
    "sanity care: skill": None,
    "sheet use: name": _own,
    "sheet weapon: name": lambda asking: Asking(asking.ctx, {}).from_game("weapon"),
    "sheet condition: name": lambda asking: asking.ctx.game.conditions,
    "sheet remove: what": _removable,
    "npc remove: who": lambda asking: [each.name for each in cast.npcs(asking.ctx) if asking.ctx.is_keeper],
    "combat remove: who": _fighters,
    "sheet derive: options": None,  # the game's are for rolling a sheet
    "log: who": _anyone,
    "stats: who": lambda asking: ["party", *_anyone(asking)],
    "keeper set: who": None,  # with no suggestions in the way, Discord offers its own list of members and roles
    "rules use: name": lambda _: {name: f"{name}: {game.title}" for name, game in house_rules.choices().items()},
    "rules set: value": _setting_values,
    "rules reset: setting": lambda asking: {"ruleset": "ruleset", **_settings(asking)},
    "help: topic": lambda asking: [*guide.topics(asking.ctx), *COMMANDS],
}
_LISTS = ("who", "quarry", "skills")


def has_suggestions(command: str, option: str) -> bool:
    return _source(command, option) is not None


def suggest(ctx: Context, command: str, option: str, filled: Mapping[str, str]) -> dict[str, str]:
    """Return the values that fit what is in `option` so far, with their labels. In a list, it is the last that fits."""
    source, typed = _source(command, option), filled.get(option, "")
    if source is None:
        return {}
    choices = source(Asking(ctx, {name: text for name, text in filled.items() if name != option}))
    labels = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    before, comma, last = typed.rpartition(",") if option in _LISTS else ("", "", typed)
    fits = names.ranked(last, labels, ctx.game.synonyms)
    # Enter takes the first suggestion, which must not turn `climb 60` into `Climb`, nor `0/1` into `0/1d3`.
    if option == "what" and typed and _is_more_than_a_name(typed, labels):
        return {typed: typed}
    if any(map(str.isdigit, last)):
        fits = list(dict.fromkeys([last.strip(), *fits]))
    lead = f"{before}, " if comma else ""
    return {lead + value: lead + labels.get(value, value) for value in fits[:_MOST]}


def _is_more_than_a_name(typed: str, known: Collection[str]) -> bool:
    if any(name.casefold().startswith(typed.casefold()) for name in known):
        return False
    try:
        return read_roll(typed, known) != Reading(Check((notation.normalise(typed),)))
    except Refusal:
        return True


def _source(command: str, option: str) -> Callable[[Asking], Choices] | None:
    return _SOURCES.get(f"{command}: {option}", _SOURCES.get(option))


def _any_sheet(asking: Asking) -> Sheet | None:
    return next((each.sheet for each in cast.party(asking.ctx) if asking.ctx.is_keeper), None)
