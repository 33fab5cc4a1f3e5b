"""Getting a card to Discord. Its changes are committed by now, so nothing here may roll again or take them back."""

from collections import Counter
from collections.abc import Awaitable

import discord

from ulthar_bot.cogs import messages
from ulthar_bot.cogs.sending import acknowledge, attempt, may_post
from ulthar_bot.i18n import Words, english
from ulthar_bot.replies.cards import Card, notice

Deferral = Awaitable[bool] | None
"""The request for more time, if one was made. It may still be on its way, and it may fail."""


async def defer(interaction: discord.Interaction) -> bool:
    """Ask for more time. Whether the reply will be private is not known yet, so the placeholder always is."""
    # A button needs no placeholder. The paste box does, as it has no message to promise an edit of.
    return await acknowledge(lambda: interaction.response.defer(ephemeral=True, thinking=not interaction.message))


class Delivery:
    """Sends cards, and keeps a shared card right when several people's edits of it cross."""

    def __init__(self) -> None:
        self._newest: dict[int, Card] = {}
        self._editors: Counter[int] = Counter()

    async def send(self, interaction: discord.Interaction, card: Card, deferral: Deferral = None) -> None:
        """Send a card, and whatever goes with it."""
        if card.replaces and interaction.message:
            answered = await self._replace(interaction, interaction.message, card, deferral)
        else:
            answered = await _reply(interaction, card, deferral)
            if not (answered or card.private):  # the channel is the last way for the table to see it
                await _post(interaction, card)
        if card.post and not await _post(interaction, card.post) and answered:
            await _fill(interaction, notice(Words(english())("safety.unposted")))
        if answered:
            for each in filter(None, (*messages.overflow(card), card.followup)):
                await _follow(interaction, each)
        source = interaction.message
        if card.spends and source and _may_edit(interaction, source):
            await attempt(source.edit(view=messages.greyed(source, card.spends)))

    async def _replace(
        self, interaction: discord.Interaction, source: discord.Message, card: Card, deferral: Deferral
    ) -> bool:
        """Edit the card that was pressed. Cards arrive here in the order they were committed, but may land in any."""
        key, limit = source.id, interaction.filesize_limit
        self._newest[key] = card
        self._editors[key] += 1
        try:
            if deferral:
                answered, shown = await _deferred(interaction, deferral), None
            else:
                answered = await acknowledge(lambda: interaction.response.edit_message(**messages.edit(card, limit)))
                shown = card if answered else None
            while shown is not self._newest[key]:
                shown = self._newest[key]
                if not (answered and await _fill(interaction, shown)) and _may_edit(interaction, source):
                    await attempt(source.edit(**messages.edit(shown, limit)))
            return answered
        finally:
            self._editors[key] -= 1
            if not self._editors[key]:
                del self._editors[key], self._newest[key]


async def _reply(interaction: discord.Interaction, card: Card, deferral: Deferral) -> bool:
    if deferral is None:
        limit = interaction.filesize_limit
        return await acknowledge(
            lambda: interaction.response.send_message(**messages.message(card, limit), ephemeral=card.private)
        )
    if not await _deferred(interaction, deferral):
        return False
    if interaction.message:  # a deferred button leaves no placeholder
        return await _follow(interaction, card)
    if card.private:
        return await _fill(interaction, card)
    # The first follow-up would fill the private placeholder, so that is filled first, and removed after.
    if await _fill(interaction, notice(Words(english())("card.slow"))) and await _follow(interaction, card):
        await attempt(interaction.delete_original_response())
        return True
    await _fill(interaction, card)  # so that its roller, at least, sees it
    return False


async def _deferred(interaction: discord.Interaction, deferral: Awaitable[bool]) -> bool:
    """Wait for the request for more time. One that seemed to fail may have landed, which only asking again tells."""
    return await deferral or await defer(interaction)


async def _fill(interaction: discord.Interaction, card: Card) -> bool:
    return await attempt(interaction.edit_original_response(**messages.edit(card, interaction.filesize_limit)))


async def _follow(interaction: discord.Interaction, card: Card) -> bool:
    arguments = messages.message(card, interaction.filesize_limit)
    return await attempt(interaction.followup.send(**arguments, ephemeral=card.private))


async def _post(interaction: discord.Interaction, card: Card) -> bool:
    if interaction.channel_id is None or not may_post(interaction):
        return False
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    return await attempt(channel.send(**messages.message(card, interaction.filesize_limit)))


def _may_edit(interaction: discord.Interaction, source: discord.Message) -> bool:
    """Whether the bot can reach a message without the interaction's help."""
    return not source.flags.ephemeral and may_post(interaction)
