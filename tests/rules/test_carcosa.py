"""What holds of A Carcosan Hack whatever the dice, and who acts first. Its other rules are in `cases/carcosa`."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import english
from ulthar_rules import RULESETS, RandomDice, Refusal, Sheet
from ulthar_rules import requests as ask
from ulthar_rules.fighter import Fighter
from ulthar_rules.odds import check_odds
from ulthar_rules.outcome import Event

CARCOSA = RULESETS["carcosa"]
WORDS = english("carcosa")
CLASSES = ["Warrior", "Jack", "Ritualist", "Mutie", "Psion"]
REQUESTS = [
    *(ask.Attack(), ask.Damage("1d8"), ask.Heal("1"), ask.Rest(), ask.Improve(), ask.Remove("Waterskin")),
    *(ask.Fight(phase) for phase in ("enter", "round", "leave")),
    *(ask.Check((text,)) for text in ("cowboy int", "saves", "str", "?")),
    *(ask.Adjust(name, amount) for name in ("HD", "Level", "STR", "Armor", "Uses") for amount in ("+2", "-2")),
    *(ask.Use(text) for text in ("xp 1000", "deed d8", "turn hit 3", "carry rope", "learn Chant", "hue jale", "")),
]

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def create(dice, role):
    return CARCOSA.act(ask.Create(occupation=role), Sheet("carcosa", "Ixa"), dice).sheet


def fighter(name, hit_dice, *, npc=False, **fields):
    return Fighter(name, Sheet("carcosa", name, npc, {"HD": hit_dice}, **fields))


def turns(*fighters):
    return [fighters[position].name for position in CARCOSA.order(fighters)]


@seeded
@given(st.integers(), st.sampled_from(["", *CLASSES]))
def test_a_new_character_is_whole(seed, chosen):
    sheet = create(RandomDice(seed), chosen)
    role, stats, traits = sheet.notes["Class"], sheet.stats, sheet.traits
    assert role in ([chosen] if chosen else CLASSES)
    assert stats["HD"] == stats["Max HD"] == (2 if role == "Warrior" else 1)
    assert stats["Slots"] == stats["Armor"] + sum(len(traits.get(each, ())) for each in ("Kit", "Weapons", "Rituals"))
    assert stats["Armor"] == traits.get("Mutations", ()).count("A point of armour")
    assert len(traits.get("Mutations", ())) in ((1, 2, 3) if role == "Mutie" else (0,))
    powers = len(traits.get("Powers", ())) + len(traits.get("Powers once a day", ()))
    assert stats["Uses"] == stats["Max Uses"] == (1 if role == "Psion" else powers)
    assert not sheet.conditions


@seeded
@given(st.integers(), st.sampled_from(CLASSES), st.sampled_from(["", *CLASSES]), st.data())
def test_any_evening_is_worded_and_keeps_the_pools_in_bounds(seed, role, foe, data):
    dice, offers = RandomDice(seed), ()
    sheet = create(dice, role)
    target = create(dice, foe) if foe else Sheet("carcosa", "Spawn", npc=True, stats={"HD": 3, "Max HD": 3})
    for _ in range(25):
        moves = [ask.Use(move) for move in CARCOSA.suggestions["move"](sheet)]
        request = data.draw(st.sampled_from([*(offer.request for offer in offers * 10), *REQUESTS, *moves]))
        try:
            outcome = CARCOSA.act(request, sheet, dice, target=target)
        except Refusal as refusal:
            offers, facts = refusal.offers, [Event(refusal.key, refusal.values)]
        else:
            sheet, target, offers = outcome.sheet, outcome.target.sheet, outcome.offers
            facts = [*outcome.facts, *outcome.target.facts]
        assert facts or isinstance(request, ask.Fight)
        for event in [*(fact for fact in facts if isinstance(fact, Event)), *(offer.label for offer in offers)]:
            assert WORDS.template(event.key), event.key
            assert WORDS(event.key, **event.values)
        assert all(0 <= sheet.stats[pool] <= sheet.stats[f"Max {pool}"] for pool in ("HD", "Uses"))
        if "fight:dice" in sheet.ledger:
            assert len(sheet.ledger["fight:dice"].split()) == sheet.stats["HD"]


def test_the_odds_of_the_ladder():
    sheet = Sheet("carcosa", "Ixa", stats={"Level": 3, "INT": 5}, skills={"Cowboy": 2})
    reaching_15 = [Fraction(6, 20), Fraction(10, 24), Fraction(16, 30), Fraction(26, 40), Fraction(46, 60)]
    assert check_odds(CARCOSA, ask.Check(("cowboy int",)), sheet).success == sum(reaching_15) / 5


def test_the_smaller_side_acts_first():
    assert turns(fighter("Ixa", 5), fighter("Gorm", 4), fighter("Spawn", 1, npc=True)) == ["Spawn", "Ixa", "Gorm"]
    assert turns(Fighter("Cultist"), Fighter("Priest", score=9), fighter("Ixa", 1)) == ["Ixa", "Priest", "Cultist"]


@pytest.mark.parametrize(("hit_dice", "first"), [(2, "Spawn"), (3, "Ixa"), (4, "Ixa")])
def test_one_against_one_goes_by_hit_dice_and_a_tie_to_the_party(hit_dice, first):
    assert turns(fighter("Spawn", 3, npc=True), fighter("Ixa", hit_dice))[0] == first


def test_the_dead_do_not_swell_a_side():
    fallen = fighter("Gorm", 0, conditions=("dead",))
    assert turns(fighter("Spawn", 1, npc=True), fighter("Ixa", 2), fallen)[0] == "Ixa"


def test_a_warrior_strikes_first_for_one_fight():
    dice, others = RandomDice(1), (fighter("Spawn", 9, npc=True), fighter("Gorm", 3))
    paid = CARCOSA.act([ask.Use("strike first"), ask.Fight("enter")], create(dice, "Warrior"), dice).sheet
    assert turns(*others, Fighter("Ixa", paid)) == ["Ixa", "Spawn", "Gorm"]
    later = CARCOSA.act([ask.Fight("leave"), ask.Fight("enter")], paid, dice).sheet
    assert turns(*others, Fighter("Ixa", later)) == ["Spawn", "Gorm", "Ixa"]


def test_striking_first_reorders_the_fight():
    dice = RandomDice(1)
    entered = CARCOSA.act(ask.Fight("enter"), create(dice, "Warrior"), dice)
    assert not entered.reorders
    assert CARCOSA.act(ask.Use("strike first"), entered.sheet, dice).reorders


def test_the_table_starts_with_a_line_and_a_veil():
    assert [WORDS(key) for key in (*CARCOSA.lines, *CARCOSA.veils)] == [
        "Player characters never commit sexual violence.",
        "A villain's sexual violence stays off stage.",
    ]
