"""Help, for the game in play."""

from typing import Annotated, Any

from ulthar_bot.app.command import COMMANDS, Command, command
from ulthar_bot.app.context import Context
from ulthar_bot.app.options import Choices, Suggest, Typing
from ulthar_bot.i18n import Markdown
from ulthar_bot.replies.cards import Card, sections
from ulthar_rules import Refusal, names

_FIRST_TOPIC = "basics"


def _topics_and_commands(typing: Typing) -> Choices:
    return [*_topics(typing.ctx), *sorted(COMMANDS)]


@command("help", writes=False)
def help_(ctx: Context, topic: Annotated[str, Suggest(_topics_and_commands)] = "") -> Card:
    """Explain a topic, a command or a group of commands, or all of them that share a name."""
    topics = _topics(ctx)
    commands = sorted(COMMANDS)
    found = names.best(topic or _FIRST_TOPIC, [*topics, *commands, *dict.fromkeys(map(_group_of, commands))])
    if not found:
        raise Refusal("guide.unknown", text=topic, topics=topics)
    asked = found[0]
    text = [ctx.words(f"help.{asked}")] if asked in topics else []
    usages = [_usage(ctx, known) for name, known in COMMANDS.items() if asked in (name, _group_of(name))]
    more = [ctx.words("guide.more", topics=topics)]
    return Card(ctx.words.noun(ctx.game.title), sections(text, usages, more), private=True)


def _topics(ctx: Context) -> tuple[str, ...]:
    """Return the game's own topics, and then everyone's."""
    own = ctx.words.language.names_in(f"{ctx.game.name}.help")
    shared = ctx.words.language.names_in("help")
    return tuple(dict.fromkeys([*own, *shared]))


def _group_of(name: str) -> str:
    return name.split(maxsplit=1)[0]


def _usage(ctx: Context, described: Command[Any]) -> Markdown:
    return ctx.words("guide.usage", usage=described.usage, does=ctx.words(described.description_key))
