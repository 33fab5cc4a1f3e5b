"""Rolling: checks, dice, Luck, contests, the game's own moves and tables, and the odds of a roll."""

from dataclasses import replace

from ulthar_bot.app import cast, naming
from ulthar_bot.app.acting import Manner, act, act_for, applied, both_sides, perform
from ulthar_bot.app.command import Answer, command
from ulthar_bot.app.commands import combat
from ulthar_bot.app.context import Context, Visibility
from ulthar_bot.records import Audience, Character
from ulthar_bot.replies import entries
from ulthar_bot.replies import odds as odds_cards
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal, limits, notation
from ulthar_rules.odds import check_odds, dice_odds, is_cut
from ulthar_rules.outcome import Event
from ulthar_rules.reading import Reading, read_check, read_edge, read_roll
from ulthar_rules.requests import Check, Difficulty, Draw, Improve, Oppose, RecoverLuck, RollDice, RollLuck, Use
from ulthar_rules.sheet import DAMAGE_BONUS


@command("roll")
def roll(
    ctx: Context,
    what: str,
    edge: str = "",
    difficulty: Difficulty | None = None,
    visibility: Visibility = "table",
    who: str = "",
) -> Card:
    if visibility == "blind" and not ctx.has_keeper:
        raise ctx.keeper_needed("keeper.blind")
    actors = naming.chosen(ctx, who) if who else [cast.active(ctx, sit=False)]
    reading = read(ctx, what, actors[0], edge, difficulty)
    if not who and isinstance(reading.request, Check):  # plain dice in some other channel bring nobody to its table
        cast.active(ctx)
    return entries.announcement(
        perform(ctx, reading.request, actors, Manner(Audience(visibility), reading.label, reading.repeats))
    )


def read(ctx: Context, what: str, actor: Character | None, edge: str = "", level: Difficulty | None = None) -> Reading:
    """Read a roll together with the options that may be given beside it."""
    reading = read_roll(what, ctx.game.rollable(actor.sheet if actor else None))
    request, extra = reading.request, read_edge(edge)
    if not (extra or level):
        return reading
    if isinstance(request, Check):
        request = replace(request, edge=request.edge + extra, difficulty=level or request.difficulty)
    elif extra or level not in (None, "regular"):
        raise Refusal("roll.dice_have_no_edge")
    return replace(reading, request=request)


@command("odds", writes=False)
def odds(ctx: Context, what: str, edge: str = "", difficulty: Difficulty | None = None) -> Answer:
    actor = cast.active(ctx)
    request, sheet = read(ctx, what, actor, edge, difficulty).request, actor.sheet if actor else None
    game, words, settings = ctx.game, ctx.words, ctx.settings
    if isinstance(request, RollDice):
        dice = request.expression, sheet.notes.get(DAMAGE_BONUS, "0") if sheet else "0"
        return lambda: replace(odds_cards.dice(words, dice[0], dice_odds(*dice), cut=is_cut(*dice)), private=True)
    footer = entries.rules_line(game.name, settings)

    def work_out() -> Card:
        try:
            return replace(odds_cards.check(words, check_odds(game, request, sheet, settings), footer), private=True)
        except Refusal as refusal:
            if not refusal.offers:
                raise
            raise Refusal("odds.question", question=words(refusal.key, **refusal.values)) from None

    return work_out


@command("luck roll")
def luck_roll(ctx: Context, who: str = "") -> Card:
    if who.strip().casefold() != "party":
        return act_for(ctx, RollLuck(), who)
    unluckiest = min(naming.named(ctx, who), key=lambda each: each.sheet.stats.get("Luck", float("inf")))
    return entries.announcement(perform(ctx, RollLuck(), [unluckiest], Manner(label=ctx.words("luck.group"))))


@command("luck recover")
def luck_recover(ctx: Context, who: str = "") -> Card:
    return act_for(ctx, RecoverLuck(), who)


@command("opposed")
def opposed(ctx: Context, first: str, second: str) -> Card:
    if not ctx.game.answers(Oppose):
        raise ctx.game.lacks(Oppose)
    (one, one_name, one_check), (other, other_name, other_check) = _side(ctx, first), _side(ctx, second)
    if one and other and one.id == other.id:
        raise Refusal("opposed.same", name=one.name)
    try:
        outcome = act(ctx, Oppose(one_check, other_check), one, other)
    except Refusal as refusal:
        raise Refusal(refusal.key, offers=(), **refusal.values) if refusal.offers else refusal from None
    manner = Manner(names=(one_name or ctx.words("opposed.first"), other_name or ctx.words("opposed.second")))
    results = both_sides(ctx, outcome, one, other, manner)
    return entries.announcement(ctx.record(results, settings=applied(ctx, outcome.settings)))


def _side(ctx: Context, text: str) -> tuple[Character | None, str, Check]:
    """Read `60`, `Cultist 45`, `Ada: Stealth`, or the caller's own skill: whose it is, their name, and the check."""
    who, _, what = notation.normalise(text).rpartition(":")
    check = read_roll(what).request
    if not isinstance(check, Check):
        raise Refusal("opposed.dice", text=text)
    if check.target is not None and not (who and check.names):
        return None, (who or " & ".join(check.names))[: limits.NAME], replace(check, names=())
    actor = cast.require_control(ctx, naming.single(naming.named(ctx, who))) if who else naming.one(ctx, "")
    return actor, actor.name, read_check(what, ctx.game.rollable(actor.sheet))


@command("improve")
def improve(ctx: Context, who: str = "", skills: str = "", method: str = "") -> Card:
    return act_for(ctx, Improve(tuple(naming.split(skills)), method), who, or_party=True)


@command("use")
def use(ctx: Context, what: str, who: str = "", target: str = "") -> Card:
    actors = naming.chosen(ctx, who)
    ctx.title = Event(ctx.title.key, {"what": what[: limits.NAME]})
    done = perform(ctx, Use(what), actors, target=naming.target(ctx, target, actors))
    return combat.announce_move(ctx, done)


@command("table")
def table(ctx: Context, name: str, query: str = "") -> Card:
    return entries.announcement(perform(ctx, Draw(name, query), [None]))
