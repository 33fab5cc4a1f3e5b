"""One d100 read twice: against the skill for success, and against the attribute for its cost."""

import re
from dataclasses import dataclass, replace

from ulthar_rules import d100, names
from ulthar_rules.games.eero import energy, finding, investigator
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.reading import read_check
from ulthar_rules.requests import Check, Push

_CLAUSE = re.compile(r"(?:^|,? )(from|with) ", re.IGNORECASE)


@dataclass(frozen=True)
class Reroll(Push, stored_as="Reroll"):
    """Buy this check again. With no `attribute` it is a plain check, which costs nothing more."""

    name: str
    target: int
    attribute: str = ""


def check(play: Play, request: Check) -> None:
    """Roll a number, an attribute, a background, or `skill [from backgrounds] [with attribute]`."""
    known = investigator.rollable(play.held)
    request, sources, attribute = _read(play, request)
    typed = "".join(request.names)
    if request.target is not None:
        name = names.exact(typed, known, play.ruleset.synonyms) or typed
        attribute = attribute or (investigator.attribute_of(play.held, name) if play.held else "")
        _roll(play, Reroll(name, max(0, request.target + request.modifier), attribute))
        return
    find = finding.Find(investigator.proper(typed), sources, attribute, request.modifier)
    if sources is None:
        found = play.ruleset.find(typed, known, lambda name: replace(find, skill=name))
        find = replace(find, skill=found or find.skill)
    find_and_check(play, find)


def find_and_check(play: Play, request: finding.Find) -> None:
    sheet = play.sheet
    name = names.exact(request.skill, [*investigator.STATS, *sheet.skills], play.ruleset.synonyms) or request.skill
    if name in ("Energy", "Max Energy"):
        raise Refusal("eero.check.energy")
    attribute = ""
    if name not in (*investigator.ATTRIBUTES, *investigator.backgrounds(sheet)):
        finding.settle(play, replace(request, skill=name))
        attribute = request.attribute or investigator.attribute_of(play.sheet, name)
    elif request.attribute or request.backgrounds is not None:
        raise Refusal("eero.check.plain", figure=name)
    _roll(play, Reroll(name, max(0, play.figure(name) + request.modifier), attribute))


def reroll(play: Play, request: Reroll) -> None:
    energy.pay_for_reroll(play)
    _roll(play, request, pushed=True)


def _roll(play: Play, terms: Reroll, *, pushed: bool = False) -> None:
    roll = d100.plain(play.dice)
    success = roll <= terms.target
    grade = "success" if success else "failure"
    play.facts.append(Checked(terms.name, roll, terms.target, grade, success, pushed=pushed))
    if terms.attribute:
        limit = play.figure(terms.attribute)
        if roll <= limit:
            play.tell("eero.check.within", attribute=terms.attribute, value=limit)
        elif play.sheet.stats.get("Energy"):
            play.tell("eero.check.drains", attribute=terms.attribute, value=limit)
            energy.adjust(play, "Energy", -1)
        else:
            play.tell("eero.check.drained", attribute=terms.attribute, value=limit)
    if not success and energy.can_reroll(play):
        play.offer("offer.push", terms, slot="roll")


def _read(play: Play, request: Check) -> tuple[Check, tuple[str, ...] | None, str]:
    """Split a check into itself, the backgrounds after `from` and the attribute after `with`."""
    text, known = " & ".join(request.names), investigator.rollable(play.held)
    head, *rest = [text] if text.casefold() in map(str.casefold, known) else _CLAUSE.split(text)
    clauses = {word.lower(): clause for word, clause in zip(rest[::2], rest[1::2], strict=True)}
    if clauses:
        inner = read_check(head, known) if head else Check()
        request = Check(
            inner.names,
            request.target if inner.target is None else inner.target,
            request.modifier + inner.modifier,
            request.edge or inner.edge,
            request.difficulty if inner.difficulty == "regular" else inner.difficulty,
        )
    if request.edge or request.difficulty != "regular":
        raise Refusal("eero.check.no_options")
    if len(request.names) > 1:
        raise Refusal("eero.check.no_combining")
    if not request.names and request.target is None:
        raise Refusal("roll.unreadable", text=text)
    sources = _backgrounds(play, clauses["from"]) if "from" in clauses else None
    return request, sources, _attribute(play, clauses["with"]) if "with" in clauses else ""


def _attribute(play: Play, typed: str) -> str:
    attribute = play.ruleset.find(typed, investigator.ATTRIBUTES)
    if attribute is None:
        raise Refusal("eero.check.no_such_attribute", text=typed)
    return attribute


def _backgrounds(play: Play, text: str) -> tuple[str, ...]:
    known = investigator.backgrounds(play.sheet)
    if names.fold(text) in ("none", "nothing"):
        return ()
    found = []
    for part in filter(str.strip, text.split(",")):
        for typed in [part] if names.exact(part, known) else re.split(r"&|\band\b", part):
            if background := play.ruleset.find(typed, known):
                found.append(background)
            elif typed.strip():
                raise Refusal("eero.check.no_such_background", name=play.sheet.name, text=typed.strip())
    return tuple(dict.fromkeys(found))
