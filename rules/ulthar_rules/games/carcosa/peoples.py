"""The six peoples. A d6 picks one, which gives all six abilities and a choice of hue."""

from dataclasses import dataclass

from ulthar_rules.games.carcosa import character, mutations
from ulthar_rules.games.carcosa.character import Note
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Use
from ulthar_rules.sheet import Sheet


@dataclass(frozen=True, slots=True)
class People:
    """Those who share a set of abilities."""

    scores: tuple[int, ...]  # CHA, CON, DEX, INT, STR and WIS
    hues: tuple[str, ...]

    @property
    def abilities(self) -> dict[str, int]:
        return dict(zip(character.ABILITIES, self.scores, strict=True))


PEOPLES = (
    People((3, 14, 14, 8, 17, 10), ("Ebon", "Verdant", "Azure")),
    People((13, 10, 8, 3, 10, 16), ("Xanthic", "Jale", "Violet")),
    People((10, 16, 3, 7, 16, 10), ("Scarlet", "Transparent")),
    People((12, 13, 18, 12, 8, 6), ("Umber", "Dolm")),
    People((12, 12, 8, 16, 16, 8), ("Orange", "Ulfire")),
    People((18, 14, 13, 9, 11, 7), ("Chalk",)),
)
HUES = tuple(hue for people in PEOPLES for hue in people.hues)


def read_hue(play: Play, typed: str) -> str:
    hue = play.ruleset.find(typed, HUES)
    if hue is None:
        raise Refusal("carcosa.create.no_such_hue", text=typed, hues=HUES)
    return hue


def give_first_hue(play: Play, people: People, wished: str) -> None:
    """Give the hue wished for, if this people has it. Otherwise give their first, and offer the others."""
    if wished in people.hues:
        play.note(Note.HUE, wished)
        return
    first, *others = people.hues
    play.note(Note.HUE, first)
    if others:
        play.tell("carcosa.create.hues", hues=people.hues)
    for hue in others:
        play.offer("carcosa.offer.hue", Use(f"hue {hue}"), hue=hue)


def choose_hue(play: Play, typed: str) -> None:
    hue = read_hue(play, typed)
    hues = _hues_open_to(play.sheet)
    if hue not in hues:
        raise Refusal("carcosa.create.other_hue", name=play.sheet.name, hues=hues)
    play.note(Note.HUE, hue)
    play.tell("carcosa.create.hue", name=play.sheet.name, hue=hue)


def _hues_open_to(sheet: Sheet) -> tuple[str, ...]:
    """Return the hues of the character's own people. Someone of no people, or of a changing hue, may have any."""
    if mutations.changes_hue(sheet):
        return HUES
    for people in PEOPLES:
        if sheet.notes.get(Note.HUE) in people.hues:
            return people.hues
    return HUES
