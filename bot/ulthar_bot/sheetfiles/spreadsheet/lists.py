"""Labels down the side, each with its values after it, and one creature after another.

    Name,   Ida
    Skill,  Base, Total
    Listen, 20,   53

A heading holds for the rows below it, until the next.
"""

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import Draft, check_creature_count
from ulthar_bot.sheetfiles.labels import Column, Detail
from ulthar_bot.sheetfiles.spreadsheet import grid, runs, totals, weapon_rows
from ulthar_bot.sheetfiles.spreadsheet.grid import Row
from ulthar_bot.sheetfiles.spreadsheet.runs import Run
from ulthar_bot.sheetfiles.spreadsheet.totals import Value

SOURCE = "table"
"""What stored entries call a spreadsheet."""


class ListReader:
    """Reads rows in order, each under the last heading that it has passed."""

    def __init__(self) -> None:
        self.drafts = [Draft(SOURCE)]
        self._kinds: list[Column | None] = []
        self._weapon_columns: weapon_rows.Columns | None = None

    @property
    def draft(self) -> Draft:
        """The creature that is being read."""
        return self.drafts[-1]

    def begin_creature(self) -> None:
        self.drafts.append(Draft(SOURCE))
        check_creature_count(len(self.drafts))

    def read(self, row: Row) -> None:
        row = self._take_weapon(row)
        if is_heading(row):
            self._kinds = list(map(labels.column, row))
            return
        found, remarks = runs.split(row, self._kinds)
        self.draft.skip(*remarks)
        for run in found:
            self._read_run(run)

    def _take_weapon(self, row: Row) -> Row:
        """Read the part of a row that is in a list of weapons, and return what is to the left of it."""
        columns = weapon_rows.heading_columns(row)
        if columns:
            self._weapon_columns = columns
            self.draft.skip(*weapon_rows.unknown_headings(row, columns))
            return weapon_rows.to_the_left(row, columns)
        if self._weapon_columns is None:
            return row
        arms = weapon_rows.read(row, self._weapon_columns)
        if arms is None:
            self._weapon_columns = None
            return row
        self.draft.arms.append(arms)
        return weapon_rows.to_the_left(row, self._weapon_columns)

    def _read_run(self, run: Run) -> None:
        if run.values:
            if self._begins_creature(run.label):
                self.begin_creature()
            _put_values(self.draft, run.label, run.values)
        elif not labels.is_known(run.label) and not labels.column(run.label):
            self.draft.skip(run.label)

    def _begins_creature(self, label: str) -> bool:
        """Whether a label gives a whole creature a second name, or a characteristic that it has."""
        is_second_name = labels.detail(label) is Detail.NAME and bool(self.draft.name)
        is_repeat = is_second_name or self.draft.has_characteristic(label)
        return is_repeat and self.draft.is_creature


def read(rows: list[Row]) -> list[Draft]:
    reader = ListReader()
    for row in rows:
        reader.read(row)
    return reader.drafts


def is_heading(row: Row) -> bool:
    """Whether a row says what the columns of a list hold: `Skill, Base, Total`."""
    kinds = list(filter(None, map(labels.column, row)))
    if kinds == [Column.LABEL, Column.MAX] and Detail.NAME in map(labels.detail, row):
        return False  # somebody called Max
    if len(kinds) < 2 or grid.has_number(row):
        return False
    return any(kind in kinds for kind in (Column.TOTAL, Column.VALUE, Column.LABEL))


def put(draft: Draft, label: str, value: str) -> None:
    """Take a label and its value, except that a second name, or a number for one, is listed as unread."""
    if labels.detail(label) is Detail.NAME and (draft.name or cells.is_number(value)):
        draft.skip(value)
    else:
        draft.put(label, value)


def _put_values(draft: Draft, label: str, values: list[Value]) -> None:
    """Take a label's maximum, if it is a pool's, and then its figure."""
    name = labels.figure(label)
    if name in labels.POOLS:
        draft.put(f"Max {name}", totals.under(values, Column.MAX) or "")
        values = [value for value in values if value.kind is not Column.MAX]
    if values:
        _put_total(draft, label, values)


def _put_total(draft: Draft, label: str, values: list[Value]) -> None:
    total = totals.find(values)
    if total is None and _takes_first_value(label):
        total = values[0].text
    if total is None:
        texts = " ".join(value.text for value in values)
        draft.skip(f"{label} {texts}")
        return
    put(draft, label, total)
    for value in values:
        if not totals.is_accounted_for(value, total):
            draft.skip(f"{label} {value.text}")


def _takes_first_value(label: str) -> bool:
    """Whether the first of several values will do. For a skill it would not: that is often its base."""
    return labels.figure(label) in labels.STATS or labels.detail(label) is not None
