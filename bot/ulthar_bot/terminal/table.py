"""A table played in lines of text: who speaks, where, with which dice, and which buttons they can see."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from ulthar_bot.app import App, Caller
from ulthar_bot.i18n import Words, english
from ulthar_bot.replies import cards
from ulthar_bot.replies.cards import Button, Card
from ulthar_bot.terminal import lines
from ulthar_rules import Dice, Refusal, ScriptedDice

SERVER = 1  # no Discord id is this small, which keeps the terminal apart from every server
KEEPER = "keeper"

_SPEAKER = re.compile(r"(?P<name>[\w.-]+)(?:@(?P<channel>[\w-]+))?> *")
_FACES = re.compile(r"dice(?:[ ,]+[0-9]{1,5})+")


@dataclass(slots=True)
class Shown:
    """The buttons of a card that has been printed."""

    channel: int
    viewer: int | None  # if it is private
    buttons: tuple[Button, ...]


class Table:
    """Runs lines against an app. "keeper" is admin and keeper of every channel, and anyone else is a player."""

    def __init__(self, app: App, dice: Dice) -> None:
        self.app = app
        self.dice = dice
        self.names: dict[int, str] = {}
        self._faces: list[int] = []
        self._shown: list[Shown] = []

    def speaker(self, line: str) -> tuple[Caller, str]:
        """Return who says a line and where, and the rest of it."""
        match = _SPEAKER.match(line)
        name, channel = (match["name"], match["channel"] or "general") if match else (KEEPER, "general")
        admin = name == KEEPER
        where = (SERVER, _id(f"#{channel}"))
        caller = Caller(
            self._user(name), name, *where, manages_channel=admin, manages_server=admin, host=self._user(KEEPER)
        )
        return caller, line[match.end() :] if match else line

    async def run(self, line: str) -> Card | None:
        """Run one line. Faces, comments and empty lines have no reply."""
        caller, said = self.speaker(line.strip())
        if not said or said.startswith("#"):
            return None
        if _FACES.fullmatch(said):
            self._faces += map(int, re.findall("[0-9]+", said))
            return None
        self.app.dice, self._faces = ScriptedDice(self._faces, self.dice), []
        verb, _, label = said.partition(" ")
        source = None
        try:
            if verb == "click":
                source, pressed = await self._find(caller, label.strip())
                call = self.app.click(pressed.action)
            elif said.startswith("/"):
                call = lines.read(re.sub(r"(?<![\w<])@(?!everyone|here)([\w-]+)", self._mention, said))
            else:
                raise Refusal("terminal.unreadable")
        except Refusal as refusal:
            return cards.refusal(Words(english()), refusal)
        card = await self.app.run(call, caller, secrets.randbits(62))
        if card and card.replaces and source in self._shown:
            self._shown.remove(source)
        for each in filter(None, (card, card and card.followup)):
            if each.buttons:
                self._shown.append(Shown(caller.channel, caller.user if each.private else None, each.buttons))
        return card

    def visible(self, caller: Caller) -> list[Shown]:
        """Return this run's cards with buttons that the caller can see, oldest first."""
        return [each for each in self._shown if each.channel == caller.channel and each.viewer in (None, caller.user)]

    async def _find(self, caller: Caller, label: str) -> tuple[Shown, Button]:
        """Find the newest button with this text: on this run's cards, or else on those of an earlier run."""
        visible = self.visible(caller)
        if not any(_matching(each, label) for each in visible):
            visible = [Shown(caller.channel, None, buttons) for buttons in await self.app.recent_buttons(caller)]
        for shown in reversed(visible):
            if found := _matching(shown, label):
                if len(found) > 1:
                    raise Refusal("terminal.which_button", text=label, names=tuple(each.label for each in found))
                return shown, found[0]
        raise Refusal("terminal.no_button", text=label)

    def _user(self, name: str) -> int:
        self.names[key := _id(f"@{name}")] = name
        return key

    def _mention(self, match: re.Match[str]) -> str:
        return f"<@{self._user(match[1])}>"


def _matching(shown: Shown, label: str) -> list[Button]:
    whole = [each for each in shown.buttons if each.label.casefold() == label.casefold()]
    return whole or [each for each in shown.buttons if label and label.casefold() in each.label.casefold()]


def _id(name: str) -> int:
    """Return the same id for a name in every run, above any that Discord will issue before 2049."""
    return 2**62 | int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=7).digest())
