"""Whom the text of a `who` option means. Nothing here changes anything."""

import re
from collections.abc import Sequence

from ulthar_bot.app import ids, roster
from ulthar_bot.app.context import Context
from ulthar_bot.records import Character, Combatant
from ulthar_rules import Refusal, names

_SEPARATOR = re.compile(
    r"""
      [,，、]            # Ada, Bram
    | (?<=>)\s*(?=<@)   # <@1> <@2>
    """,
    re.VERBOSE,
)
_CHOICES = 10


def split(text: str) -> list[str]:
    parts = (part.strip() for part in _SEPARATOR.split(text))
    return list(filter(None, parts))


def named(ctx: Context, text: str, among: Sequence[Character] | None = None) -> list[Character]:
    """Return those that the text names, whoever they belong to: names and mentions with commas, or `party`."""
    if among is None:
        among = _nameable(ctx)
    is_one_name = any(character.name.casefold() == text.strip().casefold() for character in among)
    found: dict[int, Character] = {}
    for part in [text] if is_one_name else split(text):
        found |= {character.id: character for character in _meant_by(ctx, part, among)}
    if not found:
        raise Refusal("who.unknown", text=text)
    return list(found.values())


def named_alone(ctx: Context, text: str, among: Sequence[Character] | None = None) -> Character:
    """Return the one that the text names, and refuse several."""
    first, *others = named(ctx, text, among)
    if others:
        raise Refusal("who.only_one")
    return first


def actors(ctx: Context, text: str, *, or_party: bool = False) -> Sequence[Character | None]:
    """Return those the caller is acting for: those named, or their own investigator, which may be none.

    With `or_party`, a keeper who has no investigator acts for the party.
    """
    if text:
        chosen = named(ctx, text)
        for character in chosen:
            roster.require_control(ctx, character)
        return chosen
    own = roster.own_investigator(ctx)
    if own is None and or_party and ctx.is_keeper:
        return roster.party(ctx) or [None]
    return [own]


def subject(ctx: Context, text: str) -> Character:
    """Return the one character that a sheet command is about, which may be the caller's from another game."""
    if text:
        of_other_games = [own for own in ctx.db.owned(ctx.caller.user) if not roster.fits_game(ctx, own)]
        character = named_alone(ctx, text, [*_nameable(ctx), *of_other_games])
        roster.require_control(ctx, character)
        return character
    own = roster.own_investigator(ctx)
    if own is None:
        raise roster.no_sheet(ctx)
    return own


def target(ctx: Context, text: str, acting: Sequence[Character | None]) -> Character | None:
    """Return the one who is aimed at, if anyone. It need not be someone whom the caller controls."""
    if not text:
        return None
    aimed_at = named_alone(ctx, text)
    if aimed_at.id in {actor.id for actor in acting if actor}:
        raise Refusal("who.self", name=aimed_at.name)
    return aimed_at


def history_ids(ctx: Context, text: str) -> list[int]:
    """Return the ids of the people and characters whose history is asked for, or none for the whole table's."""
    if not text or is_party(text):
        return []
    members = [ids.mentioned(part) for part in split(text)]
    if members and all(members):
        return list(filter(None, members))
    return [character.id for character in named(ctx, text)]


def is_party(text: str) -> bool:
    return names.fold(text) == roster.PARTY


def known(ctx: Context) -> list[Character]:
    """Return those whom the caller may know about."""
    unmet = _unmet(ctx)
    return [character for character in _nameable(ctx) if character.id not in unmet]


def _unmet(ctx: Context) -> set[int]:
    """Return the ids of the NPCs that the caller has not met. A player meets one when it joins a fight."""
    if ctx.is_keeper:
        return set()
    fighting = {fighter.character for fighter in _fighters(ctx)}
    return {npc.id for npc in roster.npcs(ctx) if npc.id not in fighting}


def _fighters(ctx: Context) -> Sequence[Combatant]:
    fight = ctx.place.combat
    return fight.fighters if fight else ()


def _nameable(ctx: Context) -> list[Character]:
    elsewhere = [own for own in roster.playable(ctx, ctx.caller.user) if not roster.is_seated(ctx, own)]
    return roster.present(ctx) + elsewhere


def _meant_by(ctx: Context, text: str, among: Sequence[Character]) -> list[Character]:
    member = ids.mentioned(text)
    if member:
        return [_investigator_of(ctx, member)]
    if not is_party(text):
        return [_called(ctx, text, among)]
    everyone = roster.party(ctx)
    if not everyone:
        raise Refusal("who.no_party")
    return everyone


def _investigator_of(ctx: Context, member: int) -> Character:
    for investigator in roster.party(ctx):
        if investigator.owner == member:
            return investigator
    raise Refusal("who.no_investigator", user=member)


def _called(ctx: Context, text: str, among: Sequence[Character]) -> Character:
    """Return the character of this name, or of one much like it."""
    found = [character for character in among if names.fold(character.name) == names.fold(text)]
    if not found:
        found = _guesses(ctx, text, among)
    if not found:
        raise _nobody(ctx, text)
    if len({names.fold(character.name) for character in found}) == 1:
        found = _nearest_namesakes(ctx, found)
    if len(found) > 1:
        raise Refusal("who.which", text=text, names=tuple(character.name for character in found[:_CHOICES]))
    return found[0]


def _guesses(ctx: Context, text: str, among: Sequence[Character]) -> list[Character]:
    """Return those whose names fit best. An NPC that the caller has not met is never guessed at."""
    unmet = _unmet(ctx)
    guessable = [character for character in among if character.id not in unmet]
    fits = names.best(text, [character.name for character in guessable])
    return [character for character in guessable if character.name in fits]


def _nobody(ctx: Context, text: str) -> Refusal:
    only_names = {names.fold(fighter.name) for fighter in _fighters(ctx) if fighter.character is None}
    if names.fold(text) in only_names:
        return Refusal("who.no_figures", text=text)
    return Refusal("who.unknown", text=text)


def _nearest_namesakes(ctx: Context, namesakes: Sequence[Character]) -> list[Character]:
    """Prefer the caller's own, then this game's, then this table's."""

    def nearness(character: Character) -> tuple[bool, bool, bool]:
        return character.owner == ctx.caller.user, roster.fits_game(ctx, character), roster.is_seated(ctx, character)

    nearest = max(map(nearness, namesakes))
    return [character for character in namesakes if nearness(character) == nearest]
