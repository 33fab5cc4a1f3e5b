"""What the game keeps in a sheet's ledger."""

from ulthar_rules.states import State


class Ledger(State):
    """The ledger's keys. One that ends in a colon is followed by a name."""

    BACKGROUNDS = "Backgrounds"  # how many the investigator's age allows
    ATTRIBUTE = "attribute:"  # the attribute that a skill draws on
