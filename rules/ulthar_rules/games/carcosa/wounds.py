"""Taking damage, taking it back for a sacrifice, and mending."""

from dataclasses import dataclass

from ulthar_rules import names
from ulthar_rules.games.carcosa import advancement, character, dying, hit_dice
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.games.common import editing
from ulthar_rules.outcome import Dealt, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Damage, Heal, Request, Rest
from ulthar_rules.states import Recipient

_HIT_DICE_AT_DAWN = 2


@dataclass(frozen=True)
class Standing:
    """All that a wound can change."""

    hd: int
    dice: tuple[int, ...]
    guard: int
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Hit:
    """A wound lands at once, so that nobody waits for a sacrifice that is seldom made. This is how to take it back."""

    damage: int
    before: Standing
    after: Standing


@dataclass(frozen=True)
class TurnHit(Request, stored_as="TurnHit"):
    """Sacrifice a hit die to turn this hit onto an ally."""

    hit: Hit
    on_target: bool = False


def damage(play: Play, request: Damage) -> None:
    amount = editing.amount(play, request.amount, "damage")
    play.facts.append(Dealt(amount))
    hurt(play, play, amount)


def hurt(play: Play, victim: Play, amount: int) -> Hit:
    """Wound the actor or the target, and offer what follows."""
    character.require_alive(victim)
    before, could_turn = _standing(victim), hit_dice.can_sacrifice(victim, "Ritualist")
    if not amount:
        return Hit(0, before, before)
    beyond, size = hit_dice.soak(victim, amount)
    if character.is_monster(victim.sheet) and (beyond or not victim.figure("HD")):
        dying.die(play, victim)
        if victim is not play and size:
            _offer_killing_blow(play, size)
    elif beyond:
        dying.fall(play, victim)
    hit, on_target = Hit(amount, before, _standing(victim)), victim is not play
    if could_turn:
        play.offer(
            "carcosa.offer.turn",
            TurnHit(hit, on_target),
            slot="roll",
            to=Recipient.TARGET if on_target else Recipient.ACTOR,
        )
    return hit


def take_back(victim: Play, hit: Hit) -> None:
    if _standing(victim) != hit.after:
        raise Refusal("carcosa.sacrifice.too_late", name=victim.sheet.name)
    victim.refund("HD", hit.before.hd - hit.after.hd)
    victim.cure(*(condition for condition in hit.after.conditions if condition not in hit.before.conditions))
    if hit_dice.in_fight(victim) or hit.before.guard:
        hit_dice.lay_out(victim, hit.before.dice, hit.before.guard)
        hit_dice.match_count(victim)


def turn_hit(play: Play, request: TurnHit) -> None:
    victim = character.side(play, on_target=request.on_target)
    take_back(victim, request.hit)
    hit_dice.sacrifice(victim, "Ritualist")
    victim.tell("carcosa.sacrifice.turned_damage", damage=request.hit.damage)


def heal(play: Play, request: Heal) -> None:
    """Give back hit dice, or record that a wound was staunched."""
    if names.best(request.amount, ["staunch", "staunched"]):
        dying.staunched(play, dying.Staunched())
        return
    character.require_alive(play)
    if not play.add("HD", editing.amount(play, request.amount, "healing")):
        play.tell("edit.unchanged", figure="HD", value=play.figure("HD"))
    hit_dice.match_count(play)


def dawn(play: Play, _: Rest) -> None:
    if play.has("dead", "dying"):
        play.tell("rest.no_use", name=play.sheet.name)
        return
    play.tell("rest.done", name=play.sheet.name)
    hit_dice.leave(play)
    play.cure("unconscious")
    if "HD" in play.sheet.stats:
        play.add("HD", _HIT_DICE_AT_DAWN)
    if "Max Uses" in play.sheet.stats:
        play.set("Uses", play.figure("Max Uses"))
    forget_uses(play)
    if any(_ability_damage(play, ability) for ability in character.ABILITIES):
        _mend_abilities(play)


def _ability_damage(play: Play, ability: str) -> int:
    return play.sheet.count(Ledger.ABILITY_DAMAGE + ability)


def move_ability(play: Play, ability: str, amount: int) -> int:
    """Damage an ability until it is slept off, or raise it, which mends any damage first."""
    moved = play.add(ability, amount)
    play.remember(Ledger.ABILITY_DAMAGE + ability, max(0, _ability_damage(play, ability) - moved) or None)
    return moved


def forget_uses(play: Play) -> None:
    """Clear the count that is kept for each power, beside the total."""
    for power in character.powers(play.sheet):
        play.remember(Ledger.POWER_USED + power, None)


def _mend_abilities(play: Play) -> None:
    d20 = play.dice.roll(20)
    play.tell("carcosa.dawn.sized", roll=d20, sides=hit_dice.size_for(d20))
    left = play.roll(f"1d{hit_dice.size_for(d20)}", "healing")
    for ability in sorted(character.ABILITIES, key=lambda each: -_ability_damage(play, each)):
        if mended := min(left, _ability_damage(play, ability)):
            left -= move_ability(play, ability, mended)
    character.weigh(play)


def _offer_killing_blow(play: Play, size: int) -> None:
    """Leave a Warrior's deed to the CM, who may deny it for an easy fight."""
    if play.held and character.class_of(play.sheet) == "Warrior" and advancement.counts_xp(play):
        xp = advancement.KILL * size
        play.offer("carcosa.offer.killing_blow", advancement.Deed(xp), to=Recipient.KEEPER, xp=xp)


def _standing(play: Play) -> Standing:
    return Standing(play.figure("HD"), hit_dice.rolled(play), hit_dice.guard(play), play.sheet.conditions)
