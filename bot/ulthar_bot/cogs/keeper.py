"""What the keeper runs a scene with, and the table's memory of it."""

from discord import Attachment, Interaction

from ulthar_bot.app.commands import calls, chases, combat, log, npcs, sessions, stats
from ulthar_bot.app.context import Visibility
from ulthar_bot.cogs.base import Cog, Group, Number, slash
from ulthar_bot.cogs.presses import ask_for_paste


class Scene(Cog):
    """Group rolls, the party and the log."""

    @slash(calls.call)
    async def call(self, interaction: Interaction, what: str, who: str = "", visibility: Visibility = "table") -> None:
        await self.answer(interaction, calls.call(what, who, visibility))

    @slash(npcs.party)
    async def party(self, interaction: Interaction) -> None:
        await self.answer(interaction, npcs.party())

    @slash(log.log)
    async def log(self, interaction: Interaction, who: str = "", format: log.LogFormat | None = None) -> None:
        await self.answer(interaction, log.log(who, format))

    @slash(stats.stats)
    async def stats(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, stats.stats(who))


class Npc(Group):
    """`/npc`."""

    @slash(npcs.add)
    async def add(self, interaction: Interaction, text: str, file: Attachment | None = None) -> None:
        await self.responder.answer_upload(interaction, file, lambda content: npcs.add(text, content))

    @slash(npcs.import_)
    async def import_(self, interaction: Interaction, file: Attachment | None = None, text: str = "") -> None:
        if file or text:
            await self.responder.answer_upload(interaction, file, lambda content: npcs.import_(content, text))
        else:
            await ask_for_paste(interaction, npcs.import_)

    @slash(npcs.generate)
    async def generate(self, interaction: Interaction, query: str = "", name: str = "") -> None:
        await self.answer(interaction, npcs.generate(query, name))

    @slash(npcs.list_)
    async def list_(self, interaction: Interaction) -> None:
        await self.answer(interaction, npcs.list_())

    @slash(npcs.remove)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, npcs.remove(who))


class Combat(Group):
    """`/combat`."""

    @slash(combat.start)
    async def start(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, combat.start(who))

    @slash(combat.add)
    async def add(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, combat.add(who))

    @slash(combat.remove)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, combat.remove(who))

    @slash(combat.next_)
    async def next_(self, interaction: Interaction) -> None:
        await self.answer(interaction, combat.next_())

    @slash(combat.show)
    async def show(self, interaction: Interaction) -> None:
        await self.answer(interaction, combat.show())

    @slash(combat.end)
    async def end(self, interaction: Interaction) -> None:
        await self.answer(interaction, combat.end())


class Chase(Group):
    """`/chase`."""

    @slash(chases.start)
    async def start(self, interaction: Interaction, who: str = "", quarry: str = "", driving: bool = False) -> None:
        await self.answer(interaction, chases.start(who, quarry, driving))

    @slash(chases.move)
    async def move(self, interaction: Interaction, steps: Number | None = None, hazard: str = "") -> None:
        await self.answer(interaction, chases.move(steps, hazard))

    @slash(chases.show)
    async def show(self, interaction: Interaction) -> None:
        await self.answer(interaction, chases.show())

    @slash(chases.end)
    async def end(self, interaction: Interaction) -> None:
        await self.answer(interaction, chases.end())


class Session(Group):
    """`/session`."""

    @slash(sessions.start)
    async def start(self, interaction: Interaction) -> None:
        await self.answer(interaction, sessions.start())

    @slash(sessions.end)
    async def end(self, interaction: Interaction) -> None:
        await self.answer(interaction, sessions.end())
