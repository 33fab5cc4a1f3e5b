"""Help, for the game in play."""

from ulthar_bot.app.command import COMMANDS, command
from ulthar_bot.app.context import Context
from ulthar_bot.i18n import Markdown, english
from ulthar_bot.replies.cards import Card, sections
from ulthar_rules import Refusal, names

_FIRST = "basics"


def topics(ctx: Context) -> list[str]:
    """Return the game's own topics, and then everyone's."""
    prefixes = (f"{ctx.game.name}.help.", "help.")
    return list(
        dict.fromkeys(key.removeprefix(p) for p in prefixes for key in english().catalogue if key.startswith(p))
    )


@command("help", writes=False)
def help_(ctx: Context, topic: str = "") -> Card:
    """Explain a topic, a command, or both if they share a name."""
    words, known = ctx.words, topics(ctx)
    found = names.best(topic or _FIRST, [*known, *COMMANDS, *{name.split()[0]: 0 for name in COMMANDS}])
    if not found:
        raise Refusal("guide.unknown", text=topic, topics=tuple(known))
    text = words(f"help.{found[0]}") if found[0] in known else ""
    usage = [_usage(ctx, name) for name in COMMANDS if found[0] in (name, name.split()[0])]
    more = [words("guide.more", topics=tuple(known))]
    return Card(ctx.game.title, sections([Markdown(text)], usage, more), private=True)


def _usage(ctx: Context, name: str) -> Markdown:
    options = (
        each if option.default is option.empty else f"[{each}]" for each, option in COMMANDS[name].options.items()
    )
    return ctx.words("guide.usage", usage=" ".join([f"/{name}", *options]), does=ctx.words(f"command.{name}.does"))
