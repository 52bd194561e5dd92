"""A weapon on paper: its facts and its card."""

from collections.abc import Iterator
from fractions import Fraction

from pommel.games.phased.equipment.profile import Profile, profile_in
from pommel.games.phased.equipment.weapon import Setup, Weapon, traits_of
from pommel.games.phased.traits.hooks import Figure, Trait, When
from pommel.kernel import Amount, Catalog, Facts, Line, Referee
from pommel.parsing.documents import slug
from pommel.toolkit.cards import critical_notation, measured
from pommel.toolkit.damage_types import in_words

_WHEN = {When.USED: "", When.WIELDED: " with either weapon", When.TWO_HANDED: " in two hands"}


def _damage(weapon: Weapon) -> str:
    if weapon.dice is None:
        return ""
    own = f"{weapon.dice} {' or '.join(map(in_words, weapon.types))}".rstrip()
    return " plus ".join([own, *map(str, weapon.riders)])


def facts(weapon: Weapon, catalog: Catalog) -> Facts:
    traits = traits_of(weapon, catalog.profile)
    guard, slowing = (sum(trait.adds.get(each, 0) for trait, _ in traits) for each in (Figure.DEFENSE, Figure.SPEED))
    merits: dict[str, Amount] = {
        "speed": -weapon.speed - slowing,
        "reach": weapon.reach_ft * weapon.melee,
        "range": weapon.range.normal_ft if weapon.range else 0,
        "defense": guard,
        "lightness": int(weapon.features.light),
        "ease of training": -weapon.exotic,
    }
    if weapon.ep:
        merits["encumbrance"] = -Fraction(weapon.ep.points, weapon.ep.bundle)
    tags = slug(weapon.group), "exotic" * weapon.exotic, "thrown" * bool(weapon.melee and weapon.range)
    return Facts(
        name=weapon.name,
        type="melee" if weapon.melee else "ranged",
        damage=_damage(weapon),
        critical=critical_notation(*weapon.critical) if weapon.critical else "",
        range=str(weapon.range or ""),
        price=weapon.cost_gp,
        hands=weapon.features.hands,
        tags=tuple(filter(None, tags)),
        traits=traits.listed,
        merits=merits,
    )


def described(trait: Trait, name: str) -> str:
    effects = ", ".join(f"{amount:+} {figure.value}" for figure, amount in trait.adds.items())
    words = "; ".join(filter(None, (effects and effects + _WHEN[trait.when], "stacks" * trait.stacks, trait.reminder)))
    return f"{name}: {words}" if words else name


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, profile = setup.main.weapon, profile_in(setup.catalog, referee)
    kind = f"{'Exotic ' * weapon.exotic}{'melee' if weapon.melee else 'ranged'} weapon"
    yield Line("Kind", kind, "exotic-weapons" if weapon.exotic else "weapon-entry")
    yield Line("Group", _group(weapon, profile), "weapon-groups")
    yield Line("Cost", measured(weapon.cost_gp, "gp"), "weapon-entry")
    bundled = " (bundled)" * bool(weapon.ep and weapon.ep.bundled)
    yield Line("EP", f"{weapon.ep or 'unknown'}{bundled}", "encumbrance")
    yield Line("Damage", _damage(weapon) or "not given", "weapon-entry")
    if weapon.critical:
        yield Line("Critical", critical_notation(*weapon.critical), "critical")
    yield Line("Speed", f"{weapon.speed}, in {profile.phase(weapon.speed)}", "phases")
    if weapon.melee:
        yield Line("Reach", f"{weapon.reach_ft} ft.", "range")
    yield Line("Range", str(weapon.range or "—"), "range")
    if weapon.ammunition:
        yield Line("Ammunition", weapon.ammunition, "ammunition")
    for trait, listed in sorted(traits_of(weapon, profile), key=lambda each: (each[1].is_feature, each[0].level)):
        label = f"Level {trait.level}" if trait.level else "Feature" if listed.is_feature else "Property"
        yield Line(label, described(trait, listed.name), listed.rule)


def _group(weapon: Weapon, profile: Profile) -> str:
    key = slug(weapon.group)
    if key not in profile.groups:
        return f"{weapon.group} (not applied: the profile lacks it)" if key else "none"
    related = [profile.groups[group] for group, covered in profile.cross_training.items() if key in covered]
    helped = f" (Cross-Training from {', '.join(related)})" if related and not weapon.exotic else ""
    return profile.groups[key] + helped
