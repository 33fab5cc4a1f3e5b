"""Choosing a game, and setting its house rules."""

from collections.abc import Mapping
from dataclasses import replace

from ulthar_bot.app.acting import announce
from ulthar_bot.app.command import command
from ulthar_bot.app.context import OPEN_KEEPER, Context, ScopeName
from ulthar_bot.i18n import code, join
from ulthar_bot.records import Undo
from ulthar_bot.replies.cards import Card, sections
from ulthar_bot.replies.entries import setting_text
from ulthar_rules import RULESETS, Refusal, Ruleset, names
from ulthar_rules.outcome import Event
from ulthar_rules.settings import Setting, SettingValue


def settings_of(ctx: Context) -> dict[str, Setting[SettingValue]]:
    return {setting.name: setting for setting in (*ctx.game.settings, OPEN_KEEPER)}


def choices() -> dict[str, Ruleset]:
    """Return what `/rules use` takes, with the game of each: the games, and then their presets."""
    return {**RULESETS, **{preset: game for game in RULESETS.values() for preset in game.presets}}


@command("rules show", writes=False)
def show(ctx: Context) -> Card:
    words, game, lines, values = ctx.words, ctx.game, [], {}
    for name, setting in settings_of(ctx).items():
        values[name], scope = ctx.house_rule(setting)
        origin = (
            words("rules.set_at", scope=scope, default=setting_text(setting.default))
            if scope
            else words("rules.default")
        )
        value = words("rules.value", name=name, value=setting_text(values[name]))
        lines.append(join(" · ", [value, origin, words("rules.ours") if setting.ours else ""]))
        lines.append(words("rules.help", help=words.event(setting.help)))
    chosen_at = next((scope for scope, key in ctx.caller.places.items() if ctx.work.place(key).ruleset), None)
    origin = words("rules.chosen_at", scope=chosen_at) if chosen_at else words("rules.default")
    heading = [join(" · ", [code(game.name), words("rules.author", author=game.author) if game.author else "", origin])]
    return Card(game.title, sections(heading, lines), private=True, data={"ruleset": game.name, "settings": values})


@command("rules use")
def use(ctx: Context, name: str, scope: ScopeName = "channel") -> Card:
    key, known = _place_to_change(ctx, scope), choices()
    fits = names.best(_unlabelled(name), known, {game.title: game.name for game in RULESETS.values()})
    if len(fits) != 1 or (fits[0] not in RULESETS and not names.exact(_unlabelled(name), fits)):
        raise Refusal("rules.unknown_game", text=name, names=tuple(known))  # presets are too alike to guess between
    chosen = fits[0]
    game, place = known[chosen], ctx.work.place(key)
    settings = _with_preset(ctx, scope, game, game.presets[chosen]) if chosen in game.presets else place.settings
    said = [Event("rules.plays", {"scope": scope, "game": game.title})]
    if scope == "thread" and ctx.table != key:  # what its players agreed to keep out of the game goes with them
        place = replace(place, lines=place.lines or ctx.place.lines, veils=place.veils or ctx.place.veils)
        said.append(Event("rules.own_table"))
    ctx.work.save_place(key, replace(place, ruleset=game.name, settings=settings))
    ctx.table, ctx.game = ctx.find_table(), game
    listed = tuple(f"{rule} {setting_text(value)}" for rule, value in game.presets.get(chosen, ctx.settings).items())
    if chosen in game.presets:
        said.append(Event("rules.preset" if listed else "rules.preset_plain", {"name": chosen, "settings": listed}))
    elif listed:
        said.append(Event("rules.still_set", {"settings": listed}))
    elif ctx.words.template(remark := f"{game.name}.rules.chosen"):  # it speaks of the game as printed
        said.append(Event(remark))
    if ctx.ruleset_at(ctx.caller.places.values()) != game.name:
        said.append(Event("rules.overridden"))
    return announce(ctx, *said, undo=Undo.ADMIN, ruleset=game.name)


def _others(settings: Mapping[str, SettingValue], game: Ruleset) -> dict[str, SettingValue]:
    return {key: value for key, value in settings.items() if not key.startswith(f"{game.name}.")}


def _with_preset(
    ctx: Context, scope: ScopeName, game: Ruleset, preset: Mapping[str, SettingValue]
) -> dict[str, SettingValue]:
    """Return a place's settings with all of one game's replaced, so that nothing from a wider scope shows through."""
    keys = list(ctx.caller.places.values())
    own, *wider = (ctx.work.place(key).settings for key in keys[keys.index(ctx.caller.places[scope]) :])
    settings = _others(own, game)
    for setting in game.settings:
        key = f"{game.name}.{setting.name}"
        if setting.name in preset or any(key in each for each in wider):
            settings[key] = preset.get(setting.name, setting.default)
    return settings


@command("rules set")
def set_(ctx: Context, setting: str, value: str, scope: ScopeName = "channel") -> Card:
    key, rule = _place_to_change(ctx, scope), _setting(ctx, setting)
    place, parsed = ctx.work.place(key), rule.parse(value)
    ctx.work.save_place(key, replace(place, settings={**place.settings, ctx.setting_key(rule): parsed}))
    said = [Event("rules.changed", {"name": rule.name, "value": setting_text(parsed), "scope": scope})]
    if ctx.house_rule(rule)[1] != scope:
        said.append(Event("rules.overridden"))
    return announce(ctx, *said, undo=Undo.ADMIN)


@command("rules reset")
def reset(ctx: Context, setting: str = "", scope: ScopeName = "channel") -> Card:
    """Drop one house rule, or the choice of `ruleset`, or with nothing named all the house rules of this game."""
    key = _place_to_change(ctx, scope)
    place = ctx.work.place(key)
    if not setting:
        ctx.work.save_place(key, replace(place, settings=_others(place.settings, ctx.game)))
        return announce(ctx, Event("rules.reset_all", {"scope": scope, "game": ctx.game.title}), undo=Undo.ADMIN)
    if names.fold(setting) == "ruleset":
        ctx.work.save_place(key, replace(place, ruleset=None))
        ctx.table = ctx.find_table()
        name, now = "ruleset", ctx.ruleset_at(ctx.caller.places.values())
        ctx.game = RULESETS[now]
    else:
        rule = _setting(ctx, setting)
        kept = {name: value for name, value in place.settings.items() if name != ctx.setting_key(rule)}
        ctx.work.save_place(key, replace(place, settings=kept))
        name, now = rule.name, setting_text(ctx.house_rule(rule)[0])
    return announce(ctx, Event("rules.reset", {"name": name, "scope": scope, "value": now}), undo=Undo.ADMIN)


def _place_to_change(ctx: Context, scope: ScopeName) -> int:
    if not ctx.caller.manages(scope):
        raise Refusal("rules.needs_channel" if scope in ("thread", "channel") else "rules.needs_server")
    if scope not in ctx.caller.places:
        raise Refusal("rules.no_scope", scope=scope)
    return ctx.caller.places[scope]


def _unlabelled(typed: str) -> str:
    """Drop the help after a suggested name, which Discord sends along if the text is touched after it is picked."""
    return typed.partition(":")[0]


def _setting(ctx: Context, typed: str) -> Setting[SettingValue]:
    known = settings_of(ctx)
    name = names.exact(_unlabelled(typed), known)
    if name is None:
        raise Refusal("rules.unknown_setting", text=typed, game=ctx.game.title, names=tuple(known))
    return known[name]
