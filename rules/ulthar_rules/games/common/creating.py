"""What making a sheet takes in any game."""

from collections.abc import Callable

from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.sheet import Sheet

AGE = "Age"


def note_age(play: Play, age: int | None, least: int, most: int) -> None:
    if age is not None and not least <= age <= most:
        raise Refusal("create.age", least=least, most=most)
    play.note(AGE, None if age is None else str(age))


def age_of(sheet: Sheet) -> int | None:
    """Return the age, unless there is none or an import gave it in words."""
    text = sheet.notes.get(AGE, "")
    return int(text) if text.isdecimal() and len(text) <= 4 else None


def refuse_options(typed: str) -> None:
    if typed.strip():
        raise Refusal("create.no_options")


def bring_in(play: Play, from_coc7: Callable[[Play], None] | None = None) -> None:
    """See that the sheet is this game's. Other tools' sheets arrive as `coc7`, so that is what a game may convert."""
    if play.sheet.ruleset == "coc7" and from_coc7:
        from_coc7(play)
    elif play.sheet.ruleset != play.ruleset.name:
        raise Refusal("create.other_game", name=play.sheet.name, ruleset=play.sheet.ruleset)
