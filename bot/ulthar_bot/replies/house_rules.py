"""House rules in words."""

from ulthar_bot.i18n import Words, plain
from ulthar_rules import RULESETS, Event
from ulthar_rules.settings import Settings, SettingValue


def footer(words: Words, ruleset: str, settings: Settings) -> str:
    """Name the game and the house rules that applied."""
    applied = [plain(words.event(phrase)) for phrase in phrases(settings)]
    return " · ".join([words.plain_noun(RULESETS[ruleset].title), *applied])


def phrases(settings: Settings) -> tuple[Event, ...]:
    """Return each setting with its value, as in `pulp on`."""
    return tuple(Event("rules.setting", {"name": name, "value": as_typed(value)}) for name, value in settings.items())


def as_typed(value: SettingValue) -> str:
    """Return a value as `/rules set` takes it. The catalogue's `setting_value` section words those that are words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
