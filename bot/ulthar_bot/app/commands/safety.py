"""The unsigned pause, and the table's lines and veils. None of it enters the journal, so nothing records who asked."""

from dataclasses import replace

from ulthar_bot.app.command import command
from ulthar_bot.app.context import Context
from ulthar_bot.i18n import Markdown
from ulthar_bot.replies.cards import Card, notice, sections
from ulthar_rules import Refusal, limits, names

_MOST = 50


@command("safety pause", writes=False)
def pause(ctx: Context) -> Card:
    return _unsigned(ctx, Card(ctx.words("safety.pause_title"), ((ctx.words("safety.pause"),),), tone="worst"))


@command("safety line")
def line(ctx: Context, topic: str, remove: bool = False) -> Card:
    ctx.work.save_place(ctx.table, replace(ctx.place, lines=_changed(ctx, ctx.place.lines, topic, remove=remove)))
    return _unsigned(ctx, _limits(ctx))


@command("safety veil")
def veil(ctx: Context, topic: str, remove: bool = False) -> Card:
    ctx.work.save_place(ctx.table, replace(ctx.place, veils=_changed(ctx, ctx.place.veils, topic, remove=remove)))
    return _unsigned(ctx, _limits(ctx))


@command("safety show", writes=False)
def show(ctx: Context) -> Card:
    return replace(_limits(ctx), private=True)


def _changed(ctx: Context, topics: tuple[str, ...], topic: str, *, remove: bool) -> tuple[str, ...]:
    topic = " ".join(topic.split())
    if not 0 < len(topic) <= limits.TEXT:
        raise Refusal("safety.length", most=limits.TEXT)
    others = tuple(each for each in topics if names.fold(each) != names.fold(topic))
    if not remove:
        if len(others) >= _MOST:
            raise Refusal("safety.full", most=_MOST)
        return (*others, topic)
    ctx.require_keeper()
    if others == topics:
        raise Refusal("safety.unknown", text=topic)
    return others


def _limits(ctx: Context) -> Card:
    words = ctx.words

    def listed(heading: str, standing: tuple[str, ...], own: tuple[str, ...]) -> list[Markdown]:
        topics = [words("safety.topic", topic=each) for each in (*map(words, standing), *own)]
        return [words(heading), *(topics or [words("safety.none")])]

    lines = listed("safety.lines", ctx.game.lines, ctx.place.lines)
    return Card(words("safety.title"), sections(lines, listed("safety.veils", ctx.game.veils, ctx.place.veils)))


def _unsigned(ctx: Context, post: Card) -> Card:
    """Answer in private and post apart, because Discord names whoever used a command."""
    return replace(notice(ctx.words("safety.unsigned")), post=post)
