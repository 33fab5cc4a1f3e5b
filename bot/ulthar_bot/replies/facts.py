"""Each fact of an outcome, as a line."""

from collections.abc import Sequence

from ulthar_bot.i18n import Markdown, Words, join
from ulthar_bot.replies.cards import Tone, bar
from ulthar_rules.outcome import Afflicted, Changed, Checked, Dealt, Event, Fact, Pool, Rolled, Won

_ICONS: dict[Tone, str] = {"best": "🌟", "good": "✅", "bad": "❌", "worst": "💀"}
_FACES_SHOWN = 24


def tone(check: Checked) -> Tone:
    if check.success:
        return "best" if check.grade == "critical" else "good"
    return "worst" if check.grade == "fumble" else "bad"


def verdict(words: Words, check: Checked) -> Markdown:
    return Markdown(f"{_ICONS[tone(check)]} {words.term('grade', check.grade)}")


def gives_no_figures(fact: Fact) -> bool:
    """Whether the players may see this of an NPC. A check is shown without the number it needed."""
    match fact:
        case Changed():
            return False
        case Rolled():
            return fact.purpose in ("", "damage")
        case Event():
            return not any(isinstance(value, int) for value in fact.values.values())
        case _:
            return True


def lines(words: Words, facts: Sequence[Fact], *, figures: bool, titled: Checked | None) -> list[Markdown]:
    """Word facts in order. Damage that is just what its dice gave shares their line."""
    said: list[Markdown] = []
    for before, fact in zip((None, *facts), facts, strict=False):
        text = line(words, fact, figures=figures, titled=fact is titled)
        match before, fact:
            case Rolled(purpose="damage") as rolled, Dealt(damage=damage) if rolled.total == damage:
                said[-1] = words("fact.dealt_by", dealt=text, expression=rolled.expression, faces=_faces(rolled.pools))
            case _:
                said.append(text)
    return said


def line(words: Words, fact: Fact, *, figures: bool = True, titled: bool = False) -> Markdown:
    """Word a fact. `titled` says that the card's title has given its grade already."""
    match fact:
        case Checked():
            grade = "" if titled else Markdown(f"**{verdict(words, fact)}**")
            return join(" · ", [grade, fact.name, *_check_details(words, fact, figures=figures)])
        case Rolled():
            faces = _faces(fact.pools)
            rolled = words("fact.dice", expression=fact.expression, faces=faces, total=fact.total)
            return join(" ", [words.term("purpose", fact.purpose) if fact.purpose else "", rolled])
        case Changed():
            key = "fact.changed" if fact.before is not None else "fact.written"
            moved = words(key, name=fact.name, before=fact.before, after=fact.after)
            return join(" ", [moved, bar(fact.after, fact.maximum) if fact.maximum else ""])
        case Afflicted():
            return words("fact.cured" if fact.ended else "fact.afflicted", condition=fact.condition)
        case Dealt():
            return words("fact.dealt", damage=fact.damage)
        case Event():
            return words(fact.key, **fact.values)
        case Won():  # the title says it, since only the whole card knows both names
            return Markdown()


def _check_details(words: Words, check: Checked, *, figures: bool) -> list[Markdown]:
    key = "fact.check_over" if check.over else "fact.check"
    details = [words(key if figures else "fact.check_npc", roll=check.roll, target=check.target, sides=check.sides)]
    if check.difficulty != "regular":
        known = figures and check.skill is not None
        details.append(words("fact.part" if known else "fact.level", difficulty=check.difficulty, skill=check.skill))
    elif figures and check.skill not in (None, check.target):
        details.append(words("fact.from", skill=check.skill))
    if check.edge:
        details.append(words("edge.bonus" if check.edge > 0 else "edge.penalty", count=abs(check.edge)))
    if check.tens:
        tens = tuple(f"{ten:02}" for ten in check.tens)
        details.append(words("fact.tens", tens=tens, units=(check.roll + check.bought) % 10))
    if check.dropped:
        details.append(words("fact.dropped", rolls=check.dropped))
    if check.pushed:
        details.append(words("fact.pushed"))
    if check.bought:
        details.append(words("fact.bought", points=check.bought))
    return details


def _faces(pools: tuple[Pool, ...]) -> Markdown:
    shown, room = [], _FACES_SHOWN
    for pool in pools:
        if room <= 0:
            shown.append("…")
            break
        faces = [f"~~{face}~~" if at in pool.dropped else str(face) for at, face in enumerate(pool.faces[:room])]
        shown.append("\\[" + ", ".join(faces + ["…"] * (len(pool.faces) > room)) + "\\]")
        room -= max(1, len(pool.faces))
    return Markdown("".join(f" {each}" for each in shown))
