"""Sorting a paste's entries into creatures, and telling them from figures that prose only mentions."""

import re
from dataclasses import replace

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.statblock.entries import Entry

_FEWEST = 3  # stats in a row, to be more than a mention
_SENTENCE_BEFORE = re.compile(r"[^\W\d] [a-zà-ÿ]+ \(?\Z")
_SENTENCE_AFTER = re.compile(r" [a-zà-ÿ]+[ .,]")
_NO_NAME = re.compile(r"\b(?:an?|the|is|are|has|have|her|his|its|their|of|at|with)\Z")


def split(entries: list[Entry], rest: str) -> tuple[list[list[Entry]], str]:
    """Return each creature's entries, and the text after the last.

    A new creature begins at a run of stats that gives a characteristic again.
    """
    entries, rest = _without_mentions(entries, rest)
    blocks: list[list[Entry]] = []
    seen: set[str | None] = set()
    last: list[Entry] = []
    for run in _runs(entries):
        named = _characteristics(run)
        if not blocks:
            blocks.append([])
        elif len(run) >= _FEWEST and named & seen:
            # Its name may stand above its pools, and they above its characteristics.
            is_ours = last[0].is_stat and not _characteristics(last) and _has_name(last[0]) and not _has_name(run[0])
            if is_ours:
                del blocks[-1][-len(last) :]
            blocks.append(last if is_ours else [])
            seen = set()
        blocks[-1] += run
        seen |= named
        last = run
    return blocks, rest


def _characteristics(run: list[Entry]) -> set[str | None]:
    return {labels.figure(entry.label) for entry in run if labels.is_characteristic(entry.label)}


def _has_name(entry: Entry) -> bool:
    lines = (line for line in entry.lead.split("\n") if re.search(r"\w", line))
    return any(not (labels.column(line) or labels.heading(line)) for line in lines)


def _runs(entries: list[Entry]) -> list[list[Entry]]:
    """Gather the stats that follow one another. Any other entry stands alone."""
    runs: list[list[Entry]] = []
    given: set[str | None] = set()
    last = None
    for entry in entries:
        name = labels.figure(entry.label) if labels.is_characteristic(entry.label) else None
        is_echo = last is not None and labels.figure(last.label) == name  # 力量 45 STR 45
        is_apart = last is None or not (last.is_stat and entry.is_stat) or re.search(r"\w", entry.lead)
        ends_sentence = re.search("[.!?]", entry.lead) or (name == "STR" and "\n" in entry.lead + entry.text[:1])
        if is_apart or (name and name in given and not is_echo) or (ends_sentence and _is_brief_prose(runs[-1])):
            runs.append([])
            given = set()
        runs[-1].append(entry)
        given.add(name)
        last = entry
    return runs


def _without_mentions(entries: list[Entry], rest: str) -> tuple[list[Entry], str]:
    """Turn the entries that are part of a sentence back into text."""
    runs = _runs(entries)
    has_block = any(len(run) >= _FEWEST and _characteristics(run) for run in runs)
    kept: list[Entry] = []
    prose: list[str] = []
    for at, run in enumerate(runs):
        following = runs[at + 1][0] if at + 1 < len(runs) else None
        goes_on = bool(_SENTENCE_AFTER.match((following.lead if following else rest)[:40] + " "))
        if run[0].is_stat:
            signs = goes_on + _is_brief_prose(run) + bool(_characteristics(run))
            is_mention = has_block and len(run) < _FEWEST and signs > 1 and ":" not in run[0].text
        else:
            is_mention = not run[0].is_attack(following) and _is_prose(run[0], goes_on=goes_on)
        if is_mention:
            prose += [entry.lead + entry.text for entry in run]
        else:
            kept += [replace(run[0], lead="".join([*prose, run[0].lead])), *run[1:]]
            prose = []
    return kept, "".join([*prose, rest])


def _is_brief_prose(run: list[Entry]) -> bool:
    return len(run) < _FEWEST and _SENTENCE_BEFORE.search(run[0].lead[-40:]) is not None


def _is_prose(entry: Entry, *, goes_on: bool) -> bool:
    """Whether a percentage is in a sentence, as in `There is a 30% chance`, and not in a list of skills."""
    if labels.detail(entry.label):
        return False
    if labels.figure(entry.label):
        return goes_on and _is_brief_prose([entry])
    return bool(_NO_NAME.search(entry.label)) or (goes_on and bool(re.search(" [a-zà-ÿ]", entry.label)))
