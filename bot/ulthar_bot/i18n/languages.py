"""Finding and loading a language."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import babel

LOCALES = Path(__file__).with_name("locales")
"""Each folder here is a language, named as Discord names it: `de`, `zh-TW`."""

_ENGLISH = "en"


@dataclass(frozen=True, eq=False)
class Language:
    """A language's catalogue of sentences by dotted key, and its rules for plurals and numbers."""

    locale: babel.Locale
    catalogue: Mapping[str, str]
    borrowed: frozenset[str] = frozenset()  # the English sentences that stand in for those it lacks

    def locale_of(self, sentence: str) -> babel.Locale:
        """Return the rules that a sentence's plurals follow."""
        return english().locale if sentence in self.borrowed else self.locale

    def names_in(self, section: str) -> list[str]:
        """Return the keys of one section, without its name before them."""
        prefix = f"{section}."
        return [key.removeprefix(prefix) for key in self.catalogue if key.startswith(prefix)]


def english() -> Language:
    return _load(LOCALES, _ENGLISH)


def language_for(locale: str) -> Language:
    """Return the language for a locale such as `es-419`: its own, or else `es`, or else English."""
    known = _codes(LOCALES)
    for code in (locale, locale.partition("-")[0]):
        if code in known:
            return _load(LOCALES, code)
    return english()


def read_file(path: Path) -> dict[str, str]:
    """Return the sentences of one file by their dotted keys."""
    return dict(_flatten(tomllib.loads(path.read_text("utf-8"))))


@cache
def _codes(folder: Path) -> frozenset[str]:
    return frozenset(path.name for path in folder.iterdir())


@cache
def _load(folder: Path, code: str) -> Language:
    """Read a language when it is first needed. What it lacks is said in English."""
    locale = babel.Locale.parse(code, sep="-")
    own: dict[str, str] = {}
    for path in sorted((folder / code).rglob("*.toml")):
        own |= read_file(path)
    if code == _ENGLISH:
        return Language(locale, own)
    borrowed = frozenset(sentence for key, sentence in english().catalogue.items() if key not in own)
    return Language(locale, {**english().catalogue, **own}, borrowed)


def _flatten(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, content in section.items():
        if isinstance(content, str):
            yield prefix + name, content.strip("\n")
        else:
            yield from _flatten(content, f"{prefix}{name}.")
