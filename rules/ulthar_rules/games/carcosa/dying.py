"""Past the last hit die: unconsciousness, a CON save each round, and death."""

from dataclasses import dataclass

from ulthar_rules.dice import pick
from ulthar_rules.games.carcosa import advancement, character, checks, hit_dice
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check, Request
from ulthar_rules.states import Recipient


@dataclass(frozen=True)
class DyingSave(Request, stored_as="DyingSave"):
    """Make this round's CON save."""

    on_target: bool = False


@dataclass(frozen=True)
class Staunched(Request, stored_as="Staunched"):
    """End the saves, on the CM's word that someone has staunched the wound."""

    on_target: bool = False


def fall(play: Play, victim: Play) -> None:
    victim.tell("carcosa.dying.falls", name=victim.sheet.name)
    victim.afflict("unconscious")
    victim.afflict("dying")
    prompt(play, victim)


def prompt(play: Play, victim: Play) -> None:
    on_target = victim is not play
    play.offer("carcosa.offer.save", DyingSave(on_target), to=Recipient.TARGET if on_target else Recipient.ACTOR)
    play.offer("carcosa.offer.staunched", Staunched(on_target), to=Recipient.KEEPER)


def die(play: Play, victim: Play) -> None:
    victim.cure("dying", "unconscious")
    victim.afflict("dead")
    if not victim.sheet.npc and play.setting(advancement.ADVANCEMENT) == "death":
        play.offer("carcosa.offer.survive", advancement.Survive(), to=Recipient.PARTY)


def save(play: Play, request: DyingSave) -> None:
    victim = _dying(character.side(play, on_target=request.on_target))
    checked = checks.save(victim, "CON")
    if not checked.success:
        die(play, victim)
        return
    ability = pick(victim.dice, character.ABILITIES)
    victim.tell("carcosa.dying.holds_on", name=victim.sheet.name, ability=ability)
    if ability in victim.sheet.stats:
        victim.add(ability, -1)
        character.weigh(victim)
    if checked.roll >= 20:
        _stabilise(victim)
    elif not hit_dice.in_fight(victim):  # in a fight, the next round asks again
        prompt(play, victim)


def staunch(play: Play, roll: Check) -> None:
    """Roll to staunch the target's wound."""
    character.require_awake(play)
    if play.target is None:
        raise Refusal("carcosa.dying.staunch_whom")
    patient = _dying(play.target)
    if checks.roll(play, roll).success:
        _stabilise(patient)


def staunched(play: Play, request: Staunched) -> None:
    _stabilise(_dying(character.side(play, on_target=request.on_target)))


def kill(play: Play) -> None:
    """Kill an unconscious target outright."""
    character.require_awake(play)
    victim = character.side(play, on_target=True)
    character.require_alive(victim)
    if not victim.has("unconscious", "dying"):
        raise Refusal("carcosa.dying.is_awake", name=victim.sheet.name)
    play.tell("carcosa.dying.killed", name=play.sheet.name, victim=victim.sheet.name)
    die(play, victim)


def _dying(victim: Play) -> Play:
    character.require_alive(victim)
    if not victim.has("dying"):
        raise Refusal("carcosa.dying.is_not", name=victim.sheet.name)
    return victim


def _stabilise(victim: Play) -> None:
    victim.cure("dying")
    victim.tell("carcosa.dying.stable", name=victim.sheet.name)
