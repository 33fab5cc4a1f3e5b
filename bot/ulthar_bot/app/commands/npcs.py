"""The keeper's cast, and everyone at a glance."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ulthar_bot import sheetfiles
from ulthar_bot.app import cast, naming
from ulthar_bot.app.acting import attempt, result_of
from ulthar_bot.app.command import Answer, Call, command
from ulthar_bot.app.commands.sheets import introduce, made
from ulthar_bot.app.commands.transfer import one_source, remarks
from ulthar_bot.app.context import Context
from ulthar_bot.records import Audience, Character
from ulthar_bot.replies import entries, sheets
from ulthar_bot.replies.cards import Card, sections
from ulthar_bot.sheetfiles import Found
from ulthar_rules import Outcome, Refusal, Sheet, limits, names, notation
from ulthar_rules.outcome import Event
from ulthar_rules.reading import read_values
from ulthar_rules.requests import Adjust, Adopt, Arm, Correct, Generate, Request

_Typed = tuple[str, list[Request]]
_WEAPON = re.compile(
    r"(?!(?:db|damage bonus)\b)(?P<name>(?:[.0-9][0-9.-]{0,8})?\D*?)"  # digits only in a calibre: .38, 12-gauge
    r"[ :]+(?P<damage>[0-9]*d[0-9][0-9db+/ -]*)",
    re.IGNORECASE,
)


@command("npc add", writes=False)
def add(ctx: Context, text: str = "", file: bytes | None = None) -> Answer:
    ctx.require_keeper()
    sources: list[bytes | str] = [text, file] if text and file is not None else [one_source(file, text)]

    def read() -> Call:
        cast_list = [each for source in sources for each in _read(source)]
        return Call("npc add", lambda later: _add(later, cast_list), writes=True)

    return read


@command("npc import", writes=False)
def import_(ctx: Context, file: bytes | None = None, text: str = "") -> Answer:
    return add.handler(ctx, text, file)


def _read(source: bytes | str) -> Sequence[Found | _Typed]:
    """Read lines such as `Ghoul: DEX 65, HP 13`, or else anything that can be imported."""
    if isinstance(source, bytes) or not source.strip():
        return sheetfiles.read(source)
    try:
        return [_read_line(line) for line in source.splitlines() if line.strip()]
    except Refusal as not_a_line:
        try:
            return sheetfiles.read(source)
        except Refusal as refusal:
            raise (not_a_line if refusal.key == "import.unknown" else refusal) from None


def _read_line(line: str) -> _Typed:
    name, colon, figures = notation.normalise(line).partition(":")
    if not colon or name.startswith((".st", "{", "[")):
        raise Refusal("npc.unreadable", text=line[: limits.NAME])
    return name, [
        request for part in re.split("[,;、]", figures) if part.strip() for request in _read_part(part.strip())
    ]


def _read_part(part: str) -> list[Request]:
    """Read figures, a damage bonus, or a weapon and its dice. A sign here is part of the figure, as in `Build -1`."""
    unreadable = Refusal("npc.unreadable", text=part[: limits.NAME])
    if weapon := _WEAPON.fullmatch(part):
        return [Arm(weapon["name"], weapon["damage"])]
    try:
        values = read_values(part)
    except Refusal:
        raise unreadable from None
    for each in values:
        # A name with a number in it is a stat block's `(42/17)`, or the like, being misread.
        rolled = isinstance(each, Adjust) and not each.amount[1:].isdecimal()
        if rolled or re.search("[0-9]d?[0-9]|[:%]", each.name, re.IGNORECASE):
            raise unreadable
    return [Correct(each.name, int(each.amount)) if isinstance(each, Adjust) else each for each in values]


def _add(ctx: Context, cast_list: Sequence[Found | _Typed]) -> Card:
    _require_room(ctx, len(cast_list))
    outcomes = [_make(ctx, each) for each in cast_list]
    if len(outcomes) == 1:
        return introduce(ctx, outcomes[0])
    added = cast.enrol(ctx, *map(made, outcomes))
    results = [
        result_of(ctx, each, (Event("npc.added", {"name": each.name}), *outcome.facts))
        for each, outcome in zip(added, outcomes, strict=True)
    ]
    card = entries.announcement(ctx.record(results, audience=Audience.KEEPER))
    return replace(card, data={"names": [each.name for each in added]})


def _make(ctx: Context, source: Found | _Typed) -> Outcome:
    if not isinstance(source, Found):
        name, figures = source
        for each in figures:
            if isinstance(each, Arm) and (stat := names.exact(each.name, ctx.game.stats, ctx.game.synonyms)):
                raise Refusal("npc.rolled_figure", figure=stat, dice=each.damage)
        typed = made(attempt(ctx, figures, Sheet(ctx.game.name, names.clean(name), npc=True)))
        return attempt(ctx, Adopt(), typed)
    sheet = replace(source.sheet, name=source.sheet.name or ctx.words("npc.unnamed"), npc=True)
    outcome = Outcome((), sheet) if source.native and sheet.ruleset == ctx.game.name else attempt(ctx, Adopt(), sheet)
    return replace(outcome, facts=(*remarks(source), *outcome.facts))


@command("npc generate")
def generate(ctx: Context, query: str = "", name: str = "") -> Card:
    _require_room(ctx, 1)
    return introduce(ctx, attempt(ctx, Generate(query), Sheet(ctx.game.name, name and names.clean(name), npc=True)))


@command("npc list", writes=False)
def list_(ctx: Context) -> Card:
    ctx.require_keeper()
    if not cast.npcs(ctx):
        raise Refusal("npc.none")
    return _glances(ctx, cast.npcs(ctx))


@command("npc remove")
def remove(ctx: Context, who: str) -> Card:
    ctx.require_keeper()
    everyone = [each for each in ctx.work.seated(ctx.table) if each.owner is None]
    leaving = everyone if who.strip().casefold() == "all" else naming.named(ctx, who, everyone)
    if not leaving or any(each.owner for each in leaving):
        raise Refusal("npc.not_npc")
    for each in leaving:
        ctx.work.delete(each)
    results = [result_of(ctx, each, [Event("sheet.deleted", {"name": each.name})]) for each in leaving]
    return entries.announcement(ctx.record(results, audience=Audience.KEEPER))


@command("party", writes=False)
def party(ctx: Context) -> Card:
    cast.active(ctx)
    everyone = cast.party(ctx) + (cast.npcs(ctx) if ctx.is_keeper else [])
    if not everyone:
        raise Refusal("who.no_party")
    return _glances(ctx, everyone)


def _glances(ctx: Context, characters: Sequence[Character]) -> Card:
    lines = sections(*(sheets.glance(ctx.words, each) for each in characters))
    return Card(ctx.words(ctx.title.key), lines, private=True, data={"names": [each.name for each in characters]})


def _require_room(ctx: Context, count: int) -> None:
    ctx.require_keeper()
    if ctx.work.count_npcs() + count > cast.MOST_NPCS:
        raise Refusal("limit.npcs", most=cast.MOST_NPCS)
