"""Chases: a speed roll each, then turns along a track of locations.

The rolls are the game's own checks, less their offers: a chase roll is never pushed, and the track has moved on before
Luck could change it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ulthar_rules.dice import Dice
from ulthar_rules.fighter import Fighter
from ulthar_rules.game import Game
from ulthar_rules.outcome import Checked, Event, Fact, Outcome, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check
from ulthar_rules.settings import Setting, Settings
from ulthar_rules.sheet import Sheet
from ulthar_rules.states import Grade, State

_HEAD_START = 2
_FAST_GRADES = (Grade.CRITICAL, Grade.EXTREME)
_HAZARD_COST = "1d3"
_DRIVING_SKILL = "Drive Auto"

# Our rulings, for what a sheet does not say.
_AVERAGE = 50
_WALKING_MOV = 8
_DRIVING_MOV = 14


class ChaseOrder(State):
    """What the runners act in order of."""

    DEX = "dex"
    MOV = "mov"


@dataclass(frozen=True, slots=True)
class Runner:
    """Someone in a chase. `moves` are those left this round, and below zero those owed to the next."""

    name: str
    quarry: bool
    mov: int
    position: int
    moves: int = 0
    score: int | None = None  # what to roll against, for someone with no sheet


@dataclass(frozen=True, slots=True)
class Chase:
    """The runners in the order they act, and whose turn it is."""

    runners: tuple[Runner, ...]
    round: int = 1
    turn: int = 0
    driving: bool = False

    @property
    def current(self) -> Runner:
        return self.runners[self.turn]


@dataclass(frozen=True, slots=True)
class _Starter:
    """A fighter who has made the speed roll: the play that it was made in, and the runner that they have become."""

    fighter: Fighter
    play: Play
    runner: Runner


@dataclass(frozen=True, slots=True)
class ChaseRules:
    """What a game's chases roll and are ordered by. Each method that rolls is given the game itself."""

    stamina: str
    agility: str
    order: Setting[str] | None = None  # a `ChaseOrder`, if the game lets the table choose

    def start(
        self,
        game: Game,
        quarry: Sequence[Fighter],
        pursuers: Sequence[Fighter],
        dice: Dice,
        settings: Settings | None = None,
        *,
        driving: bool = False,
    ) -> tuple[Chase | None, tuple[Outcome, ...]]:
        """Return the chase, or None if all the quarry escape, and each one's speed roll, the quarry's first."""
        _require_two_sides(quarry, pursuers)

        def set_off(fighter: Fighter, *, flees: bool) -> _Starter:
            play = Play(game, settings or {}, dice, fighter.sheet)
            mov = self._roll_speed(play, fighter, driving=driving)
            position = _HEAD_START if flees else 0
            return _Starter(fighter, play, Runner(fighter.name, flees, mov, position, score=fighter.score))

        fleeing = [set_off(fighter, flees=True) for fighter in quarry]
        pursuing = [set_off(fighter, flees=False) for fighter in pursuers]
        within_reach = _let_the_fast_escape(fleeing, pursuing)
        in_order = sorted([*within_reach, *pursuing], key=self._priority, reverse=True)

        outcomes = tuple(starter.play.outcome() for starter in [*fleeing, *pursuing])
        if not within_reach:
            return None, outcomes
        runners = _with_new_moves([starter.runner for starter in in_order])
        return Chase(runners, driving=driving), outcomes

    def move(
        self,
        game: Game,
        chase: Chase,
        sheet: Sheet | None,
        dice: Dice,
        settings: Settings | None = None,
        *,
        steps: int | None = None,
        hazard: Check | None = None,
    ) -> tuple[Chase, Outcome]:
        """Move the current runner, whose `sheet` this is, by `steps` or else by all their moves.

        A hazard lies on the first step. Whoever fails it gets across, but no further, and loses moves.
        """
        runner = chase.current
        if steps is None:
            steps = runner.moves
        if not 1 <= steps <= runner.moves:
            raise Refusal("chase.steps", name=runner.name, most=runner.moves)

        play = Play(game, settings or {}, dice, sheet)
        if hazard is not None and not _roll_hazard(play, runner, hazard).success:
            lost = play.roll(_HAZARD_COST, "moves_lost")
            play.tell("chase.stumbles", name=runner.name)
            runner = replace(runner, moves=runner.moves - lost)
            steps = 1

        runner = _advance(play, runner, steps) if runner.quarry else _pursue(play, chase, runner, steps)
        chase, facts = _go_on(chase, runner)
        play.facts += facts
        return chase, play.outcome()

    def pass_turn(self, chase: Chase) -> tuple[Chase, Outcome]:
        """End the current runner's turn. Moves that are not used are not kept."""
        passes = Event("chase.passes", {"name": chase.current.name})
        after, facts = _go_on(chase, replace(chase.current, moves=0))
        return after, Outcome((passes, *facts), None)

    def _roll_speed(self, play: Play, fighter: Fighter, *, driving: bool) -> int:
        """Make the speed roll, and return the fighter's MOV for this chase."""
        figure = _DRIVING_SKILL if driving else self.stamina
        target = None
        if figure not in _figures(play.ruleset, fighter):
            target = _stand_in(fighter.score)
        change = _change_of_speed(_roll_check(play, Check((figure,), target)))
        usual = _DRIVING_MOV if driving else _walking_mov(fighter)
        mov = max(0, usual + change)
        play.tell_secret("chase.speed", mov=mov, change=change)
        return mov

    def _priority(self, starter: _Starter) -> tuple[int, int]:
        """Return what puts a runner early in the round: MOV if the table goes by it, and then agility."""
        agility = starter.fighter.score
        if agility is None:
            agility = _figures(starter.play.ruleset, starter.fighter).get(self.agility, _AVERAGE)
        if self.order is not None and starter.play.setting(self.order) == ChaseOrder.MOV:
            return starter.runner.mov, agility
        return 0, agility


def _require_two_sides(quarry: Sequence[Fighter], pursuers: Sequence[Fighter]) -> None:
    if not quarry or not pursuers:
        raise Refusal("chase.sides")
    named = Counter(fighter.name for fighter in [*quarry, *pursuers])
    for name, times in named.items():
        if times > 1:
            raise Refusal("chase.twice", name=name)


def _let_the_fast_escape(fleeing: Sequence[_Starter], pursuing: Sequence[_Starter]) -> list[_Starter]:
    """Tell of each quarry who is faster than every pursuer, and return the others."""
    fastest_pursuer = max(starter.runner.mov for starter in pursuing)
    within_reach = []
    for starter in fleeing:
        if starter.runner.mov > fastest_pursuer:
            starter.play.tell("chase.escapes", name=starter.runner.name)
        else:
            within_reach.append(starter)
    return within_reach


def _figures(game: Game, fighter: Fighter) -> Mapping[str, int]:
    return game.rollable(fighter.sheet) if fighter.sheet else {}


def _stand_in(score: int | None) -> int:
    """Return what to roll against for want of a figure: the keeper's score, or else an average person's."""
    return _AVERAGE if score is None else score


def _walking_mov(fighter: Fighter) -> int:
    if fighter.sheet is None:
        return _WALKING_MOV
    return fighter.sheet.values.get("MOV", _WALKING_MOV)


def _change_of_speed(checked: Checked) -> int:
    if checked.grade in _FAST_GRADES:
        return 1
    return 0 if checked.success else -1


def _roll_hazard(play: Play, runner: Runner, hazard: Check) -> Checked:
    if play.sheet_if_any is None and hazard.target is None:
        hazard = replace(hazard, target=_stand_in(runner.score))
    return _roll_check(play, hazard)


def _roll_check(play: Play, check: Check) -> Checked:
    """Make one of the game's own checks, and keep all that comes of it but its offers."""
    try:
        outcome = play.ruleset.act(check, play.sheet_if_any, play.dice, play.settings)
    except Refusal as refusal:
        # The answer to "which skill?" would be an ordinary roll, outside the chase.
        raise refusal.without_offers() from None
    if outcome.check is None:
        raise Refusal("chase.hazard")
    play.sheet_if_any = outcome.sheet
    play.facts += outcome.facts
    play.consulted += outcome.settings
    return outcome.check


def _advance(play: Play, runner: Runner, steps: int) -> Runner:
    if steps:
        play.tell("chase.moves", name=runner.name, steps=steps)
    return replace(runner, position=runner.position + steps, moves=runner.moves - steps)


def _pursue(play: Play, chase: Chase, pursuer: Runner, steps: int) -> Runner:
    """Advance as far as the next quarry at most. Whoever reaches one has the rest of the turn to lay hands on them."""
    quarry = [runner for runner in chase.runners if runner.quarry]
    gaps = [runner.position - pursuer.position for runner in quarry]
    nearest_ahead = min((gap for gap in gaps if gap > 0), default=0)
    pursuer = _advance(play, pursuer, min(steps, nearest_ahead))

    caught = tuple(runner.name for runner in quarry if runner.position == pursuer.position)
    if not caught:
        return pursuer
    play.tell("chase.caught", name=pursuer.name, quarry=caught)
    return replace(pursuer, moves=min(0, pursuer.moves))


def _with_new_moves(runners: Sequence[Runner]) -> tuple[Runner, ...]:
    """Give each runner one move, and one more for each point of MOV over the slowest, less any that they owe."""
    slowest = min(runner.mov for runner in runners)
    return tuple(replace(runner, moves=1 + runner.mov - slowest + runner.moves) for runner in runners)


def _go_on(chase: Chase, runner: Runner) -> tuple[Chase, list[Fact]]:
    """Put the current runner back, and go on to whoever next has a move."""
    runners = list(chase.runners)
    runners[chase.turn] = runner
    chase = replace(chase, runners=tuple(runners))

    facts: list[Fact] = []
    while chase.current.moves <= 0:
        if chase.turn + 1 < len(chase.runners):
            chase = replace(chase, turn=chase.turn + 1)
        else:
            chase = replace(chase, runners=_with_new_moves(chase.runners), round=chase.round + 1, turn=0)
            facts.append(Event("chase.round", {"round": chase.round}))
        if chase.current.moves <= 0:
            facts.append(Event("chase.recovers", {"name": chase.current.name}))
    return chase, facts
