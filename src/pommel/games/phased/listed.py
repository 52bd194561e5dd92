"""The properties and features that a weapon lists, as the profile defines them."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import suggestion
from pommel.games.phased.profile import Definition, Profile, slug
from pommel.games.phased.traits import MARKS
from pommel.games.phased.weapon import Listed, Weapon


class Trait(Struct, frozen=True, eq=False):
    """A listed property or feature, as the profile defines it. `id` is None if it does nothing."""

    name: str
    is_feature: bool
    definition: Definition
    id: str | None

    @property
    def rule(self) -> str:
        return "proficiency-features" if self.is_feature else "properties"


def traits_of(weapon: Weapon, profile: Profile) -> list[Trait]:
    return [_defined(listed, profile) for listed in weapon.listed if listed.name != weapon.without]


def _defined(listed: Listed, profile: Profile) -> Trait:
    key = slug(listed.name)
    definition = (profile.features if listed.is_feature else profile.properties).get(key, Definition())
    if listed.level:
        definition = replace(definition, level=listed.level)
    mark = key if key in MARKS and not listed.is_feature else None
    leading = next((effect.id for effect in definition.effects), None)
    return Trait(listed.name, listed.is_feature, definition, mark or leading)


def likely_slip(trait: Trait, profile: Profile) -> str:
    """Why the profile has nothing under this name, if it looks misspelt or put in the wrong list."""
    properties, key = [*MARKS, *profile.properties], slug(trait.name)
    own, other = (profile.features, properties) if trait.is_feature else (properties, profile.features)
    lists = ("features", "properties") if trait.is_feature else ("properties", "features")
    if key in own or "(" in key:
        return ""
    if key in other:
        return f"{trait.name} is listed under {lists[0]}, and belongs under {lists[1]}."
    hint = suggestion(trait.name.title(), [each.replace("-", " ").title() for each in own])
    return hint and f"{trait.name} is not among the profile's {lists[0]}.{hint}"
