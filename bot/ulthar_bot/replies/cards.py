"""A reply, in terms that any front end can draw."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ulthar_bot.i18n import Markdown, Words, plain
from ulthar_rules import Refusal

Tone = Literal["plain", "best", "good", "bad", "worst"]
Section = tuple[Markdown, ...]
"""Lines that belong together. Where a card must be trimmed, each section keeps its first."""

_BAR = 10


@dataclass(frozen=True, slots=True)
class Button:
    """`action` names a handler in `app` and its arguments, so a button needs nothing kept in memory."""

    label: str
    action: str
    style: Literal["primary", "secondary", "danger"] = "secondary"


@dataclass(frozen=True, slots=True)
class File:
    """An attachment. A PNG is shown in the card."""

    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Card:
    """One reply, and what else the front end should do with it."""

    title: str = ""
    sections: tuple[Section, ...] = ()
    tone: Tone = "plain"
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    private: bool = False
    ok: bool = True
    data: Mapping[str, object] = field(default_factory=dict)  # the same facts, for programs
    dice: tuple[tuple[int, int], ...] = ()
    replaces: bool = False  # it takes the place of the card whose button was pressed
    spends: tuple[str, ...] = ()  # the actions, on that card, that can no longer be taken
    followup: "Card | None" = None  # a second reply to the same person
    post: "Card | None" = None  # a message to the table that does not say who asked for it

    @property
    def text(self) -> str:
        """The whole card without Markdown."""
        return "\n".join(filter(None, [plain(self.title), plain(body(self.sections)), self.footer]))


class Refused(Refusal):
    """A refusal with buttons that mend its cause."""

    def __init__(self, key: str, buttons: Iterable[Button], /, **values: str) -> None:
        super().__init__(key, offers=(), **values)
        self.buttons = tuple(buttons)


def button(label: str, *action: str | int, style: Literal["primary", "secondary", "danger"] = "secondary") -> Button:
    return Button(plain(label), ":".join(map(str, action)), style)


def sections(*groups: Iterable[Markdown]) -> tuple[Section, ...]:
    """Gather groups of lines, leaving out whatever is empty."""
    return tuple(filter(None, (tuple(filter(None, group)) for group in groups)))


def body(parts: tuple[Section, ...]) -> str:
    gap = "\n\n" if len(parts) > 1 and any(len(section) > 1 for section in parts) else "\n"
    return gap.join("\n".join(section) for section in parts)


def notice(*lines: Markdown, buttons: Iterable[Button] = ()) -> Card:
    """Return a few words for one person."""
    return Card(sections=sections(lines), buttons=tuple(buttons), private=True)


def refusal(words: Words, refused: Refusal) -> Card:
    buttons = refused.buttons if isinstance(refused, Refused) else ()
    return Card(sections=((words(refused.key, **refused.values),),), buttons=buttons, private=True, ok=False)


def bar(value: float, maximum: float) -> Markdown:
    """Draw a share. It is empty only at nothing, and full only at the maximum."""
    filled = 0 if value <= 0 else _BAR if value >= maximum else min(max(round(_BAR * value / maximum), 1), _BAR - 1)
    return Markdown("▰" * filled + "▱" * (_BAR - filled))
