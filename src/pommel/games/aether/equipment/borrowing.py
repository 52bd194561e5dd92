"""Weapons that the chapter describes as others: a collapsing krull is a krull, and a gunsword a sword and a rifle."""

from msgspec.structs import replace

from pommel.games.aether.equipment.reading import WEAPONS
from pommel.games.aether.equipment.weapon import Borrowing, ListedAttack, Weapon
from pommel.games.aether.options import AttackMode
from pommel.games.aether.traits import in_order
from pommel.kernel import Catalog, ListedTrait, Referee


def completed(weapon: Weapon, catalog: Catalog, referee: Referee | None = None) -> Weapon:
    """With whatever its row leaves blank taken from the weapons that it is like, if the catalog has their figures."""
    if (like := weapon.like) is None:
        return weapon
    found = [catalog.get(WEAPONS, name, referee) for name in like.names]
    models = [each for each in found if each and not each.like]
    if len(models) < len(found):
        return weapon
    parts = {each.mode: _part(weapon, like, model, each, model is models[0]) for model, each in _attacks(like, models)}
    ranged = next((mode for mode in (AttackMode.SHOT, AttackMode.THROWN) if mode in parts), None)
    if ranged and weapon.range:
        parts[ranged] = replace(parts[ranged], range=weapon.range)
    usual, *others = parts.values()
    held = [each for part in reversed(others) for each in part.traits if not each[0].of_grip]
    traits = in_order([*held, *usual.traits], _listed(weapon, models))
    attacks = {mode: part.usual for mode, part in parts.items()}
    return replace(usual, attacks=attacks, range=ranged and parts[ranged].range, parts=parts).with_traits(traits)


def _attacks(like: Borrowing, models: list[Weapon]) -> list[tuple[Weapon, ListedAttack]]:
    """Each attack, the usual one first, with the row's own figures over those of the first model that has it."""
    found: dict[AttackMode, tuple[Weapon, ListedAttack]] = {}
    for model in models:
        for mode, attack in model.attacks.items():
            found.setdefault(mode, (model, attack))
    first = like.usual.get("mode", models[0].usual.mode)
    candidates = (AttackMode.SHOT, AttackMode.MELEE, AttackMode.THROWN)
    second = next((mode for mode in candidates if mode in found and mode is not first), None)
    ordered = {first: (models[0], models[0].usual)} | found
    stated = {first: like.usual, second: like.second}
    return [(model, replace(attack, **stated.get(mode, {}))) for mode, (model, attack) in ordered.items()]


def _part(weapon: Weapon, like: Borrowing, model: Weapon, attack: ListedAttack, first: bool) -> Weapon:
    own = [each for each in weapon.traits if first or not each[0].of_usual_attack]
    type, riders = like.type or model.type, weapon.riders or model.riders
    part = replace(weapon, attacks={attack.mode: attack}, type=type, riders=riders, range=model.range, like=None)
    return part.with_traits(in_order([*model.traits, *own]))


def _listed(weapon: Weapon, models: list[Weapon]) -> list[ListedTrait]:
    own = {trait.id for trait in weapon.traits.definitions}
    borrowed: dict[str, ListedTrait] = {}
    for model in models:
        for trait in model.traits.listed:
            if trait.rule not in own:
                borrowed.setdefault(trait.rule or trait.text, trait)
    return [*borrowed.values(), *weapon.traits.listed]
