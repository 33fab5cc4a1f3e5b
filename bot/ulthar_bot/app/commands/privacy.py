"""A person's own data, in every server."""

import json
from dataclasses import replace
from functools import partial

from ulthar_bot import sheetfiles
from ulthar_bot.app import roster, secrecy
from ulthar_bot.app.command import Answer, command, on_click
from ulthar_bot.app.context import Context
from ulthar_bot.i18n import Words
from ulthar_bot.records import Character, Entry, StandIn
from ulthar_bot.replies import log
from ulthar_bot.replies.cards import Card, File, Style, button, notice
from ulthar_bot.store import people
from ulthar_rules import Refusal


@command("privacy export", writes=False)
def export(ctx: Context) -> Answer:
    user = ctx.caller.user
    return partial(_write_export, ctx.words, user, people.dossier(ctx.db, user))


@command("privacy forget", writes=False)
def forget(ctx: Context) -> Card:
    confirm = button(ctx.words("button.forget"), "forget", ctx.caller.user, style=Style.DANGER)
    return notice(ctx.words("privacy.confirm"), buttons=[confirm])


@on_click("forget")
def forget_pressed(ctx: Context, user: int) -> Card:
    if user != ctx.caller.user:
        raise Refusal("privacy.not_yours")
    people.forget(ctx.db, user, StandIn.SOMEONE)
    return replace(notice(ctx.words("privacy.forgotten")), replaces=True)


def _write_export(words: Words, user: int, kept: people.Dossier) -> Card:
    """Ids are written as text, since many readers of JSON would round them."""
    document = {
        "user": str(user),
        "investigators": [_investigator(character) for character in kept.characters],
        "keeper_of": [str(table) for table in kept.tables_kept],
        "log": [row for entry in kept.entries for row in _log_rows(words, user, entry)],
    }
    file = File("ulthar-data.json", json.dumps(document, ensure_ascii=False, indent=1).encode())
    return replace(notice(words("privacy.exported")), files=(file,))


def _investigator(character: Character) -> dict[str, object]:
    roster.require_readable(character)  # an export that is short of a sheet must not pass for the whole
    return {
        "server": str(character.server),
        "tables": [str(table) for table in character.tables],
        "export": json.loads(sheetfiles.to_json(character.sheet)),
    }


def _log_rows(words: Words, user: int, entry: Entry) -> list[dict[str, object]]:
    where = {"server": str(entry.server), "table": str(entry.table)}
    return [where | row for row in log.Worded(words, secrecy.as_exported(entry, user)).rows()]
