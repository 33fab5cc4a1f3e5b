"""Finding what a player meant among the names on a sheet."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from ulthar_rules import limits
from ulthar_rules.outcome import OverLimit
from ulthar_rules.translations import translate

_CLOSE = 0.75  # how alike two spellings must be, from 0 to 1, for one to be a slip for the other
_SHORTEST_GUESS = 3
_ACCENTS = re.compile("[\u0300-\u036f]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # and surrogates, which cannot be stored


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """Split a name into words, without case, Latin accents, width or punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    found = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
    return tuple(found or plain.split())  # a name may be all punctuation


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Return what is left of a name when case, spacing and punctuation do not matter."""
    return "".join(words(name))


def clean(name: str) -> str:
    """Return a name fit to store: on one line, not empty, and within the limit."""
    name = " ".join(_CONTROLS.sub(" ", name).split())
    if not 0 < len(name) <= limits.NAME:
        raise OverLimit("limit.name", most=limits.NAME)
    return name


def exact(typed: str, names: Collection[str], synonyms: Mapping[str, str] | None = None) -> str | None:
    """Return the name that `typed` certainly is: itself, a translation or synonym of it, or its speciality.

    `synonyms` maps other names to the ruleset's own, such as `Library Use` to `Research`.
    """
    if typed in names:
        return typed
    known = _by_fold(tuple(names))
    for reading in _readings(typed, synonyms or {}):
        if reading in known:
            return known[reading]
    return _by_speciality(typed, names)


def best(typed: str, names: Collection[str], synonyms: Mapping[str, str] | None = None) -> list[str]:
    """Return the names that fit `typed` best: one if it is clear, several if they fit equally, or none."""
    certain = exact(typed, names, synonyms)
    if certain:
        return [certain]
    for rank in _ranks(typed, _spellings(names, synonyms or {})):
        if rank:
            return rank
    return []


def ranked(typed: str, names: Collection[str], synonyms: Mapping[str, str] | None = None) -> list[str]:
    """Return every name that fits what has been typed so far, the best first."""
    folded = fold(typed)
    if not folded:
        return list(names)
    certain = exact(typed, names, synonyms)
    fits = [certain] if certain else []
    for rank in _ranks(typed, _spellings(names, synonyms or {})):
        fits += rank
    fits += [name for name in names if folded in fold(name)]
    return list(dict.fromkeys(fits))


@lru_cache(maxsize=256)
def _by_fold(names: tuple[str, ...]) -> Mapping[str, str]:
    return {fold(name): name for name in names}


def _readings(typed: str, synonyms: Mapping[str, str]) -> Iterator[str]:
    """Yield what `typed` may be, folded and surest first: itself, its synonym, its translation, and that one's."""
    yield fold(typed)
    folded_synonyms = {fold(other): name for other, name in synonyms.items()}
    yield fold(folded_synonyms.get(fold(typed), typed))
    english = translate(typed)
    if english:
        yield fold(english)
        yield fold(folded_synonyms.get(fold(english), english))


def _by_speciality(typed: str, names: Collection[str]) -> str | None:
    """Return `Language (Latin)` for `latin`, if no other name has that speciality."""
    found = []
    for name in names:
        _group, bracket, speciality = name.partition("(")
        if bracket and fold(speciality) == fold(typed):
            found.append(name)
    return found[0] if len(found) == 1 else None


def _spellings(names: Collection[str], synonyms: Mapping[str, str]) -> dict[str, str]:
    """Map each way to write one of the names to that name."""
    spellings = {other: name for other, name in synonyms.items() if name in names}
    spellings.update(zip(names, names, strict=True))
    return spellings


def _ranks(typed: str, spellings: Mapping[str, str]) -> Iterator[list[str]]:
    """Yield the names that fit by initials, by prefix, by the starts of words, and last by a slip of the finger."""
    if not fold(typed):
        return
    for those_that_fit in (_with_initials, _starting_with, _with_words_starting, _nearest):
        yield _names_of(those_that_fit(typed, spellings), spellings)


def _names_of(found: Iterable[str], spellings: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(spellings[spelling] for spelling in found))


def _with_initials(typed: str, spellings: Collection[str]) -> list[str]:
    """Return those that fit as Library Use does `lu`."""
    folded = fold(typed)
    if len(folded) == 1:
        return []
    return [spelling for spelling in spellings if _initials(spelling) == folded]


def _starting_with(typed: str, spellings: Collection[str]) -> list[str]:
    """Return those that fit as Library Use does `libraryu`."""
    folded = fold(typed)
    return [spelling for spelling in spellings if fold(spelling).startswith(folded)]


def _with_words_starting(typed: str, spellings: Collection[str]) -> list[str]:
    """Return those that fit as Library Use does `use lib`."""
    fitting = list(spellings)
    for start in words(typed):
        fitting = [spelling for spelling in fitting if f" {start}" in _spaced(spelling)]
    return fitting


@lru_cache(maxsize=8192)
def _initials(name: str) -> str:
    return "".join(word[0] for word in words(name))


@lru_cache(maxsize=8192)
def _spaced(name: str) -> str:
    """Return a name's words with a space before each, so that one search finds the start of any."""
    return "".join(f" {word}" for word in words(name))


def _nearest(typed: str, spellings: Collection[str]) -> list[str]:
    """Return the spellings that are most like `typed`, if any is close."""
    folded = fold(typed)
    if len(folded) < _SHORTEST_GUESS:
        return []
    scores = {spelling: _likeness(folded, spelling) for spelling in spellings}
    top = max([_CLOSE, *scores.values()])
    return [spelling for spelling, score in scores.items() if score == top]


def _likeness(folded: str, name: str) -> float:
    """Return how like the whole name, or any one of its words, the text is: from 0 to 1, or 0 if it cannot be close."""
    candidates = [part for part in {fold(name), *words(name)} if _could_be_close(folded, part)]
    return max((difflib.SequenceMatcher(None, folded, part).ratio() for part in candidates), default=0)


def _could_be_close(one: str, other: str) -> bool:
    """Rule out by length alone, which is far quicker than setting up a comparison."""
    return 2 * min(len(one), len(other)) >= _CLOSE * (len(one) + len(other))
