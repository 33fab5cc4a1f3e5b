"""What players type, as requests."""

from ulthar_rules.reading.checks import read_check, read_edge
from ulthar_rules.reading.rolls import Reading, read_roll
from ulthar_rules.reading.values import read_values

__all__ = ["Reading", "read_check", "read_edge", "read_roll", "read_values"]
