"""`ulthar run`, with simcord for Discord. Alice rolls each line of the input, and the channel is printed at the end."""

import asyncio
import sys

import simcord

from ulthar_bot import cli
from ulthar_bot.gateway import Ulthar, responder
from ulthar_bot.replies import entries


async def start(bot, token):
    env = simcord.Env(bot, settle_timeout=60)
    await env.start()
    guild = env.create_guild()
    bot.channel, alice = guild.create_text_channel("table"), guild.add_member(env.create_user("alice"))
    await alice.slash(bot.channel, "sheet create", name="Ada")
    run, announcement = bot.responder.app.run, entries.announcement

    async def noted_run(*arguments):
        sys.stdout.write("in hand\n")
        return await run(*arguments)

    def faulty(words, entry):
        if entry.label.startswith("bug"):
            raise ValueError(entry, token)
        return announcement(words, entry)

    bot.responder.app.run, entries.announcement = noted_run, faulty
    lines = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    while True:
        sys.stdout.write("listening\n")
        visibility, _, what = (await lines.readline()).decode().strip().partition(" ")
        await alice.slash(bot.channel, "roll", what=what, visibility=visibility)


async def close(bot):
    for message in bot.channel.history():
        sys.stdout.write(f"shown: {message.embeds[0].description!r}\n")


if __name__ == "__main__":
    Ulthar.start, Ulthar.close, responder.DEFER_AFTER = start, close, 600
    sys.exit(cli.main(["run"]))
