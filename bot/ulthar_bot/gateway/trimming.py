"""Making text fit."""

from collections.abc import Sequence

from ulthar_bot.i18n import Markdown, escape, plain
from ulthar_bot.replies.cards import Section, sections

_LONGEST_LINE = 1000
_SHORT_LINE = 80
_GAP = 2  # the most that parts one line from the next


def length(text: str) -> int:
    """Count as strictly as Discord might: an emoji is two."""
    return len(_in_units(text)) // 2


def cut(text: str, most: int) -> str:
    """End text early, but not in the middle of an emoji or of an escape."""
    if length(text) <= most:
        return text
    start = _in_units(text)[: 2 * (most - 1)]
    return start.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def trimmed(parts: Sequence[Section], room: int) -> tuple[Section, ...]:
    """Keep each section's first line, then each one's second, and so on while there is room."""
    kept: list[list[Markdown]] = [[] for _ in parts]
    longest = _longest_first_line(parts, room)
    for depth in range(max(map(len, parts))):
        for lines, section in zip(kept, parts, strict=True):
            whole_so_far = len(lines) == depth
            if not whole_so_far or depth == len(section):
                continue
            line = _shortened(section[depth], longest)
            if length(line) + _GAP <= room:
                lines.append(line)
                room -= length(line) + _GAP
        longest = _LONGEST_LINE
    return sections(*kept)


def _in_units(text: str) -> bytes:
    return text.encode("utf-16-le", "replace")


def _longest_first_line(parts: Sequence[Section], room: int) -> int:
    """First lines hold the totals, so the longest of them give way until all fit."""
    lengths = [length(section[0]) for section in parts]
    longest = _LONGEST_LINE
    while longest > _SHORT_LINE and sum(min(whole, longest) + _GAP for whole in lengths) > room:
        longest = longest * 9 // 10
    return longest


def _shortened(line: Markdown, most: int) -> Markdown:
    """Take out a line's middle, as its ends say who and how much. Its Markdown goes too, lest half of it remain."""
    text = plain(line)
    end = most // 2
    while length(line) > most:
        ends = f"{text[:end]}…{text[-end:]}"
        line = escape(ends if len(text) > 2 * end else text)
        end = end * 9 // 10
    return line
