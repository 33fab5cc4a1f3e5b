"""A journal entry as a card."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ulthar_bot.i18n import Markdown, Words, english, plain
from ulthar_bot.records import ERASED, Entry, Result
from ulthar_bot.replies import facts
from ulthar_bot.replies.cards import Button, Card, Section, Tone, button, sections
from ulthar_rules import RULESETS
from ulthar_rules.outcome import Checked, Dealt, Rolled, Won
from ulthar_rules.settings import Settings, SettingValue
from ulthar_rules.states import Recipient


def card(entry: Entry, *, keeper: bool = False, taken: Collection[str] = (), headed: bool = True) -> Card:
    """Draw an entry in full, less NPCs' figures unless it is for the `keeper`, and less the slots `taken`.

    If it is not `headed`, its title will not be shown, so the lines give every grade.
    """
    words = Words(english(), entry.ruleset)
    if entry.question:
        asked = sections(*(lines(words, result, keeper=True) for result in entry.results))
        return Card(sections=asked, buttons=offer_buttons(entry, taken), private=True, ok=False)
    results = visible(entry.results, keeper=keeper)
    title, tone, titled = headline(words, entry, results)
    label = [words("card.label", label=entry.label)] if entry.label else []
    shown = [lines(words, result, keeper=keeper, titled=titled if headed else None) for result in results]
    if len(results) == 2 and results[0].target and any(isinstance(fact, Dealt) for fact in results[1].facts):
        shown.reverse()  # the defender struck back, and a blow reads best before its wound
    buttons = offer_buttons(entry, taken)
    npc_checks = any(isinstance(fact, Checked) for result in results if result.npc for fact in result.facts)
    if not keeper and (npc_checks or results != visible(entry.results, keeper=True)):
        buttons += (button(words("button.show"), "show", entry.id),)
    return Card(
        title,
        sections([*label, *shown[0]]) if len(shown) == 1 else sections(label, *shown),
        tone,
        rules_line(entry.ruleset, entry.settings),
        buttons,
        data=data(results, keeper=keeper),
        dice=entry.dice,
    )


def announcement(entry: Entry) -> Card:
    """Draw an entry for whoever is to see it first: the table, or the keeper alone."""
    words = Words(english(), entry.ruleset)
    if entry.audience == "keeper":
        return replace(card(entry, keeper=True), private=True)
    if entry.hidden and not entry.question:
        show = button(words("button.show"), "show", entry.id, style="primary")
        return Card(words("card.secret"), ((stub(words, entry),),), buttons=(show,))
    return card(entry)


def stub(words: Words, entry: Entry) -> Markdown:
    """Say that a hidden roll was made, and nothing that depends on how it went."""
    return words("card.blind" if entry.audience == "blind" else "card.private", name=entry.user_name)


def visible(results: Sequence[Result], *, keeper: bool = False) -> tuple[Result, ...]:
    """Return what there is to show, less NPCs' figures unless it is for the `keeper`."""
    return tuple(
        result
        if keeper or not result.npc
        else replace(result, facts=tuple(filter(facts.gives_no_figures, result.facts)))
        for result in results
        if result != ERASED
    )


def lines(words: Words, result: Result, *, keeper: bool, titled: Checked | None = None) -> Section:
    """Word one character's part, with their name leading the first line."""
    figures = keeper or not result.npc
    said = facts.lines(words, result.facts, figures=figures, titled=titled)
    first, *rest = [each for each in said if each] or [Markdown()]
    if not first:
        return ()
    named = result.name and not plain(first).startswith(result.name)
    return (words("card.by", name=result.name, line=first) if named else first, *rest)


def headline(words: Words, entry: Entry, results: Sequence[Result]) -> tuple[Markdown, Tone, Checked | None]:
    """Return the verdict, its tone, and the check that it speaks for, if there is just one."""
    if won := next((fact for result in results for fact in result.facts if isinstance(fact, Won)), None):
        if won.winner is None:
            return words("card.no_winner"), "plain", None
        return words("card.winner", name=results[0 if won.winner == "first" else -1].name), "good", None
    if results and (len(results) == 1 or results[0].target is not None):
        # Where the attacker rolled nothing, the verdict is the defender's.
        checks = [check for result in results for check in _own_checks(result)]
        combined = len(results) == 1 and len({each.roll for each in checks}) < len({each.grade for each in checks})
        if checks and not combined:
            return facts.verdict(words, checks[0]), facts.tone(checks[0]), checks[0]
        match results[0].facts:
            case (Rolled(purpose="", total=total),):
                return words("card.total", total=total), "plain", None
    return words(entry.title.key, **entry.title.values), "plain", None


def offer_buttons(
    entry: Entry, taken: Collection[str] = (), *, named: bool = False, to: Recipient | None = None
) -> tuple[Button, ...]:
    """Draw the open offers, or just those `to` someone. If they are several people's or rolls', each says whose."""
    words = Words(english(), entry.ruleset)
    several = named or len({result.name for result in entry.results if result.offers}) > 1
    numbered = not several and sum(bool(result.offers) for result in entry.results) > 1
    names = {result.character: result.name for result in entry.results}
    buttons = []
    for row, result in enumerate(entry.results):
        contested = {"actor", "target"} <= {offer.to for offer in result.offers}
        for column, offer in enumerate(result.offers):
            label = words(offer.label.key, **offer.label.values)
            if several or numbered or contested:
                whose = names.get(result.target) if contested and offer.to == "target" else result.name
                label = words("button.whose", label=label, name=row + 1 if numbered else (whose or result.name)[:24])
            if slot(row, offer.slot) not in taken and to in (None, offer.to):
                buttons.append(
                    button(label, "offer", entry.id, row, column, style="secondary" if column else "primary")
                )
    return tuple(buttons)


def slot(row: int, name: str) -> str:
    """Name a slot of one result among all those of its entry."""
    return f"{row}:{name}"


def rules_line(ruleset: str, settings: Settings) -> str:
    """Name the game and the house rules that applied."""
    return " · ".join([RULESETS[ruleset].title, *(f"{name} {setting_text(value)}" for name, value in settings.items())])


def setting_text(value: SettingValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def data(results: Sequence[Result], *, keeper: bool) -> dict[str, object]:
    """Return the first result's facts for programs, and each one's under `results` if there are several."""
    each = [dict(_data(result, figures=keeper or not result.npc)) for result in results]
    whole = dict(next((one for one in each if "roll" in one), each[0] if each else {}))
    if dealt := [fact.damage for result in results for fact in result.facts if isinstance(fact, Dealt)]:
        whole["damage"] = sum(dealt)
    return whole | ({"results": each} if len(each) > 1 else {})


def _data(result: Result, *, figures: bool) -> Iterator[tuple[str, object]]:
    if result.name:
        yield "name", result.name
    checks = _own_checks(result)
    rolls = [
        {"roll": each.roll, "grade": each.grade, "success": each.success, "target": each.target if figures else None}
        for each in checks
    ]
    if rolls:
        yield from rolls[0].items()
    if len(rolls) > 1:
        yield "checks", [{"check": each.name} | roll for each, roll in zip(checks, rolls, strict=True)]
    for fact in reversed(result.facts):  # so that the first of each kind is the one that stays
        match fact:
            case Rolled():
                yield "total", fact.total
            case Won():
                yield "winner", fact.winner


def _own_checks(result: Result) -> list[Checked]:
    return [fact for fact in result.facts if isinstance(fact, Checked) and not fact.incidental]
