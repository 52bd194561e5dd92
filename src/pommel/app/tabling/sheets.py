"""Changing a character's sheet, and the state that goes with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pommel.app.sources import identified, many
from pommel.app.stage import Stage
from pommel.app.tabling.sitting import Sitting
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, quoted
from pommel.kernel.character import Carried, Character, character_keys, read_character
from pommel.kernel.options import Side, fields, key_of
from pommel.kernel.referee import OVERRULE_ALL
from pommel.kernel.state import Creature, Scene, weapon_of
from pommel.kernel.statline import attacks_in


def owned(sheet: Character, name: str) -> Carried | None:
    """The weapon of that id; or the first of the one kind whose name has all these words."""
    key = name_key(name)
    exact = next((each for each in sheet.weapons if key in (name_key(each.id), name_key(each.weapon))), None)
    near = [each for each in sheet.weapons if {*key.split()} <= {*name_key(f"{each.id} {each.weapon}").split()}]
    return exact or (near[0] if key and len({weapon_of(each.id) for each in near}) == 1 else None)


def parted(at: Sitting, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that describe the character, and those that describe an attack."""
    declared, given = fields(at.kind), {key_of(name): value for name, value in options.items() if value is not None}
    armed = {name for name in given if name in declared and declared[name].option.side in (Side.WEAPON, Side.SCENE)}
    return {name: given[name] for name in given if name not in armed}, {name: given[name] for name in armed}


def described(
    at: Sitting, name: str, personal: Mapping[str, Any], lines: Any, arming: Mapping[str, Any], ammunition: Any
) -> Character:
    """Flags as a sheet. A line with several attacks gives a weapon for each."""
    stocks = ammunition if isinstance(ammunition, Mapping) else dict(map(_stock, many(ammunition)))
    weapons = [{"name": attack, **arming} for line in many(lines) for attack in attacks_in(str(line))]
    return read_character(at.kind, at.game.id, {**personal, "weapons": weapons, "ammunition": stocks}, name)


def _stock(text: str) -> tuple[str, str]:
    kind, equals, count = str(text).rpartition("=")
    if not equals:
        raise BadInput(f"Give the ammunition {quoted(text)} as NAME=COUNT.", field="ammunition")
    return kind.strip(), count


def merged(at: Sitting, sheet: Character, more: Character) -> Character:
    both = Character(
        sheet.name, sheet.options | more.options, sheet.weapons + more.weapons, sheet.ammunition | more.ammunition
    )
    return identified(at.library, both)


def rearmed(
    at: Sitting, sheet: Character, creature: Creature[Any], changed: Sequence[Carried], options: Mapping[str, str]
) -> tuple[Character, Creature[Any]]:
    """With new options for weapons that it carries. Those that describe state, such as `--loaded`, take effect."""
    opening = {name: text for name, text in options.items() if fields(at.kind)[name].option.opening}
    weapons = [
        replace(each, options=each.options | dict(options)) if each in changed else each for each in sheet.weapons
    ]
    sheet = replace(sheet, weapons=tuple(weapons))
    for each in changed if opening else ():
        scene = Scene(creature, at.game.creature())
        request = at.request(weapon=each.id, options=opening, attacker=sheet, scene=scene, overrule=(OVERRULE_ALL,))
        creature = Stage(request).start.actor
    return sheet, creature


def outfitted(at: Sitting, sheet: Character, creature: Creature[Any]) -> tuple[Character, Creature[Any]]:
    """What only describes the start goes into the state, and is no longer an option."""
    armorer = at.armorer(sheet)
    arms = [armorer.arm(carried.id) for carried in sheet.weapons]
    creature = at.game.outfit(creature, armorer.setup(None), arms, sheet.ammunition)
    declared, keys = fields(at.kind), character_keys(at.kind)
    weapons = [
        replace(
            each,
            options={name: text for name, text in each.options.items() if not declared[name].option.opening},
        )
        for each in sheet.weapons
    ]
    lasting = {key: text for key, text in sheet.options.items() if not keys[key].option.opening}
    return Character(sheet.name, lasting, tuple(weapons)), creature
