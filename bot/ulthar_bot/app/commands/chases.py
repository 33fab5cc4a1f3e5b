"""The chase tracker."""

from dataclasses import replace

from ulthar_bot.app import lineup
from ulthar_bot.app.acting import announce, applied, keep, result_of
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.context import Context
from ulthar_bot.records import Combatant, Pursuit, Result, Undo
from ulthar_bot.replies import entries, trackers
from ulthar_bot.replies.cards import Card
from ulthar_rules import Outcome, Refusal
from ulthar_rules.chase import ChaseRules
from ulthar_rules.outcome import Event
from ulthar_rules.reading import read_check

_DOWN = frozenset({"unconscious", "dead"})


@command("chase start")
def start(ctx: Context, who: str = "", quarry: str = "", driving: bool = False) -> Card:
    rules = _rules(ctx)
    ctx.require_keeper()
    if ctx.place.pursuit:
        raise Refusal("pursuit.running")
    fleeing, chasing = _sides(ctx, who, quarry)
    fighters = [[lineup.fighter(ctx, each) for each in side] for side in (fleeing, chasing)]
    chase, outcomes = rules.start(ctx.game, fighters[0], fighters[1], ctx.dice, ctx.settings, driving=driving)
    runners = fleeing + chasing
    results = [
        _result(ctx, each.name, each.character, outcome) for each, outcome in zip(runners, outcomes, strict=True)
    ]
    pursuit = (
        Pursuit(ctx.request, chase, {each.name: each.character for each in runners if each.character})
        if chase
        else None
    )
    return _update(ctx, pursuit, results, [name for outcome in outcomes for name in outcome.settings])


def _sides(ctx: Context, who: str, quarry: str) -> tuple[list[Combatant], list[Combatant]]:
    """Split the runners. Without `quarry`, the investigators flee or, among one kind, the first named."""
    fleeing = lineup.read(ctx, quarry) if quarry else []
    runners = lineup.read(ctx, who) if who else lineup.everyone(ctx)
    if not fleeing:
        investigators = [
            each for each in runners if (character := ctx.work.character(each.character)) and character.owner
        ]
        fleeing = investigators if 0 < len(investigators) < len(runners) else runners[:1]
    named = {each.name for each in fleeing}
    return fleeing, [each for each in runners if each.name not in named]


@command("chase move")
def move(ctx: Context, steps: int | None = None, hazard: str = "") -> Card:
    return _move(ctx, steps, hazard)


@on_click("run")
def run_pressed(ctx: Context, key: int, round_: int, turn: int, position: int) -> Card:
    return _pressed(ctx, (key, round_, turn, position), None)


@on_click("halt")
def halt_pressed(ctx: Context, key: int, round_: int, turn: int, position: int) -> Card:
    return _pressed(ctx, (key, round_, turn, position), 0)


@command("chase show", writes=False)
def show(ctx: Context) -> Card:
    return tracker(ctx, _pursuit(ctx))


@command("chase end")
def end(ctx: Context) -> Card:
    ctx.require_keeper()
    rounds = _pursuit(ctx).chase.round
    ctx.work.save_place(ctx.table, replace(ctx.place, pursuit=None))
    return announce(ctx, Event("pursuit.over", {"rounds": rounds}), undo=Undo.KEEPER)


def _pressed(ctx: Context, step: tuple[int, ...], steps: int | None) -> Card:
    pursuit = _pursuit(ctx)
    chase = pursuit.chase
    if step != (pursuit.id, chase.round, chase.turn, chase.current.position):
        raise Refusal("pursuit.moved_on")
    ctx.title = Event("command.chase move.title")
    spent = tuple(":".join(map(str, (action, *step))) for action in ("run", "halt"))
    return replace(_move(ctx, steps, ""), spends=spent)


def _move(ctx: Context, steps: int | None, hazard: str) -> Card:
    rules, pursuit = _rules(ctx), _pursuit(ctx)
    name = pursuit.chase.current.name
    runner = ctx.work.character(pursuit.characters.get(name))
    if not (runner and runner.owner == ctx.caller.user):
        ctx.require_keeper()
    if steps == 0 or (name in pursuit.characters and (runner is None or _DOWN.intersection(runner.sheet.conditions))):
        chase, outcome = rules.pass_turn(pursuit.chase)
    else:
        sheet = runner.sheet if runner else None
        check = read_check(hazard, ctx.game.rollable(sheet)) if hazard else None
        chase, outcome = rules.move(ctx.game, pursuit.chase, sheet, ctx.dice, ctx.settings, steps=steps, hazard=check)
    result = _result(ctx, name, pursuit.characters.get(name), outcome)
    return _update(ctx, replace(pursuit, chase=chase), [result], list(outcome.settings))


def _result(ctx: Context, name: str, key: int | None, outcome: Outcome) -> Result:
    character = ctx.work.character(key)
    keep(ctx, character, outcome)
    return result_of(ctx, character, outcome.facts) if character else Result(name, outcome.facts, npc=True)


def _update(ctx: Context, pursuit: Pursuit | None, results: list[Result], consulted: list[str]) -> Card:
    ctx.work.save_place(ctx.table, replace(ctx.place, pursuit=pursuit))
    entry = ctx.record(results, undo=Undo.KEEPER, settings=applied(ctx, consulted))
    return trackers.under(entries.card(entry, headed=False), tracker(ctx, pursuit)) if pursuit else entries.card(entry)


def tracker(ctx: Context, pursuit: Pursuit) -> Card:
    ctx.work.seated(ctx.table)  # one query for all the runners
    runners = {name: ctx.work.character(key) for name, key in pursuit.characters.items()}
    return trackers.chase(ctx.words, pursuit, {name: each.name for name, each in runners.items() if each})


def _rules(ctx: Context) -> ChaseRules:
    if ctx.game.chase is None:
        raise Refusal("lacks.chase", game=ctx.game.title)
    return ctx.game.chase


def _pursuit(ctx: Context) -> Pursuit:
    if ctx.place.pursuit is None:
        _rules(ctx)
        raise Refusal("pursuit.none")
    return ctx.place.pursuit
