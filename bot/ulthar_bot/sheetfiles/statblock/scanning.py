"""Finding the labelled values in running text.

Lines may break anywhere, so the scanner goes from number to number and looks back a short way for each one's label.
A number with no label is part of the text, as in `.32 revolver`.
"""

import re

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.statblock import patterns
from ulthar_bot.sheetfiles.statblock.entries import Entry

_REACH = 120
_PATIENCE = 3_000  # numbers with no label, after which the rest is left unread
_LONGEST_LABEL = 5  # words
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLAUSE = re.compile(r"[,;、。|•]|\n\s*\n")
_BREAK = re.compile(r"\n|(?<=[^\W\d]{2})\.\s|:\s")
_WORD = re.compile(r"[^\s:【】『』]+")
_NEXT_LABEL = re.compile(r"[\s,;|]{0,9}([^\W\d]+(?: [^\W\d]+)?)[\s:=]{0,9}[-—+0-9]")
_NEXT_BARE = re.compile(r" ?([^\W\d][^\d\n%,]{0,40})[0-9]{1,3}(?![0-9]| ?%)")
_TAIL = re.compile(r"[ ,]*(?:(?:[a-zà-ÿ+(][^\n]*\n(?![a-zà-ÿ(]))|(?:\+ ?|plus |damage )[a-z]+ (?=[A-Z.0-9]))")
_AFTER_DAMAGE = re.compile(r"[^\n]*\n(?![a-zà-ÿ(])")
_STOP = re.compile(r"(?<![^\W\d])[a-z]{4,30}\.\s(?=[A-Z])")
_ENDS_LIST = re.compile(r"[\w.。]|\n\s*\n")
_CLOSING = re.compile(r"\)?\.\s")
_ENDS_ITEM = re.compile(r" ?(?:[,;、。.\n]|\Z)")
_AVERAGE = re.compile(r"^(?:average|avg?\.?) ", re.IGNORECASE)
_ALSO_WORDS = frozenset({"s", "st", "in", "er", "ma", "for", "des", "mo"})
_OWN_LINE = ("name", "age", "occupation", "conditions", "rules")


def scan(text: str) -> tuple[list[Entry], str]:
    """Return the entries, and the text after the last."""
    scanner = _Scanner(text)
    for visits, match in enumerate(match for match in patterns.START.finditer(text) if match.start() >= scanner.done):
        if visits - len(scanner.entries) > _PATIENCE:
            break
        scanner.visit(match.start())
    return scanner.entries, text[scanner.done :]


def _squeeze(text: str) -> str:
    """Return a label without what surrounds it: bullets, a colon, the bracket that closed the last value."""
    return _AVERAGE.sub("", " ".join(text.split()).lstrip(" ):*-").removeprefix(". ").rstrip(" :=*"))


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._section = ""  # the last heading, or the group whose bracket is open
        self.done = 0
        self.entries: list[Entry] = []

    def visit(self, at: int) -> None:
        """Make an entry of the value that begins here, if it has a label."""
        figure = patterns.FIGURE.match(self._text, at)
        line = self._text.rfind("\n", max(0, at - 2 * _REACH), at) + 1
        # In our own stat block a weapon has a line to itself, and its name may hold anything.
        if line and line >= self.done and (own := patterns.OWN_ATTACK.match(self._text, line)):
            if figure and at == own.end():
                self._section = "combat"
                self._add((self.done, line), own[1], figure["value"], figure.end())
            return
        start, lead_end, section = self._clause(at)
        is_chance = bool(figure and (figure["percent"] or figure["fractions"]))
        begins, label = self._label(start, at, figure.end() if figure else at, is_chance=is_chance)
        lead = (self.done, lead_end if begins == start else begins)
        detail = labels.detail(label)
        among_stats = figure and labels.is_stat(label) and self._stat_follows(figure.end())
        if detail in _OWN_LINE or (not among_stats and self._is_on_own_line(at)):
            return
        if detail in ("bonus", "damage", "loss") or (not label and self._follows_attack(at)):
            # The Sanity that a book costs is not the Sanity that its owner costs.
            is_aside = section == "prose" and begins > line and ":" not in self._text[begins:at]
            if not (is_aside and detail == "loss"):
                self._add_dice(lead, label or "damage", at)
        elif figure and label and self._is_figure(label, figure, section, lead):
            is_over = section == "Language" == self._section and self._ends_languages(label, figure, lead)
            self._section = "" if is_over or labels.is_characteristic(label) else section
            self._add_figure(lead, label, figure)

    def _clause(self, at: int) -> tuple[int, int, str]:
        """Return where the label may begin, where the text before it and its heading ends, and the section."""
        floor = max(self.done, at - _REACH)
        window = _BRACKETED.sub(lambda match: "_" * len(match[0]), self._text[floor:at].rstrip())
        start = floor + max((match.end() for match in _CLAUSE.finditer(window)), default=0)
        lead_end = start
        section = "skills" if self._section.endswith("(") and ")" in window else self._section
        words = list(_WORD.finditer(window))
        for word in words:
            kind = labels.heading(word[0])
            if kind is None:
                continue
            # "Combat rapproché" and "Langue (Latin)" are skills, and so is a heading with nothing after it.
            is_label = word is words[-1] or labels.is_known(self._text[floor + word.start() : at].strip(" :\n"))
            if not is_label or (kind == "Language" and window[word.end() :].startswith(":")):
                section = kind
                if kind != "prose" and floor + word.end() >= start:
                    lead_end, start = floor + word.start(), floor + word.end()
        return start, lead_end, section

    def _label(self, start: int, at: int, end: int, *, is_chance: bool) -> tuple[int, str]:
        """Return the label before a value and where it begins: the longest that is known, or else the last words."""
        clause = self._text[start:at].rstrip()
        plain = _BRACKETED.sub(lambda match: "_" * len(match[0]), clause)
        cuts = [0, *(match.end() for match in _BREAK.finditer(plain))]
        for cut in cuts:
            if labels.is_known(label := _squeeze(clause[cut:])):
                return start + cut, label
        words = list(_WORD.finditer(plain))
        earliest = self._tail(start, plain)
        cuts = [earliest, *(cut for cut in cuts if cut > earliest)]
        short = next(
            (cut for cut in cuts if len(plain[cut:].split()) < _LONGEST_LABEL and ":" not in plain[cut:-1]), None
        )
        if not is_chance or short is None:
            for word in words[-_LONGEST_LABEL:]:
                label = _squeeze(clause[word.start() :])
                is_marked = clause.endswith(":") or label in (*labels.STATS, "SAN", "DB") or self._stat_follows(end)
                if labels.is_known(label) and (
                    is_chance or (is_marked and (labels.is_stat(label) or labels.detail(label)))
                ):
                    return start + word.start(), label
        cut = cuts[-1] if short is None else short
        return start + cut, _squeeze(clause[cut:])

    def _tail(self, start: int, clause: str) -> int:
        """Return how much of a clause ends something else: a sentence, or the last entry's line, as `+ poison` does."""
        ends = [stop.end() for stop in _STOP.finditer(clause)]
        if self.entries and start - self.done < 2:
            is_damage = "damage" in map(labels.detail, [self.entries[-1].label, *clause.split()[:1]])
            is_listed = start > self.done and not is_damage
            tails = (None if is_listed else _TAIL.match(clause), _AFTER_DAMAGE.match(clause) if is_damage else None)
            ends += [tail.end() for tail in tails if tail]
        return max(ends, default=0)

    def _ends_languages(self, label: str, figure: re.Match[str], lead: tuple[int, int]) -> bool:
        """Whether the list under `Languages` is over: it has stopped, or this is a figure of another kind."""
        gap = self._text[lead[0] : lead[1]] + re.split(r"[^\s.]|\.\S", self._text[lead[1] : figure.start()])[0]
        last_line = self._text[max(0, lead[0] - _REACH) : lead[0]].rpartition("\n")[2]
        is_new_line = gap.startswith("\n") and re.search("[,;、:]", last_line)
        is_attack = patterns.DAMAGE.match(self._text, figure.end())
        return bool(_ENDS_LIST.search(gap) or is_new_line or is_attack or labels.detail(label))

    def _is_figure(self, label: str, figure: re.Match[str], section: str, lead: tuple[int, int]) -> bool:
        last = self.entries[-1] if self.entries else None
        if label.casefold() in _ALSO_WORDS:
            return self._stat_follows(figure.end()) or bool(last and last.is_stat and lead[1] - lead[0] < 3)
        if labels.is_stat(label) or labels.detail(label):
            return not (figure["percent"] and labels.detail(label) == "armour")
        if section == "prose" or len(label.split()) > 2 * _LONGEST_LABEL:
            return False
        if figure["percent"] or figure["fractions"]:
            return True
        if last is None or re.match(r"\s?[0-9]+\s?%", self._text[figure.end() : figure.end() + 8]):
            return False
        return bool(labels.figure(label)) or self._is_listed(label, figure, section, lead)

    def _is_listed(self, label: str, figure: re.Match[str], section: str, lead: tuple[int, int]) -> bool:
        """Tell an unknown skill that has lost its `%` from the name of the next creature, such as `Cultist 2`."""
        between = self._text[lead[0] : min(lead[1], lead[0] + _REACH)]
        if not figure["value"].isdigit() or len(label.split()) >= _LONGEST_LABEL or re.search(r"\w|\n\s*\n", between):
            return False
        if "," in between:
            return bool(_ENDS_ITEM.match(self._text, figure.end()))
        if following := _NEXT_BARE.match(self._text, figure.end()):
            is_skill = labels.figure(following[1].strip(" :")) or section == "skills"
            if is_skill and not (labels.is_stat(following[1].strip(" :")) or labels.detail(following[1])):
                return True
        in_list = section not in ("", "combat") or not self.entries[-1].is_stat
        ends = figure["more"] or _ENDS_ITEM.match(self._text, figure.end())
        return bool(in_list and ends and len(figure["value"]) > 1 and not self._stat_follows(figure.end()))

    def _add_figure(self, lead: tuple[int, int], label: str, figure: re.Match[str]) -> None:
        value, end = figure["value"], figure.end()
        if figure["most"] and labels.figure(label) in labels.POOLS:
            value = f"{value}/{figure['most']}"
        elif figure["most"]:
            end = figure.end("value")
        group = self._section.rstrip("(")
        if group in labels.GROUPS and not labels.is_known(label) and any(map(str.isalpha, label)):
            label = f"{group} ({label})"
        elif label.count("(") > label.count(")") and (opened := labels.figure(label.partition("(")[0])):
            self._section = f"{opened}("
        self._add(lead, label, value, end, figure["more"].split() if end == figure.end() else [])

    def _add_dice(self, lead: tuple[int, int], label: str, at: int) -> None:
        if labels.detail(label) == "bonus" and (row := patterns.BONUSES.match(self._text, at)):
            self._add(lead, label, row[1], row.end(), row[2].split())
        elif dice := patterns.DICE.match(self._text, at):
            self._add(lead, label, dice[0], dice.end())
            self._add_qualities()

    def _add_qualities(self) -> None:
        entry = self.entries[-1]
        while labels.detail(entry.label) == "damage" and (match := patterns.QUALITY.match(self._text, self.done)):
            entry.qualities[" ".join((match["count"] or match["flag"] or "").lower().split())] = match["value"] or ""
            self.done = match.end()

    def _add(self, lead: tuple[int, int], label: str, value: str, end: int, more: list[str] | None = None) -> None:
        closing = _CLOSING.match(self._text, lead[1], end) if lead[0] == lead[1] else None
        begins = closing.end() if closing else lead[1]
        before, text = self._text[lead[0] : begins], self._text[begins:end]
        self.entries.append(Entry(before, label, " ".join(value.split()), text, more or []))
        self.done = end

    def _stat_follows(self, end: int) -> bool:
        match = _NEXT_LABEL.match(self._text, end, end + _REACH)
        return bool(match and labels.is_stat(match[1]))

    def _follows_attack(self, at: int) -> bool:
        is_dice = re.match(patterns.DIE, self._text[at : at + 8], re.IGNORECASE)
        return bool(is_dice and at - self.done < 4 and self.entries and not self.entries[-1].is_stat)

    def _is_on_own_line(self, at: int) -> bool:
        """Whether the number is in a line such as `Name: Agent Law 13`, and that line is not the whole block."""
        before = self._text[max(0, at - _REACH) : at].rpartition("\n")[2]
        line = before + self._text[at : at + _REACH].partition("\n")[0]
        label, colon, rest = line.partition(":")
        return bool(colon) and labels.detail(label) in ("name", "occupation") and len(re.findall("[0-9]+", rest)) < 2
