"""Ids in text that anyone could have typed: a mention, or the numbers on a button."""

import re

_DIGITS = re.compile("[0-9]{1,19}")
_LARGEST = 2**63 - 1  # that a database column holds

MEMBER = re.compile(f"<@!?({_DIGITS.pattern})>")
ROLE = re.compile(f"<@&({_DIGITS.pattern})>")


def read(text: str) -> int | None:
    """Return the number, unless it is none that could be stored."""
    if _DIGITS.fullmatch(text) and int(text) <= _LARGEST:
        return int(text)
    return None


def mentioned(text: str) -> int | None:
    """Return the member whose mention is the whole of the text."""
    mention = MEMBER.fullmatch(text.strip())
    if mention is None:
        return None
    return read(mention[1]) or None  # nobody is number 0
