"""Counting the rounds in a weapon."""

from dataclasses import replace

from ulthar_rules.outcome import Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Use
from ulthar_rules.sheet import Weapon

_RELOAD = Offer.of("coc7.offer.reload", Use("reload"))


def limit_to_loaded(play: Play, weapon: Weapon, wanted: int) -> int:
    """Return how many of the rounds wanted the weapon can fire. An empty one is refused."""
    loaded = _loaded(weapon)
    if loaded == 0:
        raise Refusal("coc7.attack.empty", offers=[_RELOAD], weapon=weapon.name)
    if loaded is None or wanted <= loaded:
        return wanted
    play.tell_secret("coc7.attack.runs_dry", rounds=loaded)
    return loaded


def spend(play: Play, weapon: Weapon, fired: int) -> None:
    """Take the rounds fired out of a weapon, if it is one on the sheet."""
    loaded = _loaded(weapon)
    if not fired or loaded is None:
        return
    if play.sheet_if_any is None or weapon not in play.sheet.weapons:
        return
    _load(play, weapon, loaded - fired)
    if loaded == fired:
        play.offers.append(_RELOAD)


def reload(play: Play) -> None:
    """Fill every weapon on the sheet."""
    low = [weapon for weapon in play.sheet.weapons if _needs_loading(weapon)]
    if not low:
        raise Refusal("coc7.attack.all_loaded", name=play.sheet.name)
    for weapon in low:
        _load(play, weapon, weapon.capacity or 0)


def _loaded(weapon: Weapon) -> int | None:
    """A weapon whose rounds have never been counted is full. One with no capacity either needs none."""
    return weapon.capacity if weapon.loaded is None else weapon.loaded


def _needs_loading(weapon: Weapon) -> bool:
    return bool(weapon.capacity) and _loaded(weapon) != weapon.capacity


def _load(play: Play, weapon: Weapon, rounds: int) -> None:
    counted = replace(weapon, loaded=rounds)
    weapons = tuple(counted if carried == weapon else carried for carried in play.sheet.weapons)
    play.sheet = replace(play.sheet, weapons=weapons)
    play.tell_secret("coc7.attack.loaded", weapon=weapon.name, rounds=rounds)
