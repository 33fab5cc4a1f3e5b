"""Drawing from the shared tables, and looking things up in them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ulthar_rules import data, names
from ulthar_rules.dice import pick
from ulthar_rules.games.common import drawing
from ulthar_rules.games.percentile import tables
from ulthar_rules.games.percentile.tables import Entry
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Draw, RollDice
from ulthar_rules.sheet import Weapon


@dataclass(frozen=True)
class Terms:
    """How a game reads the 7th edition's weapons and occupations."""

    weapon: Callable[[Weapon], Weapon] = lambda weapon: weapon
    skills: Callable[[tables.Occupation], tuple[str, ...]] = lambda job: job.skills


def draw(play: Play, request: Draw, terms: Terms = Terms()) -> None:
    draws = _draws(terms)
    table, query = drawing.read(play, request, draws)
    draws[table](play, query)


def _entries(play: Play, entries: Sequence[Entry], query: str) -> Entry:
    """Tell the entry rolled or those found, and return the first."""
    numbers = drawing.rows(play, [each.name for each in entries], query, [each.text for each in entries])
    for number in numbers:
        play.tell("table.entry", number=number, name=entries[number - 1].name, text=entries[number - 1].text)
    return entries[numbers[0] - 1]


def _bout(play: Play, query: str, *, summary: bool) -> None:
    """Roll only the tables' own dice. Not every game's bouts have a length, so that is offered."""
    bout = _entries(play, tables.bouts(summary), query)
    if not query and tables.obsessions(bout):
        _entries(play, tables.obsessions(bout), "")
    play.offer("table.hours" if summary else "table.rounds", RollDice("1d10"))


def _name(play: Play, query: str) -> None:
    name, gender = tables.full_name(play.dice, query)
    play.tell("table.name", name=name, gender=gender)


def _person(terms: Terms, play: Play, query: str) -> None:
    who = tables.person(play.dice, query)
    job = who.occupation
    play.tell("table.npc", name=who.name, gender=who.gender, job=job.name, credit=who.credit)
    play.tell("table.npc_skills", skills=terms.skills(job))
    play.tell("table.npc_contacts", contacts=who.contacts)


def _hook(play: Play, query: str) -> None:
    """Draw each part, from among those that hold the query where any do."""
    parts = data.load("hooks")
    fits = {part: [row for row in rows if names.fold(query) in names.fold(row)] for part, rows in parts.items()}
    if not any(fits.values()):
        raise Refusal("table.no_match", text=query)
    someone, threat, place = (pick(play.dice, fits[part] or parts[part]) for part in ("someone", "threat", "place"))
    play.tell("table.hook", someone=someone, threat=threat, place=place)


def _occupations(terms: Terms, play: Play, query: str) -> None:
    known = {each.name: each for each in tables.occupations()}
    if not query:
        play.tell("table.occupations", names=tuple(known))
        return
    for job in map(known.__getitem__, tables.search("occupations", query)):
        play.tell("table.occupation", name=job.name, skills=terms.skills(job), low=job.credit[0], high=job.credit[1])


def _weapons(terms: Terms, play: Play, query: str) -> None:
    known = {each.name: each for each in tables.weapons()}
    if not query:
        play.tell("table.weapons", names=tuple(known))
        return
    for name in tables.search("weapons", query):
        weapon = terms.weapon(known[name])
        if weapon.range and weapon.capacity and weapon.malfunction:
            play.tell(
                "table.firearm",
                name=name,
                skill=weapon.skill,
                damage=weapon.damage,
                range=weapon.range,
                capacity=weapon.capacity,
                malfunction=weapon.malfunction,
            )
        elif weapon.range:
            play.tell("table.thrown", name=name, skill=weapon.skill, damage=weapon.damage, range=weapon.range)
        else:
            play.tell("table.melee", name=name, skill=weapon.skill, damage=weapon.damage)


def _draws(terms: Terms) -> Mapping[str, Callable[[Play, str], object]]:
    return {
        "madness": partial(_bout, summary=False),
        "madness-summary": partial(_bout, summary=True),
        "phobia": lambda play, query: _entries(play, tables.phobias(), query),
        "mania": lambda play, query: _entries(play, tables.manias(), query),
        "name": _name,
        "npc": partial(_person, terms),
        "hook": _hook,
        "occupations": partial(_occupations, terms),
        "weapons": partial(_weapons, terms),
    }


TABLES = tuple(_draws(Terms()))
