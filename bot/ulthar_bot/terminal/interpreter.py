"""Play in lines of text: who speaks, where, with which dice, and which buttons they can see."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from ulthar_bot.app import App, Caller, Invocation
from ulthar_bot.i18n import Words
from ulthar_bot.replies import cards
from ulthar_bot.replies.cards import Button, Card
from ulthar_bot.terminal import lines
from ulthar_rules import Dice, Refusal, ScriptedDice

SERVER = 1  # no Discord id is this small, which keeps the terminal apart from every server
KEEPER = "keeper"

_FIRST_CHANNEL = "general"
_SPEAKER = re.compile(r"(?P<name>[\w.-]+)(?:@(?P<channel>[\w-]+))?> *")  # alice>, alice@attic>
_FACES = re.compile(r"dice(?:[ ,]+[0-9]{1,5})+")  # dice 6 7
_MENTION = re.compile(r"(?<![\w<])@(?!everyone|here)([\w-]+)")  # @alice


@dataclass(slots=True)
class Shown:
    """The buttons of a card that has been printed."""

    channel: int
    viewer: int | None  # if it is private
    buttons: tuple[Button, ...]

    def matching(self, label: str) -> list[Button]:
        """Return the buttons with this label or, if none has it, those that hold it."""
        if not label:
            return []
        whole = [button for button in self.buttons if label.casefold() == button.label.casefold()]
        return whole or [button for button in self.buttons if label.casefold() in button.label.casefold()]


class Interpreter:
    """Runs lines against an app. "keeper" is admin and keeper of every channel, and anyone else is a player."""

    def __init__(self, app: App, dice: Dice, words: Words) -> None:
        self.app = app
        self.dice = dice
        self.words = words
        self.names: dict[int, str] = {}
        self._faces: list[int] = []
        self._shown: list[Shown] = []

    def speaker(self, line: str) -> tuple[Caller, str]:
        """Return who says a line and where, and the rest of it."""
        prefix = _SPEAKER.match(line)
        if prefix is None:
            return self._caller(KEEPER, _FIRST_CHANNEL), line
        return self._caller(prefix["name"], prefix["channel"] or _FIRST_CHANNEL), line[prefix.end() :]

    async def run(self, line: str) -> Card | None:
        """Run one line. Faces, comments and empty lines have no reply."""
        caller, said = self.speaker(line.strip())
        if not said or said.startswith("#"):
            return None
        if _FACES.fullmatch(said):
            self._faces += map(int, re.findall("[0-9]+", said))
            return None
        self.app.dice = ScriptedDice(self._faces, self.dice)
        self._faces = []
        try:
            invocation, pressed = await self._read(caller, said)
        except Refusal as refusal:
            return cards.refusal(self.words, refusal)
        card = await self.app.run(invocation, caller, secrets.randbits(62))
        if card:
            self._remember(caller, card, pressed)
        return card

    def visible(self, caller: Caller) -> list[Shown]:
        """Return this run's cards with buttons that the caller can see, oldest first."""
        return [card for card in self._shown if card.channel == caller.channel and card.viewer in (None, caller.user)]

    def _caller(self, name: str, channel: str) -> Caller:
        return Caller(
            user=self._user(name),
            name=name,
            server=SERVER,
            channel=_id(f"#{channel}"),
            manages_channel=name == KEEPER,
            manages_server=name == KEEPER,
            host=self._user(KEEPER),
            words=self.words,
        )

    async def _read(self, caller: Caller, said: str) -> tuple[Invocation, Shown | None]:
        """Return what a line asks for and, if it is a click, the card that was pressed."""
        verb, _, label = said.partition(" ")
        if verb == "click":
            card, button = await self._find(caller, label.strip())
            return self.app.click(button.action), card
        if said.startswith("/"):
            return lines.read(_MENTION.sub(self._mention, said)), None
        raise Refusal("terminal.unreadable")

    def _remember(self, caller: Caller, card: Card, pressed: Shown | None) -> None:
        if card.replaces and pressed in self._shown:
            self._shown.remove(pressed)
        for part in (card, card.followup):
            if part and part.buttons:
                viewer = caller.user if part.private else None
                self._shown.append(Shown(caller.channel, viewer, part.buttons))

    async def _find(self, caller: Caller, label: str) -> tuple[Shown, Button]:
        """Find the newest button with this text: on this run's cards, or else on those of an earlier run."""
        visible = self.visible(caller)
        if not any(card.matching(label) for card in visible):
            visible = [Shown(caller.channel, None, buttons) for buttons in await self.app.recent_buttons(caller)]
        for card in reversed(visible):
            found = card.matching(label)
            if len(found) > 1:
                raise Refusal("terminal.which_button", text=label, names=tuple(button.label for button in found))
            if found:
                return card, found[0]
        raise Refusal("terminal.no_button", text=label)

    def _user(self, name: str) -> int:
        key = _id(f"@{name}")
        self.names[key] = name
        return key

    def _mention(self, typed: re.Match[str]) -> str:
        return f"<@{self._user(typed[1])}>"


def _id(name: str) -> int:
    """Return the same id for a name in every run, above any that Discord will issue before 2049."""
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=7).digest()
    return 2**62 | int.from_bytes(digest)
