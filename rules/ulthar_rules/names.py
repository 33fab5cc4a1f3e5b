"""Finding what a player meant among the names on a sheet."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache

from ulthar_rules import limits
from ulthar_rules.outcome import OverLimit
from ulthar_rules.translations import translate

_CLOSE = 0.75
_SHORTEST_GUESS = 3


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """Split a name into words, without case, Latin accents, width or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    found = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
    return tuple(found or plain.split())


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Return what is left of a name when case, spacing and punctuation do not matter."""
    return "".join(words(name))


def clean(name: str) -> str:
    """Return a name fit to store: on one line, not empty, and within the limit."""
    name = " ".join("".join(char if unicodedata.category(char) not in ("Cc", "Cs") else " " for char in name).split())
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
    if fold(typed) in known:
        return known[fold(typed)]
    own = {fold(other): name for other, name in (synonyms or {}).items()}
    for spelling in (typed, translate(typed) or typed):
        for key in (fold(spelling), fold(own.get(fold(spelling), spelling))):
            if key in known:
                return known[key]
    specialities = [name for name in names if "(" in name and fold(name.partition("(")[2]) == fold(typed)]
    return specialities[0] if len(specialities) == 1 else None


def best(typed: str, names: Collection[str], synonyms: Mapping[str, str] | None = None) -> list[str]:
    """Return the names that fit `typed` best: one if it is clear, several if they fit equally, or none."""
    if found := exact(typed, names, synonyms):
        return [found]
    spellings = _spellings(names, synonyms)
    return next(filter(None, _ranks(typed, spellings)), [])


def ranked(typed: str, names: Collection[str], synonyms: Mapping[str, str] | None = None) -> list[str]:
    """Return every name that fits what has been typed so far, the best first."""
    if not fold(typed):
        return list(names)
    fits = [name for rank in _ranks(typed, _spellings(names, synonyms)) for name in rank]
    inside = [name for name in names if fold(typed) in fold(name)]
    return list(dict.fromkeys(filter(None, [exact(typed, names, synonyms), *fits, *inside])))


@lru_cache(maxsize=256)
def _by_fold(names: tuple[str, ...]) -> Mapping[str, str]:
    return {fold(name): name for name in names}


def _spellings(names: Collection[str], synonyms: Mapping[str, str] | None) -> dict[str, str]:
    return {other: name for other, name in (synonyms or {}).items() if name in names} | {name: name for name in names}


def _ranks(typed: str, spellings: Mapping[str, str]) -> Iterator[list[str]]:
    """Yield the names that fit by initials, by prefix, by the starts of words, and last by a slip of the finger."""
    key, parts = fold(typed), words(typed)
    if not key:
        return

    def those(fits: Callable[[str], bool]) -> list[str]:
        return list(dict.fromkeys(name for spelling, name in spellings.items() if fits(spelling)))

    def by_initials(name: str) -> bool:
        return len(key) > 1 and "".join(word[0] for word in words(name)) == key

    yield those(by_initials)
    yield those(lambda name: fold(name).startswith(key))
    yield those(lambda name: all(any(word.startswith(part) for word in words(name)) for part in parts))
    if len(key) >= _SHORTEST_GUESS:
        scores = {spelling: _likeness(key, spelling) for spelling in spellings}
        top = max([_CLOSE, *scores.values()])
        yield those(lambda name: scores[name] == top)


def _likeness(key: str, name: str) -> float:
    matchers = (difflib.SequenceMatcher(None, key, part) for part in {fold(name), *words(name)})
    return max((matcher.ratio() for matcher in matchers if matcher.real_quick_ratio() >= _CLOSE), default=0)
