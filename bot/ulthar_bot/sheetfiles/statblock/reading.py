"""From a paste to drafts: the steps in order."""

from itertools import zip_longest

from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft
from ulthar_bot.sheetfiles.statblock import grids
from ulthar_bot.sheetfiles.statblock.asides import read_aside
from ulthar_bot.sheetfiles.statblock.groups import CreatureGroup, count_members, new_draft
from ulthar_bot.sheetfiles.statblock.headers import read_header
from ulthar_bot.sheetfiles.statblock.pairs import Pair
from ulthar_bot.sheetfiles.statblock.scanning import find_pairs
from ulthar_bot.sheetfiles.statblock.splitting import split
from ulthar_bot.sheetfiles.statblock.unwrapping import unwrap
from ulthar_rules import Refusal


def read(text: str) -> list[Draft]:
    """Return the creatures, or none if there are no figures."""
    pairs, rest = find_pairs(unwrap(text))
    blocks, rest = split(pairs, rest)
    drafts: list[Draft] = []
    for block in blocks:
        header, names = grids.split_off_names(block[0].lead)
        group = CreatureGroup(names, count_members(block, names))
        above = read_header(group.shared, header)
        # What stands above a name closes the creature before, if there is one.
        read_aside(drafts[-1] if drafts else group.shared, above)
        _read_block(group, block)
        drafts += group.finish()
        if len(drafts) > MOST_CREATURES:
            raise Refusal("import.too_many", most=MOST_CREATURES)
    # Even with no creature the rest is read, since it may say that the block is another game's.
    read_aside(drafts[-1] if drafts else new_draft(), rest)
    return drafts


def _read_block(group: CreatureGroup, block: list[Pair]) -> None:
    damage: Pair | None = None
    for pair, following in zip_longest(block, block[1:]):
        if pair is not block[0]:
            group.read_lead(pair.lead)
        if pair is damage:
            continue  # it was read with its attack
        if pair.more and group.has_other_columns:
            group.shared.skip(pair.text)
        elif following and pair.is_attack(following):
            damage = following
            group.put_attack(pair, following)
        else:
            group.put(pair)
