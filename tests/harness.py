"""Playing at the terminal's table, where every command runs just as it does for Discord."""

from ulthar_bot import i18n
from ulthar_bot.terminal.interpreter import Interpreter
from ulthar_rules import RandomDice


def english(game=""):
    return i18n.Words(i18n.english(), game)


def catalogue():
    return i18n.english().catalogue


class Evening(Interpreter):
    """A table with seeded dice. "keeper" speaks unless a line starts `alice>`, and faces follow the line."""

    def __init__(self, app, words=None):
        super().__init__(app, RandomDice(1), words or english())

    async def say(self, line, *faces):
        if faces:
            await self.run("dice " + " ".join(map(str, faces)))
        card = await self.run(line)
        assert self.words("error.unexpected") not in card.text, line
        return card

    async def ok(self, line, *faces):
        card = await self.say(line, *faces)
        assert card.ok, f"{line}: {card.text}"
        return card

    async def refused(self, line, *faces):
        """Return the text of a refusal, which is always private."""
        card = await self.say(line, *faces)
        assert (card.ok, card.private) == (False, True), f"{line}: {card.text}"
        return card.text

    async def join(self, player, name, values=""):
        """Give a player an investigator with these figures."""
        await self.ok(f"{player}> /sheet create {name}")
        if values:
            await self.ok(f"{player}> /sheet set {values}")

    async def sheet(self, speaker, who=""):
        return (await self.ok(f"{speaker}> /sheet show {who}")).data

    async def values(self, speaker, who=""):
        return (await self.sheet(speaker, who))["values"]


def labels(card):
    return [button.label for button in card.buttons]
