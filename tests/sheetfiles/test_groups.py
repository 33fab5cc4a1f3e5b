"""Grids inside a stat block: a group's members, or one creature's workings."""

import pytest

from tests.sheetfiles.examples import only
from ulthar_bot.sheetfiles import read

SHARED = "\nCosh 40%, damage 1D6+DB\nSkills: Listen 30%."


@pytest.mark.parametrize(
    ("grid", "names"),
    [
        ("#1 #2 #3\nSTR 70 30 90\nCON 55 — 60\nDEX 40 45 50\nDB +1D4 -1 +1D6", ["Thug 1", "Thug 2", "Thug 3"]),
        ("STR CON DEX DB\n#1 70 55 40 +1D4\n#2 30 — 45 -1\n#3 90 60 50 +1D6", ["Thug 1", "Thug 2", "Thug 3"]),
        ("STR CON DEX DB\nAl 70 55 40 +1D4\nBig Bo 30 - 45 -1\nCy 90 60 50 +1D6", ["Al", "Big Bo", "Cy"]),
    ],
)
def test_members_have_their_own_figures_and_share_the_rest(grid, names):
    sheets = [found.sheet for found in read(f"Thug\n{grid}{SHARED}")]
    assert [sheet.name for sheet in sheets] == names
    assert [(*sheet.stats.values(), sheet.notes["Damage bonus"]) for sheet in sheets] == [
        (70, 55, 40, "1d4"),
        (30, 45, "-1"),
        (90, 60, 50, "1d6"),
    ]
    assert [(sheet.skills, len(sheet.weapons)) for sheet in sheets] == [({"Listen": 30, "Cosh": 40}, 1)] * 3


def test_a_row_that_is_short_of_a_value_is_listed():
    found = read("STR 70 30 90\nCON 55 50 60\nDEX 40 45 50\nHP 12 13")
    assert (["HP" in member.sheet.stats for member in found], found[0].unread) == ([False] * 3, ("HP 12 13",))


def test_rows_of_workings_are_one_creature():
    found = only("Ida\nSTR CON DEX\n作成時 40 60 70\n成長等 5 0 1\n=合計= 45 60 71")
    assert (found.sheet.name, found.sheet.stats, found.unread) == ("Ida", {"STR": 45, "CON": 60, "DEX": 71}, ())


def test_workings_that_have_no_total_are_listed():
    found = only("Ida\nSTR CON DEX\nBase 40 60 70\nGrowth 5 0 1")
    assert (found.sheet.stats, found.unread) == ({"STR": 40, "CON": 60, "DEX": 70}, ("(Growth 5 0 1)",))


def test_a_markdown_grid_with_text_below():
    found = only(f"# Ida\n| STR | CON | DEX |\n|---|:-:|---|\n| 45 | 60 | 71 |\n\n**HP:** 9{SHARED}")
    assert (found.sheet.name, found.unread) == ("Ida", ())
    assert found.sheet.values == {"STR": 45, "CON": 60, "DEX": 71, "HP": 9, "Listen": 30, "Cosh": 40}


def test_a_row_of_chances_is_one_for_each_member():
    found = read("STR 70 30\nCON 55 50\nDEX 40 45\nCosh 40% 55%, damage 1D6")
    assert [member.sheet.skills for member in found] == [{"Cosh": 40}, {"Cosh": 55}]
    assert [len(member.sheet.weapons) for member in found] == [1, 1]


def test_a_second_grid_in_another_order_is_listed():
    found = read("STR CON DEX\nAl 70 55 40\nBo 30 50 45\nHP MP Luck\nBo 8 9 50\nAl 12 13 60")
    assert ["HP" in member.sheet.stats for member in found] == [False, False]
    assert "HP 8 12" in found[0].unread
