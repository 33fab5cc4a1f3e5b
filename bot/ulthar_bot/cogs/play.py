"""What players do in a scene."""

from discord import Interaction

from ulthar_bot.app.commands import checks, horror, offers, undo, wounds
from ulthar_bot.app.context import Visibility
from ulthar_bot.cogs.base import Cog, Group, Number, slash
from ulthar_rules.requests import Difficulty


class Roll(Cog):
    """Checks, dice, and what follows from them."""

    @slash(checks.roll)
    async def roll(
        self,
        interaction: Interaction,
        what: str,
        edge: str = "",
        difficulty: Difficulty | None = None,
        visibility: Visibility = "table",
        who: str = "",
    ) -> None:
        await self.answer(interaction, checks.roll(what, edge, difficulty, visibility, who))

    @slash(offers.push)
    async def push(self, interaction: Interaction) -> None:
        await self.answer(interaction, offers.push())

    @slash(checks.opposed)
    async def opposed(self, interaction: Interaction, first: str, second: str) -> None:
        await self.answer(interaction, checks.opposed(first, second))

    @slash(checks.odds)
    async def odds(
        self, interaction: Interaction, what: str, edge: str = "", difficulty: Difficulty | None = None
    ) -> None:
        await self.answer(interaction, checks.odds(what, edge, difficulty))

    @slash(checks.improve)
    async def improve(self, interaction: Interaction, who: str = "", skills: str = "", method: str = "") -> None:
        await self.answer(interaction, checks.improve(who, skills, method))

    @slash(checks.use)
    async def use(self, interaction: Interaction, what: str, who: str = "", target: str = "") -> None:
        await self.answer(interaction, checks.use(what, who, target))

    @slash(checks.table)
    async def table(self, interaction: Interaction, name: str, query: str = "") -> None:
        await self.answer(interaction, checks.table(name, query))

    @slash(undo.undo)
    async def undo(self, interaction: Interaction) -> None:
        await self.answer(interaction, undo.undo())


class Luck(Group):
    """`/luck`."""

    @slash(checks.luck_roll)
    async def luck_roll(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, checks.luck_roll(who))

    @slash(offers.luck_spend)
    async def luck_spend(self, interaction: Interaction, points: Number | None = None) -> None:
        await self.answer(interaction, offers.luck_spend(points))

    @slash(checks.luck_recover)
    async def luck_recover(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, checks.luck_recover(who))


class Stress(Cog):
    """Stress and crises."""

    @slash(horror.stress)
    async def stress(self, interaction: Interaction, amount: str, who: str = "") -> None:
        await self.answer(interaction, horror.stress(amount, who))

    @slash(horror.crisis)
    async def crisis(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, horror.crisis(who))


class Sanity(Group):
    """`/sanity`."""

    @slash(horror.check)
    async def check(self, interaction: Interaction, loss: str, who: str = "", source: str = "") -> None:
        await self.answer(interaction, horror.check(loss, who, source))

    @slash(horror.gain)
    async def gain(self, interaction: Interaction, amount: str = "", who: str = "") -> None:
        await self.answer(interaction, horror.gain(amount, who))

    @slash(horror.care)
    async def care(
        self, interaction: Interaction, kind: horror.CareKind, who: str = "", skill: Number | None = None
    ) -> None:
        await self.answer(interaction, horror.care(kind, who, skill))

    @slash(horror.status)
    async def status(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, horror.status(who))


class Wounds(Cog):
    """Attacks, wounds and rest."""

    @slash(wounds.attack)
    async def attack(
        self,
        interaction: Interaction,
        weapon: str = "",
        skill: str = "",
        target: str = "",
        edge: str = "",
        range: str = "",
        shots: Number = 1,
        who: str = "",
    ) -> None:
        await self.answer(interaction, wounds.attack(weapon, skill, target, edge, range, shots, who))

    @slash(wounds.damage)
    async def damage(self, interaction: Interaction, amount: str, who: str = "") -> None:
        await self.answer(interaction, wounds.damage(amount, who))

    @slash(wounds.heal)
    async def heal(self, interaction: Interaction, amount: str, who: str = "") -> None:
        await self.answer(interaction, wounds.heal(amount, who))

    @slash(wounds.rest)
    async def rest(self, interaction: Interaction, who: str = "") -> None:
        await self.answer(interaction, wounds.rest(who))
