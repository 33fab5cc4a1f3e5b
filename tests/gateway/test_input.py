"""Suggestions, the paste box and uploads."""

import asyncio

import pytest

from tests.gateway.server import text
from tests.harness import english
from ulthar_bot import sheetfiles
from ulthar_bot.gateway import responder

BLOCK = "Harvey Walters\nSTR 45 CON 60 SIZ 65 DEX 50 APP 55 INT 85 POW 60 EDU 80\nSkills: Library Use 73%"


async def suggested(server, member, command, option, typed, **filled):
    choices = await member.autocomplete(server.channel, command, option, typed, **filled)
    return {each["value"]: each["name"] for each in choices}


async def test_suggestions_come_from_a_sheet_that_the_asker_may_see(server):
    await server.join(server.alice, "Ada", "Beekeeping 73")
    expected = {"Beekeeping": "Beekeeping (73)"}
    assert await suggested(server, server.alice, "roll", "what", "beek") == expected
    assert await suggested(server, server.bob, "roll", "what", "beek", who="Ada") == {}
    await server.slash(server.bob, "keeper claim")
    assert await suggested(server, server.bob, "roll", "what", "beek", who="Ada") == expected


async def test_suggestions_fit(server):
    await server.join(server.alice, "Ada", ", ".join(f"{'x' * 70} {chr(0x4E00 + at)} 99" for at in range(40)))
    assert len(await suggested(server, server.alice, "roll", "what", "")) == 25
    assert await suggested(server, server.alice, "roll", "what", "1" * 101) == {}
    for command, option, typed in [
        ("improve", "skills", "Library Use, Spot Hidden, "),
        ("rules set", "setting", ""),
    ]:
        choices = await suggested(server, server.alice, command, option, typed)
        assert choices
        assert all(0 < len(each) <= 100 for each in (*choices, *choices.values()))


async def test_suggestions_that_are_slow_are_given_up(server, monkeypatch):
    async def never(*_):
        await server.env.external_wait(asyncio.Event().wait(), reason="a busy database")

    monkeypatch.setattr(responder, "DEFER_AFTER", 0)
    monkeypatch.setattr(server.app, "suggest", never)
    await suggested(server, server.alice, "roll", "what", "")
    assert server.env.http_requests[-1].json == {"type": 8, "data": {"choices": []}}


@pytest.mark.parametrize(("options", "name"), [({}, "Harvey Walters"), ({"name": "Dr: No"}, "Dr: No")])
async def test_the_paste_box_outlives_a_restart(server, options, name):
    box = await server.slash(server.alice, "sheet import", **options)
    await server.restart()
    sheet = (await server.alice.submit_modal(box, {"text": BLOCK})).response
    assert (sheet.embeds[0].title, sheet.ephemeral) == (name, False)
    assert "8 figures and 1 skill" in text(sheet)


async def test_a_name_that_is_too_long_for_the_box_is_refused(server):
    box = await server.slash(server.alice, "sheet import", name="x" * 6000)
    assert "80" in text((await server.alice.submit_modal(box, {"text": BLOCK})).response)


async def test_a_slow_paste_of_an_npc_stays_private(server, slow_down):
    await server.slash(server.bob, "keeper claim")
    box = await server.slash(server.bob, "npc import")
    slow_down()
    reply = await server.bob.submit_modal(box, {"text": BLOCK})
    assert (reply.response.embeds[0].title, reply.response.ephemeral) == ("Harvey Walters", True)


async def test_an_export_can_be_uploaded(server):
    await server.join(server.alice, "Ada", "Beekeeping 73")
    (file,) = (await server.slash(server.alice, "sheet export")).response.attachments
    reply = await server.slash(server.bob, "sheet import", file=(file.filename, await file.read()))
    assert "Beekeeping **73**" in text(reply.response)


async def test_an_upload_that_is_too_large_or_gone_is_refused(server, monkeypatch):
    monkeypatch.setattr(type(server.env.backend.cdn), "get", lambda *_: None)
    large = await server.slash(server.alice, "sheet import", file=("a.json", bytes(sheetfiles.MAX_BYTES + 1)))
    assert text(large.response) == english()("limit.upload", most=10)
    gone = await server.slash(server.alice, "sheet import", file=("a.json", b"{}"))
    assert text(gone.response) == english()("error.download")
