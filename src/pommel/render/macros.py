"""An attack in a virtual tabletop's own dialect. A user's words never reach one as syntax."""

import re
from collections.abc import Callable

from msgspec import Struct

from pommel.app.exporting import Portable
from pommel.errors import BadInput, quoted
from pommel.kernel.sheets import Macro


class Exported(Struct, frozen=True):
    """`lost` has the rules, by id, and the traits that the macro leaves to the table."""

    dialect: str
    macro: str
    lost: tuple[str, ...]


def _d20(macro: Macro, marks: str = "") -> str:
    dice = f"{1 + abs(macro.advantage)}d20" + ("" if not macro.advantage else "kh1" if macro.advantage > 0 else "kl1")
    return f"{dice}{marks}{macro.attack_bonus or 0:+}"


def _entities(text: str) -> str:
    return re.sub(r"[^\w .\-+/]|_", lambda mark: f"&#{ord(mark[0])};", text)


def _inert(text: str) -> str:
    """For dialects with no escapes: marks that mean something become their full-width twins."""
    return re.sub(r"[<>\[\]{}#@&`*_~|\\$%]", lambda mark: chr(ord(mark[0]) + 0xFEE0), text)


def _roll20(name: str, macro: Macro) -> tuple[str, list[str]]:
    marks = f"cs>{macro.threat}" * bool(macro.threat) + f"cf<{macro.misfire}" * bool(macro.misfire)
    fields = {"name": _entities(name)}
    if macro.attack_bonus is not None:
        fields["Attack"] = f"[[{_d20(macro, marks)}]]"
    if macro.damage:
        fields["Damage"] = " plus ".join(f"[[{dice}]] {_entities(type)}".rstrip() for dice, type in macro.damage)
    if macro.remark:
        fields["Note"] = _entities(macro.remark)
    return "&{template:default} " + " ".join(f"{{{{{key}={value} }}}}" for key, value in fields.items()), []


def _foundry(name: str, macro: Macro) -> tuple[str, list[str]]:
    buttons = [f"[[/r {_d20(macro)}]]{{Attack}}"] if macro.attack_bonus is not None else []
    buttons += [f"[[/r {dice}]]{{{_inert(f'{type} damage'.strip().capitalize())}}}" for dice, type in macro.damage]
    remark = f" ({_inert(macro.remark)})" if macro.remark else ""
    return f"Weapon: {_inert(name)} {' '.join(buttons)}{remark}", ["threat range"] * ((macro.threat or 20) < 20)


def _avrae(name: str, macro: Macro) -> tuple[str, list[str]]:
    def argument(text: str) -> str:
        return '"' + re.sub("^-|[“”„«»‘’]", "", _inert(text)).replace('"', '\\"') + '"'

    damage = "+".join(dice + (f"[{_inert(type).replace(chr(34), '')}]" if type else "") for dice, type in macro.damage)
    words = ["!attack add", argument(name)]
    words += [f"-b {macro.attack_bonus}"] if macro.attack_bonus is not None else []
    words += [f'-d "{damage}"'] if damage else []
    words += [f"-desc {argument(macro.remark)}"] if macro.remark else []
    return " ".join(words), ["threat range"] * ((macro.threat or 20) < 20) + ["advantage"] * bool(macro.advantage)


DIALECTS: dict[str, Callable[[str, Macro], tuple[str, list[str]]]] = {
    "roll20": _roll20,
    "foundry": _foundry,
    "avrae": _avrae,
}


def macro_text(attack: Portable, dialect: str) -> Exported:
    name = dialect.lower()
    if name not in DIALECTS:
        raise BadInput(f"--macro: {quoted(dialect)} is not one of {', '.join(DIALECTS)}.", field="macro")
    text, lost = DIALECTS[name](attack.weapon, attack.macro)
    return Exported(name, text, tuple(dict.fromkeys((*attack.macro.lost, *lost, *attack.unapplied))))
