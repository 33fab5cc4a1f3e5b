"""The actor and the target.

An offer to the target is taken with the attacker still the actor, so its request says which of the two it is about.
"""

from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.states import Recipient


def target(play: Play) -> Play:
    """Return the target's side, or refuse an action that has none."""
    if play.target is None:
        raise Refusal("carcosa.use.no_target")
    return play.target


def subject(play: Play, *, on_target: bool) -> Play:
    """Return the side that a request is about."""
    return target(play) if on_target else play


def recipient(*, on_target: bool) -> Recipient:
    """Return whose choice it is to take an offer about that side."""
    return Recipient.TARGET if on_target else Recipient.ACTOR
