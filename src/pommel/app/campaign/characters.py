"""Changing a character's sheet, and the state that goes with it."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from msgspec.structs import asdict, replace

from pommel.app.campaign.session import TableSession
from pommel.app.prepared import start_of
from pommel.app.sources import identified, many
from pommel.catalog.characters import character_keys, read_character
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, quoted
from pommel.kernel.character import Carried, Character
from pommel.kernel.options import Side, field_named, fields
from pommel.kernel.referee import OVERRULE_ALL, House, Referee
from pommel.kernel.state import Creature, Scene, weapon_of
from pommel.parsing.documents import key_of
from pommel.parsing.statline import attacks_in, routines_in

_PERSONAL = Side.WIELDER, Side.TARGET


def owned(sheet: Character, name: str) -> Carried | None:
    """The weapon of that id; or the first of the one kind whose name has all these words."""
    key = name_key(name)
    lines = [(each, attacks_in(each.weapon)[0]) for each in sheet.weapons]
    exact = next((each for each, line in lines if key in map(name_key, (each.id, line, each.weapon))), None)
    near = [each for each, line in lines if {*key.split()} <= {*name_key(f"{each.id} {line}").split()}]
    return exact or (near[0] if key and len({weapon_of(each.id) for each in near}) == 1 else None)


def parted(at: TableSession, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that describe the character, and those that describe an attack."""
    declared, given = fields(at.kind), {key_of(name): value for name, value in options.items() if value is not None}
    armed = {name for name in given if name in declared and declared[name].option.side in (Side.WEAPON, Side.SCENE)}
    for name in armed:
        if (condition := name.replace("_", "-")) in at.game.conditions.names:
            message = f"{declared[name].flag} would hold for every attack with the weapon."
            raise BadInput(f"{message} Use `table condition NAME {condition}`, or give it to one attack.", field=name)
    personal = {name: given[name] for name in given if name not in armed}
    if "weapons" in personal:
        raise BadInput("There is no option 'weapons' here. Give weapons as `attack`.", field="weapons")
    keys = {name: each.key for each in declared.values() for name in (each.name, *each.option.aliases)}
    for first, second in combinations(personal, 2):
        if keys.get(first, first) == keys.get(second, second) and personal[first] != personal[second]:
            raise BadInput(f"For a character, {first} and {second} are one. Give it once.", field=second)
    return personal, {name: given[name] for name in given if name in armed}


def described(
    at: TableSession, name: str, personal: Mapping[str, Any], lines: Any, arming: Mapping[str, Any], ammunition: Any
) -> Character:
    """Flags as a sheet. A line with several attacks gives a weapon for each."""
    stocks = ammunition if isinstance(ammunition, Mapping) else _stocks(many(ammunition))
    parts = routines_in if at.game.makes_routines else attacks_in
    weapons = [{"name": attack, **arming} for line in many(lines) for attack in parts(str(line))]
    return read_character(at.kind, at.game.id, {**personal, "weapons": weapons, "ammunition": stocks}, name)


def _stocks(texts: Sequence[object]) -> dict[str, str]:
    stocks: dict[str, str] = {}
    for text in texts:
        kind, equals, count = map(str.strip, str(text).rpartition("="))
        if not (kind and equals):
            raise BadInput(f"Give the ammunition {quoted(text)} as NAME=COUNT.", field="ammunition")
        if name_key(kind) in map(name_key, stocks):
            raise BadInput(f"The ammunition {quoted(kind)} is given twice.", field="ammunition")
        stocks[kind] = count
    return stocks


def merged(at: TableSession, sheet: Character, more: Character) -> Character:
    """An option replaces those that it sets aside in an attack, as a defense given outright does."""
    given = [each for each in fields(at.kind).values() if each.option.side in _PERSONAL and each.key in more.options]
    replaced = {field_named(at.kind, name).key for each in given for name in each.option.displaces}
    options = {key: text for key, text in sheet.options.items() if key not in replaced} | more.options
    both = Character(sheet.name, options, sheet.weapons + more.weapons, sheet.ammunition | more.ammunition)
    return identified(at.library, both)


def refreshed(
    at: TableSession, creature: Creature[Any], old: Character, new: Character, keys: Sequence[str]
) -> Creature[Any]:
    """With whatever these options of the new sheet start a creature with, such as its hit points."""
    without = replace(new, options={key: text for key, text in new.options.items() if key not in keys})
    fresh, *others = (asdict(at.fresh(sheet)) for sheet in (new, old, without))
    return replace(
        creature, **{key: value for key, value in fresh.items() if any(each[key] != value for each in others)}
    )


def rearmed(sheet: Character, changed: Sequence[Carried], options: Mapping[str, str]) -> Character:
    """With new options for weapons that it carries."""
    weapons = [
        replace(each, options=each.options | dict(options)) if each in changed else each for each in sheet.weapons
    ]
    return replace(sheet, weapons=tuple(weapons))


def opening(at: TableSession, options: Mapping[str, str]) -> dict[str, str]:
    """The options that describe a weapon's state, such as `--loaded`."""
    return {name: text for name, text in options.items() if fields(at.kind)[name].option.opening}


def opened(
    at: TableSession, sheet: Character, creature: Creature[Any], weapons: Sequence[Carried], options: Mapping[str, str]
) -> Creature[Any]:
    """With these weapons, which it carries already, in the state that the options describe."""
    for each in weapons if options else ():
        scene = Scene(creature, at.game.creature())
        request = at.request(weapon=each.id, options=options, attacker=sheet, scene=scene, overrule=(OVERRULE_ALL,))
        creature = start_of(request).scene.actor
    return creature


def outfitted(at: TableSession, sheet: Character, creature: Creature[Any]) -> Creature[Any]:
    """With a state for each weapon that has none, and the sheet's ammunition."""
    builder = at.builder(sheet)
    arms = [builder.arm(carried.id) for carried in sheet.weapons]
    lenient = Referee(House(at.game.rulings_by_id).lenient())
    ready: Creature[Any] = at.game.outfit(lenient, creature, builder.setup(None), arms, sheet.ammunition)
    return ready


def lasting(at: TableSession, sheet: Character) -> Character:
    """Less what only describes the start, which is in the state once it is outfitted."""
    declared, keys = fields(at.kind), character_keys(at.kind)
    weapons = [
        replace(each, options={name: text for name, text in each.options.items() if not declared[name].option.opening})
        for each in sheet.weapons
    ]
    options = {key: text for key, text in sheet.options.items() if not keys[key].option.opening}
    return Character(sheet.name, options, tuple(weapons))
