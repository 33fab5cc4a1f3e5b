"""Making characters and monsters."""

from dataclasses import replace

from ulthar_rules import d100, names
from ulthar_rules.games.carcosa import advancement, character, mutations, tables
from ulthar_rules.games.common import creating
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive, Generate, Use

# By the d6: CHA, CON, DEX, INT, STR and WIS, and the hues to choose from.
_PEOPLES = (
    ((3, 14, 14, 8, 17, 10), ("Ebon", "Verdant", "Azure")),
    ((13, 10, 8, 3, 10, 16), ("Xanthic", "Jale", "Violet")),
    ((10, 16, 3, 7, 16, 10), ("Scarlet", "Transparent")),
    ((12, 13, 18, 12, 8, 6), ("Umber", "Dolm")),
    ((12, 12, 8, 16, 16, 8), ("Orange", "Ulfire")),
    ((18, 14, 13, 9, 11, 7), ("Chalk",)),
)
HUES = tuple(hue for _, hues in _PEOPLES for hue in hues)
UNNAMED_RITUAL = "Unnamed ritual"

_KNOWS = {"Jack": ("Literacy",), "Ritualist": ("Literacy", "Alchemy", "Lotus powders")}
_OLDEST = 999


def create(play: Play, request: Create) -> None:
    """Roll a character. The game's own dice come first, and those of our tables last."""
    chosen, wish = _class(play, request.occupation), _hue(play, request.options) if request.options else ""
    scores, hues = _PEOPLES[play.dice.roll(len(_PEOPLES)) - 1]
    stats = {**dict(zip(character.ABILITIES, scores, strict=True)), "Level": 1, "XP": 0, "Armor": 0}
    play.sheet = replace(play.sheet, stats=stats)
    _join(play, chosen or tables.one_of(play, "classes"), request.age)
    _class_dice(play)
    if character.class_of(play.sheet) != "Psion":
        _wild_talents(play)
    _outfit(play)
    _complete(play)
    # Filling a blank sheet changes every figure, and the sheet itself shows them better.
    play.facts[:] = [fact for fact in play.facts if fact.kind != "changed"]
    play.note("Hue", wish if wish in hues else hues[0])
    if wish not in hues and len(hues) > 1:
        play.tell("carcosa.create.hues", hues=hues)
        for hue in hues[1:]:
            play.offer("carcosa.offer.hue", Use(f"hue {hue}"), hue=hue)
    advancement.offer_points(play)


def generate(play: Play, request: Generate) -> None:
    if not play.sheet.name:
        play.sheet = replace(play.sheet, name=tables.one_of(play, "names"))
    create(play, Create(occupation=request.query))


def derive(play: Play, request: Derive) -> None:
    """Work out hit dice, uses and encumbrance. `options` names the class."""
    for typed, value in request.values:
        figure = names.exact(typed, [*character.STATS, *character.SKILLS], character.SYNONYMS)
        play.set(figure or typed, value, quietly=True)
    if chosen := _class(play, request.options):
        _join(play, chosen, request.age)
    _complete(play)
    character.weigh(play)


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play)
    _complete(play)


def choose_hue(play: Play, typed: str) -> None:
    hue, own = _hue(play, typed), play.sheet.notes.get("Hue")
    hues = next((hues for _, hues in _PEOPLES if own in hues), HUES)
    if hue not in hues and not mutations.changes_hue(play):
        raise Refusal("carcosa.create.other_hue", name=play.sheet.name, hues=hues)
    play.note("Hue", hue)
    play.tell("carcosa.create.hue", name=play.sheet.name, hue=hue)


def _class(play: Play, typed: str) -> str:
    found = play.ruleset.find(typed, tables.entries("classes"))
    if typed.strip() and found is None:
        raise Refusal("carcosa.create.no_such_class", text=typed, classes=tuple(tables.entries("classes")))
    return found or ""


def _hue(play: Play, typed: str) -> str:
    found = play.ruleset.find(typed, HUES)
    if found is None:
        raise Refusal("carcosa.create.no_such_hue", text=typed, hues=HUES)
    return found


def _join(play: Play, role: str, age: int | None) -> None:
    play.note("Class", role)
    creating.note_age(play, age, 1, _OLDEST)
    for lore in _KNOWS.get(role, ()):
        play.add_trait("Knows", lore)
    for power in tables.entries("powers") if role == "Psion" else ():
        play.add_trait(character.POWERS, power)


def _class_dice(play: Play) -> None:
    role = character.class_of(play.sheet)
    if role == "Ritualist":
        play.note("Age", play.sheet.notes.get("Age") or str(play.roll("25+1d20", "age")))
        play.add_trait("Rituals", UNNAMED_RITUAL)
        play.tell("carcosa.create.name_ritual")
    elif role == "Mutie":
        for _ in range(play.roll("1d3", "mutations")):
            mutations.mutate(play)


def _wild_talents(play: Play) -> None:
    rolls = {ability: d100.plain(play.dice) for ability in ("CHA", "INT", "WIS")}
    play.tell("carcosa.create.talents", cha=rolls["CHA"], intelligence=rolls["INT"], wis=rolls["WIS"])
    for ability, roll in rolls.items():
        if roll < play.figure(ability):
            power = tables.one_of(play, "powers")
            play.add_trait(character.POWERS, power)
            play.tell("carcosa.power.gained", power=power)
    character.resize(play, "Uses", character.full_uses(play.sheet))


def _outfit(play: Play) -> None:
    kit = tables.one_of(play, "kits").split(", ")
    for item in kit:
        play.add_trait("Kit", item)
    play.add_trait("Weapons", tables.one_of(play, "weapons"))
    play.note("Reason to wander", tables.one_of(play, "reasons"))
    play.set("Slots", len(kit) + 1 + len(play.sheet.traits.get("Rituals", ())) + play.figure("Armor"))


def _complete(play: Play) -> None:
    """Derive the figures that are missing, and change none that is there."""
    sheet = play.sheet
    hit_dice = sheet.stats.get("Max HD", sheet.stats.get("HD", character.full_hit_dice(sheet)))
    derived = {"HD": hit_dice, "Max HD": hit_dice, "Armor": max(0, sheet.stats.get("AC", 0) - 10)}
    uses = sheet.stats.get("Max Uses", sheet.stats.get("Uses", character.full_uses(sheet)))
    if uses or not character.is_monster(sheet):
        derived |= {"Uses": uses, "Max Uses": uses}
    play.sheet = replace(sheet, stats={**derived, **sheet.stats})
