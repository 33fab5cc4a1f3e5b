"""Making, showing and managing investigators."""

from dataclasses import replace

from ulthar_bot.app import cast, naming
from ulthar_bot.app.acting import announce, applied, attempt
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.context import Context
from ulthar_bot.records import Character, Undo
from ulthar_bot.replies import sheets
from ulthar_bot.replies.cards import Card, button, sections
from ulthar_rules import RULESETS, Outcome, Refusal, Sheet, names
from ulthar_rules.outcome import Event, Fact
from ulthar_rules.reading import read_values
from ulthar_rules.requests import Adopt, Correct, Create, Derive


@command("sheet create")
def create(ctx: Context, name: str, age: int | None = None, occupation: str = "", options: str = "") -> Card:
    name = _free_name(ctx, name, ctx.caller.user, ctx.game.name)
    return introduce(ctx, attempt(ctx, Create(age, occupation, options), Sheet(ctx.game.name, name)))


def introduce(ctx: Context, outcome: Outcome, *remarks: Fact) -> Card:
    """Store the new sheet of an outcome, and show it under what was said of its making."""
    (character,) = cast.enrol(ctx, made(outcome))
    if character.name != made(outcome).name:
        remarks += (Event("sheet.renamed_new", {"name": made(outcome).name, "new": character.name}),)
    said = [fact for fact in (*remarks, *outcome.facts) if isinstance(fact, Event)]
    if ctx.table in character.tables:
        said.insert(0, Event("sheet.active" if character.owner else "npc.added", {"name": character.name}))
    settings = applied(ctx, outcome.settings)
    # Dice were rolled, but taking it back gives its owner nothing that deleting it would not.
    news = announce(ctx, *said, about=character, offers=outcome.offers, undo=Undo.AUTHOR, settings=settings)
    card = sheets.card(character.sheet)
    return replace(news, title=card.title, sections=news.sections + card.sections, data=card.data)


def made(outcome: Outcome) -> Sheet:
    if outcome.sheet is None:
        raise Refusal("sheet.none")
    return outcome.sheet


@command("sheet derive", writes=False)
def derive(ctx: Context, values: str, age: int | None = None, options: str = "") -> Card:
    given = read_values(values)
    if not all(isinstance(each, Correct) for each in given):
        raise Refusal("sheet.derive_signed")
    request = Derive(tuple((each.name, each.value) for each in given if isinstance(each, Correct)), age, options)
    outcome = attempt(ctx, request, Sheet(ctx.game.name, ctx.words("command.sheet derive.title")))
    return replace(sheets.card(made(outcome)), private=True)


@command("sheet show", writes=False)
def show(ctx: Context, who: str = "") -> Card:
    character = naming.one(ctx, who)
    share = (button(ctx.words("button.share"), "share", character.id),) if character.owner else ()
    return replace(sheets.card(character.sheet), private=True, buttons=share)


@on_click("share", writes=False)
def share(ctx: Context, key: int) -> Card:
    return sheets.card(cast.require_control(ctx, ctx.character(key)).sheet)


@command("sheet list", writes=False)
def list_(ctx: Context) -> Card:
    current, mine = cast.active(ctx), ctx.work.owned(ctx.caller.user)
    if not mine:
        raise Refusal("sheet.none")
    lines = [
        ctx.words(
            "sheet.listed_active" if current and each.id == current.id else "sheet.listed",
            name=each.name,
            game=RULESETS[each.sheet.ruleset].title,
        )
        for each in mine
    ]
    data = {"names": [each.name for each in mine], "active": current.name if current else None}
    return Card(ctx.words(ctx.title.key), sections(lines), private=True, data=data)


@command("sheet use")
def use(ctx: Context, name: str) -> Card:
    return _use(ctx, naming.single(naming.named(ctx, name, ctx.work.owned(ctx.caller.user))))


@on_click("use")
def use_pressed(ctx: Context, key: int) -> Card:
    ctx.title = Event("command.sheet use.title")
    return _use(ctx, cast.require_control(ctx, ctx.character(key)))


def _use(ctx: Context, character: Character) -> Card:
    if character.owner != ctx.caller.user:
        raise Refusal("who.unknown", text=character.name)
    if character.sheet.ruleset != ctx.game.name:
        return introduce(ctx, attempt(ctx, Adopt(), character.sheet), Event("sheet.copied"))
    return announce(ctx, Event("sheet.active", {"name": character.name}), about=cast.seat(ctx, character))


@command("sheet leave")
def leave(ctx: Context, who: str = "") -> Card:
    character = naming.one(ctx, who)
    if character.owner is None or ctx.table not in character.tables:
        raise Refusal("sheet.not_in_party", name=character.name)
    cast.unseat(ctx, character, [ctx.table])
    return announce(ctx, Event("sheet.left", {"name": character.name}), about=character)


@command("sheet rename")
def rename(ctx: Context, name: str, who: str = "") -> Card:
    character = naming.one(ctx, who)
    name = _free_name(ctx, name, character.owner, character.sheet.ruleset, character)
    ctx.work.save(replace(character, sheet=replace(character.sheet, name=name)))
    return announce(ctx, Event("sheet.renamed", {"name": character.name, "new": name}), about=character)


@command("sheet give")
def give(ctx: Context, to: str, who: str = "") -> Card:
    if ctx.caller.alone:
        raise Refusal("sheet.give_alone")
    character, owner = _disposable(ctx, who), naming.mentioned(to)
    if owner is None or owner == character.owner:
        raise Refusal("sheet.give_to")
    cast.require_room(ctx, owner)
    _free_name(ctx, character.name, owner, character.sheet.ruleset)
    given = replace(character, owner=owner, sheet=replace(character.sheet, npc=False), tables=())
    ctx.work.save(given)
    if ctx.table in character.tables and not any(each.owner == owner for each in cast.party(ctx)):
        given = cast.seat(ctx, given)
    undo: Undo = Undo.AUTHOR if character.owner == ctx.caller.user else Undo.KEEPER
    return announce(ctx, Event("sheet.given", {"name": character.name, "user": str(owner)}), about=given, undo=undo)


@command("sheet delete")
def delete(ctx: Context, who: str = "") -> Card:
    character = _disposable(ctx, who)
    ctx.work.delete(character)
    return announce(ctx, Event("sheet.deleted", {"name": character.name}), about=character)


def _disposable(ctx: Context, who: str) -> Character:
    """Return a character that the caller may give away or delete. One table's keeper cannot take it from others."""
    character = naming.one(ctx, who)
    if character.owner != ctx.caller.user and character.tables != (ctx.table,):
        raise Refusal("sheet.plays_elsewhere", name=character.name)
    return character


def _free_name(ctx: Context, name: str, owner: int | None, ruleset: str, holder: Character | None = None) -> str:
    name = names.clean(name)
    if names.fold(name) == "party" or naming.mentioned(name):
        raise Refusal("sheet.reserved_name", name=name)
    if any(names.fold(each.name) == names.fold(name) and each != holder for each in cast.rivals(ctx, owner, ruleset)):
        raise Refusal("sheet.name_taken", name=name)
    return name
