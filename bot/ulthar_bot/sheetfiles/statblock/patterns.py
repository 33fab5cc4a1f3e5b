"""What values look like in running text: figures, dice, a group's row of either, and a weapon's qualities."""

import re

DIE = r"[0-9]{0,3}[dwk][0-9]{1,4}"
_TERM = rf"(?:{DIE}|(?:1/2|half)?\s?(?:db|bd|sb|damage\sbonus)(?:/2)?(?![a-z])|[0-9]{{1,9}}(?![0-9%]|-[a-z]))"
_NOTHING = r"(?<![\w-])(?:[-—―]{1,2}(?![\w-]|\s?[0-9])|n/a\b|none\b)|なし"
_CELL = r"[ \t]{1,12}(?:[+-]?[0-9]{1,4}|[-—]|n/a|none)(?=\s|\Z)(?!\s?(?:%|gauge))"
START = re.compile(rf"(?<![0-9])(?<![^a-z]\.)(?:[+-](?=[0-9]))?[0-9]+|(?<![a-z])[dw][0-9]+|{_NOTHING}", re.IGNORECASE)
DICE = re.compile(rf"[+-]?{_TERM}(?:\s?[+\-/]\s?{_TERM}){{0,9}}|{_NOTHING}", re.IGNORECASE)
FIGURE = re.compile(
    rf"(?P<value>[+-]?[0-9]+(?:\.0\b)?(?![0-9]|[dwk.][0-9]|,[0-9]{{3}}\b|\s?-?(?:gauge|mm|cal)\b)|{_NOTHING})"
    r"\*{0,3}(?P<percent>\s?%)?\*{0,3}"
    r"(?:(?P<fractions>\s{0,3}\(\s?[0-9]+%?\s?/\s?[0-9]+%?\s?\))|\s?/\s?(?P<most>[0-9]+)\b(?!\s?/))?"
    rf"(?:\s{{1,3}}(?P<open>\()?{DIE}(?:\s?[+-]\s?[0-9]+)?(?:\s?\))?\s?[×x*]\s?[0-9]?5\)?)?"
    rf"(?P<more>(?(percent)(?:(?: [0-9]{{1,3}}%){{1,1000}}(?=[,\n]|\Z))?)(?:{_CELL}){{0,1000}})",
    re.IGNORECASE,
)
BONUSES = re.compile(rf"([+-]?(?:{DIE}|[0-9])|{_NOTHING})((?:{_CELL}| [+-]?{DIE}(?=\s|\Z)){{1,1000}})", re.IGNORECASE)
OWN_ATTACK = re.compile(r"(.{1,80} \[.{1,80}\]) (?=(?:[0-9]{1,4}%|n/a), damage )")
QUALITY = re.compile(
    r"(?:,\s?|\s\()(?:(?P<count>range|ammo|malf)(?:unction)?:?\s(?P<value>[0-9]+(?:\s?(?:yards|yds|feet|ft)\b)?)"
    r"|(?P<flag>impale|blunt|thrown|ranged|automatic|no\sbonus)s?\b)\)?| damage\b",
    re.IGNORECASE,
)
DAMAGE = re.compile(rf",? ?(?:[^\W\d]{{1,12}}:? ?)?{DIE}", re.IGNORECASE)
