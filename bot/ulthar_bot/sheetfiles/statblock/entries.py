"""What scanning a stat block yields."""

import re
from dataclasses import dataclass, field

from ulthar_bot.sheetfiles import labels


@dataclass
class Entry:
    """A label and its value, with the text before it that belongs to no entry."""

    lead: str
    label: str
    value: str
    text: str  # the label and value as they were written
    more: list[str] = field(default_factory=list)  # further values in the same row
    qualities: dict[str, str] = field(default_factory=dict)  # what follows damage: range, impale

    @property
    def is_stat(self) -> bool:
        return labels.is_stat(self.label)

    def is_attack(self, following: "Entry | None") -> bool:
        """Whether this is the chance of an attack, and the next entry its damage."""
        if following is None or labels.detail(following.label) != "damage" or re.search(r"\w", following.lead):
            return False
        return not self.is_stat and not labels.detail(self.label)
