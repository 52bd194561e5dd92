"""Weapons that the chapter describes as others: a collapsing krull is a krull, and a gunsword a sword and a rifle."""

from msgspec.structs import replace

from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.situation import Use
from pommel.games.aether.traits import in_order
from pommel.games.aether.weapon import Likeness, Way, Weapon
from pommel.kernel import Catalog, ListedTrait, Referee


def completed(weapon: Weapon, catalog: Catalog, referee: Referee | None = None) -> Weapon:
    """With whatever its row leaves blank taken from the weapons that it is like, if the catalog has their figures."""
    if (like := weapon.like) is None:
        return weapon
    found = [catalog.get(WEAPONS, name, referee) for name in like.names]
    models = [each for each in found if each and not each.like]
    if len(models) < len(found):
        return weapon
    parts = {way.use: _part(weapon, like, model, way, model is models[0]) for model, way in _ways(like, models)}
    ranged = next((use for use in (Use.SHOT, Use.THROWN) if use in parts), None)
    if ranged and weapon.range:
        parts[ranged] = replace(parts[ranged], range=weapon.range)
    usual = next(iter(parts.values()))
    traits = {id: argument for part in reversed(parts.values()) for id, argument in part.traits.items()}
    if "two-handed" not in usual.traits:
        traits.pop("two-handed", None)
    return replace(
        usual,
        ways={use: part.usual for use, part in parts.items()},
        range=parts[ranged].range if ranged else None,
        traits=in_order(traits),
        listed=tuple([each for each in _listed(weapon, models) if each.rule is None or each.rule in traits]),
        parts=parts,
    )


def _ways(like: Likeness, models: list[Weapon]) -> list[tuple[Weapon, Way]]:
    """Each way, the usual one first, with the row's own figures over those of the first model that has it."""
    ways: dict[Use, tuple[Weapon, Way]] = {}
    for model in models:
        for use, way in model.ways.items():
            ways.setdefault(use, (model, way))
    first = like.usual.get("use", models[0].usual.use)
    second = next((use for use in (Use.SHOT, Use.MELEE, Use.THROWN) if use in ways and use is not first), None)
    ordered = {first: (models[0], models[0].usual)} | ways
    stated = {first: like.usual, second: like.second}
    return [(model, replace(way, **stated.get(use, {}))) for use, (model, way) in ordered.items()]


def _part(weapon: Weapon, like: Likeness, model: Weapon, way: Way, first: bool) -> Weapon:
    """As in any row, the DEX among its traits is that of the weapon that it usually is."""
    own = {id: argument for id, argument in weapon.traits.items() if first or id != "dex"}
    return replace(
        weapon,
        ways={way.use: way},
        type=like.type or model.type,
        riders=weapon.riders or model.riders,
        range=model.range,
        traits=in_order(model.traits | own),
        like=None,
    )


def _listed(weapon: Weapon, models: list[Weapon]) -> list[ListedTrait]:
    borrowed: dict[str, ListedTrait] = {}
    for model in models:
        for trait in model.listed:
            if trait.rule not in weapon.traits:
                borrowed.setdefault(trait.rule or trait.text, trait)
    return [*borrowed.values(), *weapon.listed]
