"""Each fact of an outcome, as a line."""

from collections.abc import Iterator, Sequence

from ulthar_bot.i18n import Markdown, Words, join
from ulthar_bot.replies.cards import Tone, bar
from ulthar_rules.outcome import Afflicted, Changed, Checked, Dealt, Event, Fact, Pool, Rolled, Won
from ulthar_rules.states import Grade, Purpose

_ICONS = {Tone.BEST: "🌟", Tone.GOOD: "✅", Tone.BAD: "❌", Tone.WORST: "💀"}
_FACES_SHOWN = 24


def tone(check: Checked) -> Tone:
    if check.success:
        return Tone.BEST if check.grade == Grade.CRITICAL else Tone.GOOD
    return Tone.WORST if check.grade == Grade.FUMBLE else Tone.BAD


def verdict(words: Words, check: Checked) -> Markdown:
    return Markdown(f"{_ICONS[tone(check)]} {words.term('grade', check.grade)}")


def edge(words: Words, count: int) -> Markdown:
    """Word bonus or penalty dice, or nothing if there are none."""
    if not count:
        return Markdown()
    return words("edge.bonus" if count > 0 else "edge.penalty", count=abs(count))


def lines(words: Words, facts: Sequence[Fact], *, figures: bool, titled: Checked | None) -> list[Markdown]:
    """Word facts in order. Damage that is just what its dice gave shares their line."""
    said: list[Markdown] = []
    previous: Fact | None = None
    for fact in facts:
        text = line(words, fact, figures=figures, titled=fact is titled)
        match previous, fact:
            case Rolled(purpose=Purpose.DAMAGE) as rolled, Dealt(damage=damage) if rolled.total == damage:
                said[-1] = words("fact.dealt_by", dealt=text, expression=rolled.expression, faces=_faces(rolled.pools))
            case _:
                said.append(text)
        previous = fact
    return said


def line(words: Words, fact: Fact, *, figures: bool = True, titled: bool = False) -> Markdown:
    """Word a fact. `titled` says that the card's title has given its grade already."""
    match fact:
        case Checked():
            return _check(words, fact, figures=figures, titled=titled)
        case Rolled():
            return _dice(words, fact)
        case Changed():
            return _change(words, fact)
        case Afflicted():
            return words("fact.cured" if fact.ended else "fact.afflicted", condition=fact.condition)
        case Dealt():
            return words("fact.dealt", damage=fact.damage)
        case Event():
            return words.event(fact)
        case Won():  # the title says it, since only the whole card knows both names
            return Markdown()


def _check(words: Words, check: Checked, *, figures: bool, titled: bool) -> Markdown:
    parts = []
    if not titled:
        parts.append(Markdown(f"**{verdict(words, check)}**"))
    parts.append(words.noun(check.name))
    parts += _against_target(words, check) if figures else _without_target(words, check)
    parts += _how_rolled(words, check)
    return join(" · ", parts)


def _against_target(words: Words, check: Checked) -> Iterator[Markdown]:
    key = "fact.check_over" if check.over else "fact.check"
    yield words(key, roll=check.roll, target=check.target, sides=check.sides)
    if check.difficulty != "regular":
        key = "fact.level" if check.skill is None else "fact.part"
        yield words(key, difficulty=check.difficulty, skill=check.skill)
    elif check.skill not in (None, check.target):
        yield words("fact.from", skill=check.skill)


def _without_target(words: Words, check: Checked) -> Iterator[Markdown]:
    yield words("fact.check_npc", roll=check.roll)
    if check.difficulty != "regular":
        yield words("fact.level", difficulty=check.difficulty)


def _how_rolled(words: Words, check: Checked) -> Iterator[Markdown]:
    yield edge(words, check.edge)
    if check.tens:
        tens = tuple(f"{ten:02}" for ten in check.tens)
        yield words("fact.tens", tens=tens, units=(check.roll + check.bought) % 10)
    if check.dropped:
        yield words("fact.dropped", rolls=check.dropped)
    if check.pushed:
        yield words("fact.pushed")
    if check.bought:
        yield words("fact.bought", points=check.bought)


def _dice(words: Words, rolled: Rolled) -> Markdown:
    dice = words("fact.dice", expression=rolled.expression, faces=_faces(rolled.pools), total=rolled.total)
    if rolled.purpose == Purpose.PLAIN:
        return dice
    return words("fact.dice_for", purpose=rolled.purpose, dice=dice)


def _change(words: Words, change: Changed) -> Markdown:
    key = "fact.written" if change.before is None else "fact.changed"
    moved = words(key, name=change.name, before=change.before, after=change.after)
    if not change.maximum:
        return moved
    return join(" ", [moved, bar(change.after, change.maximum)])


def _faces(pools: tuple[Pool, ...]) -> Markdown:
    """Show each pool's faces in brackets, as far as there is room."""
    shown = ""
    room = _FACES_SHOWN
    for pool in pools:
        if room <= 0:
            return Markdown(f"{shown} …")
        shown += rf" \[{_pool_faces(pool, room)}\]"
        room -= max(1, len(pool.faces))
    return Markdown(shown)


def _pool_faces(pool: Pool, room: int) -> str:
    faces = []
    for position, face in enumerate(pool.faces[:room]):
        faces.append(f"~~{face}~~" if position in pool.dropped else str(face))
    if len(pool.faces) > room:
        faces.append("…")
    return ", ".join(faces)
