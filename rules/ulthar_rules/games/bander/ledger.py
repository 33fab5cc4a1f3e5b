"""What the game keeps in a sheet's ledger, beside what wounds and Sanity do."""

from ulthar_rules.states import State


class Ledger(State):
    """The ledger's keys. One that ends in a colon is followed by a name."""

    LAST_TRIED = "tried:"  # the day that a skill's mark was last used, as an ordinal
