"""Files as people really save them read the same as clean ones."""

import re
import textwrap

import pytest

from tests.sheetfiles.examples import VALUES, every_format, only

FORMATS = every_format()
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
RESAVINGS = {
    "clean": lambda text: text,
    "bytes": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "a mark in a paste": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 little end, no mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big end, no mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "lower case": str.lower,
    "upper case": lambda text: text.upper().replace("\\N", "\\n").replace("NULL", "null"),
    "title": lambda text: "Our campaign\n\n" + text,
    "code fence": lambda text: f"```json\n{text}\n```",
    "ligatures": lambda text: text.replace("First", "ﬁrﬆ"),
    "wide digits": lambda text: text.translate(WIDE),
    "no-break spaces": lambda text: text.replace("Spot ", "Spot\xa0"),
    "unseen characters": lambda text: text.replace("Finch", "Fin\xadch\u200b"),
}


@pytest.mark.parametrize("source", FORMATS)
@pytest.mark.parametrize("resaving", RESAVINGS)
def test_a_resaved_file_reads_like_the_clean_one(source, resaving):
    found = only(RESAVINGS[resaving](FORMATS[source]))
    assert (found.source, found.sheet.name.title(), found.sheet.values) == (source, "Ida Finch", VALUES)
    assert (found.sheet.ruleset, found.sheet.npc, found.native) == ("coc7", False, False)


@pytest.mark.parametrize("source", FORMATS)
def test_a_clean_file_leaves_nothing_unread(source):
    assert only(FORMATS[source]).unread == ()


@pytest.mark.parametrize("source", ["statblock", "st"])
def test_a_line_may_break_anywhere_among_the_figures(source):
    text = FORMATS[source]
    for at in range(text.index("45"), len(text)):
        assert only(f"{text[:at]}\n{text[at:]}".replace("\n\n", "\n")).sheet.values == VALUES, text[:at]


@pytest.mark.parametrize("source", [source for source in FORMATS if source != "table"])
@pytest.mark.parametrize("width", [24, 41, 10_000])
def test_a_paste_may_be_wrapped_to_any_width(source, width):
    text = textwrap.fill(" ".join(FORMATS[source].split()), width, break_long_words=False, break_on_hyphens=False)
    sheet = only(text).sheet
    assert (sheet.name, sheet.values) == ("Ida Finch", VALUES)


def test_json_may_be_cut_into_lines_or_edited_by_hand():
    text = " ".join(FORMATS["dhole"].split())
    assert only("\n".join(re.findall(".{1,17}", text))).sheet == only(text).sheet
    assert only("// mine\n" + text[:-1] + ", }").sheet == only(text).sheet
    assert only(text + "\nHave fun").unread == ("Have fun",)
