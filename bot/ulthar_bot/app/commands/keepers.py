"""The keeper's seat. A change to it is always announced, and `/undo` passes it by."""

import re
from dataclasses import replace

from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.context import OPEN_KEEPER, Context
from ulthar_bot.records import Result, Undo
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal
from ulthar_rules.outcome import Event

_MOST = 25


@command("keeper claim")
def claim(ctx: Context) -> Card:
    return _claim(ctx)


def _claim(ctx: Context) -> Card:
    if ctx.has_keeper:
        raise Refusal("keeper.already" if ctx.is_keeper else "keeper.taken")
    if not (ctx.house_rule(OPEN_KEEPER)[0] or ctx.caller.manages_channel):
        raise Refusal("keeper.not_open")
    return _seat(ctx, (ctx.caller.user,), ())


@on_click("claim")
def claim_pressed(ctx: Context) -> Card:
    ctx.title = Event("command.keeper claim.title")
    return replace(_claim(ctx), spends=("claim",))


@command("keeper set")
def set_(ctx: Context, who: str) -> Card:
    if not ctx.caller.manages_channel:
        raise Refusal("keeper.needs_admin")
    members, roles = (
        tuple(dict.fromkeys(map(int, re.findall(f"<@{sign}([0-9]{{1,19}})>", who)))) for sign in ("!?", "&")
    )
    if not 0 < len(members + roles) <= _MOST or not all(0 < each < 2**63 for each in members + roles):
        raise Refusal("keeper.mention", most=_MOST)
    return _seat(ctx, members, roles)


@command("keeper clear")
def clear(ctx: Context) -> Card:
    """Empty the seat, as an admin; or, as one of its keepers, leave it."""
    place = ctx.place
    if ctx.caller.alone:
        raise Refusal("keeper.alone")
    if ctx.caller.manages_channel:
        return _seat(ctx, (), ())
    if ctx.caller.user not in place.keepers:
        raise Refusal("keeper.by_role" if ctx.is_keeper else "keeper.needs_admin")
    return _seat(ctx, tuple(each for each in place.keepers if each != ctx.caller.user), place.keeper_roles)


def _seat(ctx: Context, members: tuple[int, ...], roles: tuple[int, ...]) -> Card:
    ctx.work.save_place(ctx.table, replace(ctx.place, keepers=members, keeper_roles=roles))
    said = [Result(facts=(Event("keeper.member", {"user": each}),), owner=each) for each in members]
    said += [Result(facts=(Event("keeper.role", {"role": each}),)) for each in roles]
    return entries.card(ctx.record(said or [Result(facts=(Event("keeper.empty"),))], undo=Undo.NEVER))
