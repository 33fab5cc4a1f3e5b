"""The cards that follow a scene: a group roll, a fight and a chase."""

from collections.abc import Mapping, Sequence

from ulthar_bot.i18n import Words, english, join
from ulthar_bot.records import Combat, Entry, Pursuit
from ulthar_bot.replies import entries, sheets
from ulthar_bot.replies.cards import Card, Section, button, sections
from ulthar_rules import Sheet

_NAME = 32  # a fight of 30 then fits one card
_TRACK = 14


def call(asked: Entry, answers: Sequence[Entry]) -> Card:
    """Draw a group roll with the results that are in, oldest first, and those still to come."""
    words = Words(english(), asked.ruleset)
    rolled = [result for answer in answers for result in entries.visible(answer.results)]
    done = {result.character for result in rolled}
    waiting = tuple(each.name for each in entries.visible(asked.results) if each.character not in done)
    if asked.hidden:
        shown: list[Section] = [(words("call.rolled", name=result.name),) for result in rolled]
    else:
        shown = [entries.lines(words, result, keeper=False) for result in rolled]
    buttons = []
    if waiting or not asked.results:
        shown.append((words("call.waiting", names=waiting) if waiting else words("call.open"),))
        buttons.append(button(words("button.roll"), "answer", asked.id, style="primary"))
    if waiting:
        buttons.append(button(words("button.rest"), "absent", asked.id))
    if asked.hidden or any(result.npc for result in rolled):
        buttons.append(button(words("button.show"), "show", asked.id))
    return Card(
        words(asked.title.key, **asked.title.values),
        sections(*shown),
        "plain",
        entries.rules_line(asked.ruleset, {}),
        (*buttons,),
    )


def combat(words: Words, fight: Combat, sheets_by_id: Mapping[int | None, Sheet]) -> Card:
    lines, names = [], []
    for position, fighter in enumerate(fight.fighters):
        sheet = sheets_by_id.get(fighter.character)
        names.append(sheet.name if sheet else fighter.name)
        key = "combat.current" if position == fight.turn else "combat.waiting"
        place = words(key, place=position + 1, name=_short(names[-1]))
        gone = words("combat.gone") if fighter.character else ""
        lines.append(join(" · ", [place, sheets.vitals(words, sheet) if sheet else gone]))
    return Card(
        words("combat.title", round=fight.round, name=_short(names[fight.turn])),
        sections(lines),
        buttons=(button(words("button.next"), "next", fight.id, fight.round, fight.turn, style="primary"),),
        data={"round": fight.round, "turn": names[fight.turn], "order": names},
    )


def chase(words: Words, pursuit: Pursuit, renamed: Mapping[str, str]) -> Card:
    """Draw the track, from the last runner's place to the first's. Moves are left out: they would give away MOV."""
    state = pursuit.chase
    names = {runner.name: renamed.get(runner.name, runner.name) for runner in state.runners}
    start = min(runner.position for runner in state.runners)
    length = max(runner.position for runner in state.runners) - start + 2
    lines = []
    for runner in state.runners:
        at = min(runner.position - start, _TRACK - 1)
        track = "".join(("●" if runner.quarry else "▶") if step == at else "·" for step in range(min(length, _TRACK)))
        key = "pursuit.current" if runner is state.current else "pursuit.waiting"
        lines.append(words(key, track=" ".join(track), name=_short(names[runner.name]), position=runner.position))
    step = (pursuit.id, state.round, state.turn, state.current.position)
    return Card(
        words("pursuit.title", round=state.round, name=_short(names[state.current.name])),
        sections(lines),
        buttons=(
            button(words("button.move"), "run", *step, style="primary"),
            button(words("button.pass"), "halt", *step),
        ),
        data={
            "round": state.round,
            "turn": names[state.current.name],
            "positions": {names[runner.name]: runner.position for runner in state.runners},
        },
    )


def under(news: Card, tracker: Card) -> Card:
    """Put what has just happened above a tracker."""
    return Card(
        tracker.title,
        news.sections + tracker.sections,
        footer=news.footer,
        buttons=tracker.buttons + news.buttons,
        data=tracker.data,
        dice=news.dice,
    )


def _short(name: str) -> str:
    return name if len(name) <= _NAME else name[: _NAME - 1] + "…"
