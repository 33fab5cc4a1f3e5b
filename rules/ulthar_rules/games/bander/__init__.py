"""Bander's house rules for the older editions: six grades, read high or low, and improvement by the month."""

from functools import partial

from ulthar_rules.games.bander import attacks, checks, creation, figures, improvement, marks, moves
from ulthar_rules.games.bander.checks import SYSTEM
from ulthar_rules.games.bander.ledger import Ledger
from ulthar_rules.games.percentile import careers, characteristics, draws, insanity, sanity, wounds
from ulthar_rules.games.percentile.checks import check_actions
from ulthar_rules.games.percentile.figures import POOLS
from ulthar_rules.requests import Adopt, Create, Derive, Draw, Generate, Improve, Oppose, Push, SpendLuck, Use
from ulthar_rules.ruleset import Ruleset, action, actions

BANDER = Ruleset(
    name="bander",
    title="Bander's house rules",
    author="Bander",
    grades=checks.GRADES,
    stats=(*characteristics.STATS, *figures.MODIFIERS.values()),
    pools=POOLS,
    signed=(*characteristics.SIGNED, *figures.MODIFIERS.values()),
    conditions=(*wounds.CONDITIONS, *sanity.CONDITIONS),
    settings=(checks.DIRECTION, marks.CHECKS, improvement.IMPROVEMENT_DAYS),
    presets={"bander-low": {checks.DIRECTION.name: "low"}},
    synonyms={**characteristics.SYNONYMS, **figures.MODIFIERS},
    values=figures.values,
    rollable=figures.rollable,
    order=figures.order,
    ledger_keys=tuple(Ledger),
    actions=actions(
        creation.FIGURES.edit_actions(),
        {kind: handler for kind, handler in check_actions(SYSTEM).items() if not issubclass(kind, Push | SpendLuck)},
        wounds.wound_actions(SYSTEM, sanity.new_day),
        insanity.sanity_actions(SYSTEM),
        attacks.ACTIONS,
        action(Oppose, checks.oppose),
        action(Improve, improvement.improve),
        action(improvement.Waive, improvement.waive),
        action(marks.Grant, marks.grant),
        action(Use, moves.use),
        action(Create, creation.create),
        action(Generate, partial(careers.generate, creation.create)),
        action(Derive, creation.derive),
        action(Adopt, creation.adopt),
        action(Draw, draws.draw),
    ),
    suggestions={
        "move": moves.suggest,
        "method": lambda _: improvement.METHODS,
        "occupation": lambda _: careers.occupation_names(),
        "weapon": attacks.ARMOURY.names,
        "heal": lambda _: tuple(wounds.TREATMENTS),
        "table": lambda _: draws.RANDOM_TABLES,
    },
)
