"""Firearms and thrown weapons: aiming, malfunctions and automatic fire."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ulthar_rules.games.coc7 import ammunition, blows, options, ranges
from ulthar_rules.games.coc7.blows import Blow
from ulthar_rules.games.coc7.checks import SYSTEM
from ulthar_rules.games.coc7.ranges import Range
from ulthar_rules.games.percentile import fighting
from ulthar_rules.games.percentile.system import DIVISORS, Trial
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Attack, Difficulty
from ulthar_rules.sheet import Weapon
from ulthar_rules.states import Grade

_MOST_SHOTS = 3
_MOST_BULLETS = 100
_SMALLEST_VOLLEY = 3
_MOST_VOLLEY_PENALTY_DICE = 2
_HARDER: Mapping[Difficulty, Difficulty] = {"regular": "hard", "hard": "extreme"}


class _Shot(NamedTuple):
    """One roll to hit: for a single bullet, or for a volley."""

    trial: Trial
    bullets: int = 1


def with_edge(play: Play, trial: Trial, extra: int) -> Trial:
    """Add dice that the rules give, up to the table's limit."""
    most = play.setting(options.MAX_EXTRA_DICE)
    edge = max(-most, min(trial.edge + extra, most))
    return replace(trial, edge=edge)


def shoot(play: Play, weapon: Weapon, trial: Trial, request: Attack) -> None:
    _refuse_too_many_shots(weapon, request.shots)
    rounds = ammunition.limit_to_loaded(play, weapon, request.shots)
    band = ranges.read_range(weapon, request.range)
    aimed = _aim(play, trial, band, hurried=rounds > 1 and not weapon.automatic)
    shots = _volleys(play, aimed, rounds) if weapon.automatic else [_Shot(aimed)] * rounds

    fired = _fire(play, weapon, shots)
    _offer_luck(play, fired, rounds)
    ammunition.spend(play, weapon, sum(shot.bullets for shot, _ in fired))


def _refuse_too_many_shots(weapon: Weapon, wanted: int) -> None:
    most = _most_shots(weapon)
    if 1 <= wanted <= most:
        return
    if most == 1:
        raise Refusal("coc7.attack.one_shot", weapon=weapon.name)
    raise Refusal("coc7.attack.shots", weapon=weapon.name, most=most)


def _most_shots(weapon: Weapon) -> int:
    if weapon.automatic:
        return _MOST_BULLETS
    if weapon.kind == "firearm":
        return _MOST_SHOTS
    return 1


def _aim(play: Play, trial: Trial, band: Range, *, hurried: bool) -> Trial:
    """Point blank is a bonus die, and several shots a penalty die on each. Distance raises the difficulty."""
    extra_dice = 0
    if band == Range.POINT_BLANK:
        extra_dice += 1
    if hurried:
        extra_dice -= 1
    if extra_dice:
        trial = with_edge(play, trial, extra_dice)
    difficulty = max(trial.difficulty, ranges.DIFFICULTY_AT[band], key=lambda level: DIVISORS[level])
    return replace(trial, difficulty=difficulty)


def _fire(play: Play, weapon: Weapon, shots: Iterable[_Shot]) -> list[tuple[_Shot, Blow]]:
    """Roll and settle each shot until the weapon malfunctions, and return those that were fired."""
    fired: list[tuple[_Shot, Blow]] = []
    for shot in shots:
        check = SYSTEM.judge(play, shot.trial)
        if weapon.malfunction is not None and check.roll >= weapon.malfunction:
            _tell_malfunction(play, weapon, check)
            break
        play.facts.append(check)
        if not fired:
            fighting.tell_weapon(play, weapon)
        marked = SYSTEM.learn(play, shot.trial, check)
        blow = Blow((check,), (weapon,), bullets=shot.bullets, marked=(marked, False))
        fired.append((shot, blows.settle(play, blow)))
    return fired


def _tell_malfunction(play: Play, weapon: Weapon, check: Checked) -> None:
    if check.success:
        check = replace(check, grade=Grade.FAILURE, success=False)
    play.facts.append(check)
    play.tell("coc7.attack.malfunction", weapon=weapon.name)


def _offer_luck(play: Play, fired: Sequence[tuple[_Shot, Blow]], rounds: int) -> None:
    """Offer Luck on the nearest miss only, since a row of buttons for each shot could not be told apart."""
    for_sale = [blow for shot, blow in fired if _is_for_sale(shot, blow, rounds)]
    if for_sale:
        nearest = min(for_sale, key=lambda blow: blow.attack.roll - blow.attack.target)
        blows.offer_luck(play, nearest)


def _is_for_sale(shot: _Shot, blow: Blow, rounds: int) -> bool:
    """Among several shots a hit cannot be taken back alone, since the later wounds were dealt on top of it."""
    if shot.trial.critical_only:
        return False
    is_only_shot = shot.bullets == rounds
    return is_only_shot or not blow.attack.success


def _volleys(play: Play, trial: Trial, bullets: int) -> Iterator[_Shot]:
    """Yield each volley, every one a step worse than the last. It is lazy, since a malfunction ends the firing."""
    size = max(_SMALLEST_VOLLEY, trial.skill // 10)
    while bullets > size:
        yield _Shot(trial, size)
        bullets -= size
        if trial.critical_only:
            play.tell_secret("coc7.attack.impossible", rounds=bullets)
            return
        trial = _one_step_worse(play, trial)
    yield _Shot(trial, bullets)


def _one_step_worse(play: Play, trial: Trial) -> Trial:
    """Add penalty dice, then raise the difficulty, and at last allow only a critical."""
    most_penalty_dice = min(_MOST_VOLLEY_PENALTY_DICE, play.setting(options.MAX_EXTRA_DICE))
    if trial.edge > -most_penalty_dice:
        return replace(trial, edge=trial.edge - 1)
    if trial.difficulty in _HARDER:
        return replace(trial, difficulty=_HARDER[trial.difficulty])
    return replace(trial, critical_only=True)
