"""Judging what a number is, from its label and its neighbours. Nothing here changes the scan."""

import re

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.labels import Detail, Heading
from ulthar_bot.sheetfiles.statblock import values
from ulthar_bot.sheetfiles.statblock.labelling import LONGEST_LABEL, REACH, Label, stat_follows
from ulthar_bot.sheetfiles.statblock.pairs import Scan, has_words
from ulthar_bot.sheetfiles.statblock.values import Figure

_READ_AS_TEXT = (Detail.NAME, Detail.AGE, Detail.OCCUPATION, Detail.CONDITIONS, Detail.RULES)
_GIVEN_IN_DICE = (Detail.BONUS, Detail.DAMAGE, Detail.LOSS)
_ALSO_WORDS = frozenset({"s", "st", "in", "er", "ma", "for", "des", "mo"})  # all are stats in some language
_GLANCE = 8  # characters, which is enough to see how the next value begins

_NUMBER = re.compile(r"[0-9]+")
_CHANCE = re.compile(r"\s?[0-9]+\s?%")
_BLANK_LINE = re.compile(r"\n\s*\n")
_ITEM_END = re.compile(r" ?(?:[,;、。.\n]|\Z)")
_LIST_END = re.compile(r"[\w.。]|\n\s*\n")
_LIST_PUNCTUATION = re.compile("[,;、:]")
_FIRST_WORD = re.compile(r"[^\s.]|\.\S")  # which may begin with a point, as `.32` does
_NEXT_WITHOUT_PERCENT = re.compile(
    r"""
    [ ]? (?P<label> [^\W\d] [^\d\n%,]{0,40} )  # `Stealth `
    [0-9]{1,3} (?! [0-9] | [ ]?% )             # `40`
    """,
    re.VERBOSE,
)


def is_personal(scan: Scan, label: Label, at: int, figure: Figure | None) -> bool:
    """Whether a number is part of a name, an age or the like, which are read later with the text around them."""
    if label.detail in _READ_AS_TEXT:
        return True
    if figure and labels.is_stat(label.text) and stat_follows(scan.text, figure.end):
        return False
    return _is_on_personal_line(scan.text, at)


def _is_on_personal_line(text: str, at: int) -> bool:
    """Whether a number is in a line such as `Name: Agent Law 13`, and that line is not the whole block."""
    before = _line_up_to(text, at)
    after = text[at : at + REACH].partition("\n")[0]
    label, colon, rest = (before + after).partition(":")
    if not colon or labels.detail(label) not in (Detail.NAME, Detail.OCCUPATION):
        return False
    return len(_NUMBER.findall(rest)) < 2


def is_dice(scan: Scan, label: Label, at: int) -> bool:
    """Whether a value is to be read as dice: its label says so, or it has none and follows a chance."""
    if label.text:
        return label.detail in _GIVEN_IN_DICE
    if scan.last is None or scan.last.is_stat:
        return False
    is_close = at - scan.done < 4  # `Bite 50%, 1D6`
    return is_close and values.DIE.match(scan.text, at, at + _GLANCE) is not None


def is_loss_in_prose(scan: Scan, label: Label, at: int, line_start: int) -> bool:
    """Whether this is the Sanity that a book costs, and not its owner: `Possessions: a diary (Sanity loss 1D4)`."""
    if label.detail is not Detail.LOSS or label.section is not Heading.PROSE:
        return False
    return label.start > line_start and ":" not in scan.text[label.start : at]


def is_figure(scan: Scan, label: Label, figure: Figure) -> bool:
    """Whether a number is the value of its label, and not just a number that comes after some words."""
    if not label.text:
        return False
    if label.text.casefold() in _ALSO_WORDS:
        return _is_among_stats(scan, label, figure)
    if label.detail is Detail.ARMOUR:
        return not figure.has_percent  # `Armor: 25% of blows miss`
    if labels.is_stat_or_detail(label.text):
        return True
    return _is_skill(scan, label, figure)


def _is_among_stats(scan: Scan, label: Label, figure: Figure) -> bool:
    if stat_follows(scan.text, figure.end):
        return True
    is_close = label.lead_end - scan.done < 3
    return is_close and scan.last is not None and scan.last.is_stat


def _is_skill(scan: Scan, label: Label, figure: Figure) -> bool:
    if label.section is Heading.PROSE or len(label.text.split()) > 2 * LONGEST_LABEL:
        return False
    if figure.is_chance:
        return True
    if scan.last is None:
        return False  # the name at the top, as in `Cultist 2`
    if _CHANCE.match(scan.text, figure.end, figure.end + _GLANCE):
        return False  # part of the label of the chance that follows, as in `Colt 45 30%`
    return bool(labels.figure(label.text)) or _is_listed(scan, label, figure)


def _is_listed(scan: Scan, label: Label, figure: Figure) -> bool:
    """Tell an unknown skill that has lost its `%` from the name of the next creature, such as `Cultist 2`."""
    if not figure.value.isdigit() or len(label.text.split()) >= LONGEST_LABEL:
        return False
    lead = scan.text[scan.done : min(label.lead_end, scan.done + REACH)]
    if has_words(lead) or _BLANK_LINE.search(lead):
        return False
    if "," in lead:
        return _ITEM_END.match(scan.text, figure.end) is not None
    return _skill_follows(scan, label, figure) or _closes_list_item(scan, label, figure)


def _skill_follows(scan: Scan, label: Label, figure: Figure) -> bool:
    """Whether another skill with no `%` comes next, as in `Juggling 20 Stealth 40`."""
    following = _NEXT_WITHOUT_PERCENT.match(scan.text, figure.end)
    if following is None:
        return False
    name = following["label"].strip(" :")
    if labels.is_stat(name) or labels.detail(following["label"]):
        return False
    return label.section is Heading.SKILLS or bool(labels.figure(name))


def _closes_list_item(scan: Scan, label: Label, figure: Figure) -> bool:
    """Whether a number ends an item in a list of skills. One that ends a name is small, or has stats after it."""
    follows_stat = scan.pairs[-1].is_stat
    if follows_stat and label.section in (None, Heading.COMBAT):
        return False  # no list has begun
    if len(figure.value) == 1 or stat_follows(scan.text, figure.end):
        return False
    return bool(figure.more or _ITEM_END.match(scan.text, figure.end))


def ends_languages(scan: Scan, label: Label, figure: Figure) -> bool:
    """Whether a list under `Languages` is over: it has stopped, or this is a figure of another kind."""
    if scan.section is not Heading.LANGUAGES or label.section is not Heading.LANGUAGES:
        return False
    is_attack = values.DAMAGE.match(scan.text, figure.end) is not None
    if is_attack or label.detail:
        return True
    lead = scan.text[scan.done : label.lead_end]
    indent = _FIRST_WORD.split(scan.text[label.lead_end : figure.start])[0]
    gap = lead + indent
    if _LIST_END.search(gap):
        return True
    # A list with commas ends with its line, but one with a language to a line does not.
    has_commas = _LIST_PUNCTUATION.search(_line_up_to(scan.text, scan.done)) is not None
    return has_commas and gap.startswith("\n")


def _line_up_to(text: str, at: int) -> str:
    return text[max(0, at - REACH) : at].rpartition("\n")[2]
