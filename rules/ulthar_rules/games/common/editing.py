"""Actions that are the same in most games: plain dice, and edits to a sheet."""

from collections.abc import Callable
from dataclasses import replace

from ulthar_rules import limits, names, notation
from ulthar_rules.outcome import Changed, InvalidRequest, OverLimit, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Adjust, Afflict, Annotate, Correct, Remove, RollDice
from ulthar_rules.ruleset import Actions, action, actions
from ulthar_rules.sheet import DAMAGE_BONUS, Weapon
from ulthar_rules.translations import translate

Edit = Callable[[Play, str, int], object]


def common_actions(correct: Edit = Play.set, adjust: Edit = Play.add) -> Actions:
    """Return the actions that every game has.

    `correct` writes a figure and whatever is derived from it. `adjust` moves one that is written down, with its
    consequences in play. Both are given the figure's proper name.
    """

    def on_correct(play: Play, request: Correct) -> None:
        name = known_figure(play, request.name)
        require_in_range(play, name or request.name, request.value)
        if name is None:
            name = names.clean(translate(request.name) or request.name)
            play.tell("edit.new_skill", skill=name)
        elif play.ruleset.values(play.sheet).get(name) == request.value:
            play.tell("edit.unchanged", figure=name, value=request.value)
        told = len(play.facts)
        correct(play, name, request.value)
        play.facts[told:] = [replace(f, corrected=True) if isinstance(f, Changed) else f for f in play.facts[told:]]

    def on_adjust(play: Play, request: Adjust) -> None:
        name = known_figure(play, request.name)
        if name is None:
            raise Refusal("edit.nothing_to_move", figure=request.name)
        if name not in play.sheet.values and name in (implied := play.ruleset.rollable(play.sheet)):
            play.set(name, implied[name], quietly=True)
        elif name not in play.sheet.values and name in play.ruleset.signed:
            play.set(name, 0, quietly=True)
        before, amount = play.sheet, play.roll(request.amount, "change")
        if abs(amount) > limits.VALUE:
            raise OverLimit("limit.value", most=limits.VALUE)
        told = len(play.facts)
        adjust(play, name, amount)
        if play.sheet == before and len(play.facts) == told:
            play.tell("edit.unchanged", figure=name, value=play.figure(name))

    return actions(
        action(RollDice, _roll_dice),
        action(Correct, on_correct),
        action(Adjust, on_adjust),
        action(Annotate, annotate),
        action(Afflict, afflict),
        action(Remove, remove),
    )


def known_figure(play: Play, typed: str) -> str | None:
    """Return the figure that `typed` certainly names. An edit never guesses at a typo."""
    game = play.ruleset
    return names.exact(typed, [*game.stats, *play.sheet.skills, *game.rollable(play.sheet)], game.synonyms)


def require_in_range(play: Play, name: str, value: int) -> None:
    if not play.ruleset.minimum(name) <= value <= limits.VALUE:
        raise OverLimit("limit.value", most=limits.VALUE)


def amount(play: Play, text: str, purpose: str) -> int:
    """Roll or read an amount of harm or healing. Dice that come to less than nothing are nothing."""
    if notation.compact(text).startswith("-"):
        raise InvalidRequest("dice.negative", text=text)
    return max(0, play.roll(text, purpose))


def add_weapon(play: Play, weapon: Weapon) -> None:
    """Put a weapon on the sheet, in place of any of the same name."""
    notation.parse(weapon.damage)
    others = (each for each in play.sheet.weapons if names.fold(each.name) != names.fold(weapon.name))
    play.sheet = replace(play.sheet, weapons=(*others, replace(weapon, name=names.clean(weapon.name))))
    play.tell("edit.weapon", weapon=weapon.name, damage=weapon.damage)


def _roll_dice(play: Play, request: RollDice) -> None:
    play.roll(request.expression, "")


def annotate(play: Play, request: Annotate) -> None:
    text = names.clean(request.text)
    if request.name == DAMAGE_BONUS:
        notation.parse(text := notation.compact(text).removeprefix("+"))
    play.note(request.name, text)
    play.tell("edit.note", note=request.name, text=text)


def afflict(play: Play, request: Afflict) -> None:
    """Add one of the game's conditions, or the table's own, such as `cursed`."""
    typed = names.clean(request.condition)
    condition = names.exact(typed, [*play.ruleset.conditions, *play.sheet.conditions]) or typed
    if play.has(condition):
        raise Refusal("edit.has_condition", name=play.sheet.name, condition=condition)
    play.afflict(condition)


def remove(play: Play, request: Remove) -> None:
    """Take away whichever of the sheet's things is named."""
    sheet, typed, synonyms = play.sheet, request.what, play.ruleset.synonyms
    unmarked = " ".join(word for word in typed.replace(":", " ").split() if word.casefold() not in ("mark", "marks"))
    traits = {trait: heading for heading, listed in sheet.traits.items() for trait in listed}
    if condition := names.exact(typed, sheet.conditions):
        play.cure(condition)
    elif weapon := names.exact(typed, [each.name for each in sheet.weapons]):
        play.sheet = replace(sheet, weapons=tuple(each for each in sheet.weapons if each.name != weapon))
        play.tell("edit.removed", what=weapon)
    elif trait := names.exact(typed, traits):
        left = list(sheet.traits[traits[trait]])
        left.remove(trait)
        kept = {**sheet.traits, traits[trait]: tuple(left)}
        play.sheet = replace(sheet, traits={heading: listed for heading, listed in kept.items() if listed})
        play.tell("edit.removed", what=trait)
    elif skill := names.exact(typed, sheet.skills, synonyms):
        play.sheet = replace(sheet, skills={name: value for name, value in sheet.skills.items() if name != skill})
        play.unmark(skill)
        play.tell("edit.removed", what=skill)
    # Only the keeper may find a mark from a blind roll by trying to remove it.
    elif skill := names.exact(unmarked, play.marks() if play.by_keeper else sheet.marks, synonyms):
        play.unmark(skill)
        play.tell("edit.unmarked", skill=skill)
    else:
        raise Refusal("edit.nothing_to_remove", name=sheet.name, text=typed)
