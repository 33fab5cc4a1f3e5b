"""The fight tracker."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from ulthar_bot.app import cast, lineup, naming
from ulthar_bot.app.acting import act, result_of
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.context import Context
from ulthar_bot.records import Combat, Combatant, Entry, Result, Undo
from ulthar_bot.replies import entries, trackers
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal, names
from ulthar_rules.outcome import Event
from ulthar_rules.requests import Fight


@command("combat start")
def start(ctx: Context, who: str = "") -> Card:
    if ctx.game.order is None:
        raise ctx.game.lacks(Fight)
    ctx.require_keeper()
    if ctx.place.combat:
        raise Refusal("combat.running")
    fighters = lineup.read(ctx, who) if who else lineup.everyone(ctx)
    results = _tell(ctx, fighters, "enter")
    return _update(ctx, Combat(ctx.request, lineup.in_order(ctx, fighters)), results)


@command("combat add")
def add(ctx: Context, who: str) -> Card:
    """Add fighters, or change the score or readiness of those who are in already."""
    ctx.require_keeper()
    fight, joining = _fight(ctx), lineup.read(ctx, who)
    known = set(map(_identity, fight.fighters))
    results = _tell(ctx, [each for each in joining if _identity(each) not in known], "enter")
    fighters = lineup.within_limit(list({_identity(each): each for each in (*fight.fighters, *joining)}.values()))
    ordered = lineup.in_order(ctx, fighters)
    turn = [*map(_identity, ordered)].index(_identity(fight.fighters[fight.turn]))
    return _update(ctx, replace(fight, fighters=ordered, turn=turn), results)


@command("combat remove")
def remove(ctx: Context, who: str) -> Card:
    ctx.require_keeper()
    fight = _fight(ctx)
    leaving = {each for part in naming.split(who) for each in _find(ctx, fight, part)}
    staying = tuple(each for each in fight.fighters if each not in leaving)
    if not staying:
        return _end(ctx, fight)
    results = _tell(ctx, leaving, "leave")
    turn = sum(each not in leaving for each in fight.fighters[: fight.turn])
    if turn < len(staying):
        return _update(ctx, replace(fight, fighters=staying, turn=turn), results)
    return _advance(ctx, replace(fight, fighters=staying, turn=turn - 1), results)


@command("combat next")
def next_(ctx: Context) -> Card:
    return _next(ctx, _fight(ctx))


@on_click("next")
def next_pressed(ctx: Context, key: int, round_: int, turn: int) -> Card:
    fight = _fight(ctx)
    if (fight.id, fight.round, fight.turn) != (key, round_, turn):
        raise Refusal("combat.moved_on")
    return replace(_next(ctx, fight), spends=(f"next:{key}:{round_}:{turn}",))


@command("combat show", writes=False)
def show(ctx: Context) -> Card:
    return tracker(ctx, _fight(ctx))


@command("combat end")
def end(ctx: Context) -> Card:
    ctx.require_keeper()
    return _end(ctx, _fight(ctx))


def announce_move(ctx: Context, entry: Entry) -> Card:
    """Announce a move, above the tracker if it has changed the order."""
    fight, card = ctx.place.combat, entries.announcement(entry)
    reordered = any(change.record == "place" for change in entry.changes)
    return trackers.under(card, tracker(ctx, fight)) if fight and reordered and not card.private else card


def _next(ctx: Context, fight: Combat) -> Card:
    """End the turn, which the one whose turn it is may do too."""
    current = ctx.work.character(fight.fighters[fight.turn].character)
    if not (current and current.owner == ctx.caller.user):
        ctx.require_keeper()
    return _advance(ctx, fight, [])


def _advance(ctx: Context, fight: Combat, results: list[Result]) -> Card:
    def is_dead(fighter: Combatant) -> bool:
        character = ctx.work.character(fighter.character)
        return "dead" in character.sheet.conditions if character else fighter.character is not None

    for turn in range(fight.turn + 1, len(fight.fighters)):
        if not is_dead(fight.fighters[turn]):
            return _update(ctx, replace(fight, turn=turn), results)
    results += _tell(ctx, fight.fighters, "round")
    fighters = lineup.in_order(ctx, fight.fighters)
    turn = next((at for at, each in enumerate(fighters) if not is_dead(each)), 0)
    return _update(ctx, replace(fight, fighters=fighters, round=fight.round + 1, turn=turn), results)


def _end(ctx: Context, fight: Combat) -> Card:
    results = _tell(ctx, fight.fighters, "leave")
    ctx.work.save_place(ctx.table, replace(ctx.place, combat=None))
    over = Result(facts=(Event("combat.over", {"rounds": fight.round}),))
    return entries.announcement(ctx.record([over, *results], undo=Undo.KEEPER))


def _update(ctx: Context, fight: Combat, results: list[Result]) -> Card:
    ctx.work.save_place(ctx.table, replace(ctx.place, combat=fight))
    title = Event("combat.logged", {"round": fight.round, "turn": fight.turn + 1, "fighters": len(fight.fighters)})
    news = entries.card(ctx.record(results, title=title, undo=Undo.KEEPER), headed=False)
    return trackers.under(news, tracker(ctx, fight))


def tracker(ctx: Context, fight: Combat) -> Card:
    characters = filter(None, (ctx.work.character(each.character) for each in fight.fighters))
    return trackers.combat(ctx.words, fight, {each.id: each.sheet for each in characters})


def _tell(ctx: Context, fighters: Iterable[Combatant], phase: Literal["enter", "round", "leave"]) -> list[Result]:
    """Let the game do what it does to each fighter at this point, and return whatever it had to say."""
    characters = filter(None, (ctx.work.character(each.character) for each in fighters if ctx.game.answers(Fight)))
    outcomes = ((each, act(ctx, Fight(phase), each)) for each in characters if each.sheet.ruleset == ctx.game.name)
    return [
        result_of(ctx, each, outcome.facts, outcome.offers)
        for each, outcome in outcomes
        if outcome.facts or outcome.offers
    ]


def _find(ctx: Context, fight: Combat, typed: str) -> list[Combatant]:
    extras = [each for each in fight.fighters if names.fold(each.name) == names.fold(typed)]
    keys = set() if extras else {each.id for each in naming.named(ctx, typed, cast.present(ctx))}
    if found := extras or [each for each in fight.fighters if each.character in keys]:
        return found
    raise Refusal("combat.not_in", text=typed)


def _fight(ctx: Context) -> Combat:
    if ctx.place.combat is None:
        raise Refusal("combat.none") if ctx.game.order else ctx.game.lacks(Fight)
    ctx.work.seated(ctx.table)  # one query for all the fighters
    return ctx.place.combat


def _identity(fighter: Combatant) -> int | str:
    return fighter.character or names.fold(fighter.name)
