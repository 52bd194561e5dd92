"""How well a wielder knows a weapon: groups, Exotic Weapons and Cross-Training."""

from msgspec import Struct

from pommel.errors import quoted, suggestion
from pommel.games.phased.equipment.profile import Profile
from pommel.games.phased.equipment.reading import WEAPONS
from pommel.games.phased.equipment.weapon import Weapon
from pommel.games.phased.options import Situation, Trained, bad_option
from pommel.kernel import Catalog, Referee
from pommel.parsing.documents import slug


class Standing(Struct, frozen=True):
    """A proficiency level, with the rule that decides it and the reason in words."""

    level: int
    rule: str
    why: str

    @property
    def has_combat_bonus(self) -> bool:
        return self.rule != "non-proficient"


def standing_of(referee: Referee, weapon: Weapon, situation: Situation, catalog: Catalog) -> Standing:
    profile: Profile = catalog.profile
    levels = dict(_level_in(each, catalog) for each in situation.training)
    level, subject = _stated_level(situation, profile), _subject(weapon, profile)
    if level is None and (levels or situation.cross_trained):
        level = levels.get(slug(subject), 0)
    elif level is None:
        referee.assume("proficiency", "proficiency level 1")
        level = 1
    if level:
        return Standing(level, "exotic-weapons" if weapon.exotic else "weapon-groups", f"{subject} {level}")
    if situation.cross_trained:
        return Standing(0, "cross-training", "cross-trained")
    if teacher := _related_group(referee, weapon, profile, levels):
        return Standing(0, "cross-training", f"cross-trained from {teacher}")
    if weapon.exotic:
        return Standing(0, "non-proficient", f"{subject} is Exotic, and has not been learned")
    return Standing(0, "non-proficient", f"no training in {subject}")


def _subject(weapon: Weapon, profile: Profile) -> str:
    """What must be trained in: its group, or the weapon itself if it is exotic or has no known group."""
    return weapon.name if weapon.exotic else profile.groups.get(slug(weapon.group), weapon.name)


def _stated_level(situation: Situation, profile: Profile) -> int | None:
    level = situation.proficiency
    if isinstance(level, str):
        return profile.highest_level
    return level and _within(level, profile, "proficiency")


def _within(level: int, profile: Profile, option: str) -> int:
    if level > profile.highest_level:
        raise bad_option(option, f"level {level} is past the profile's highest; give 0 to {profile.highest_level}.")
    return level


def _level_in(trained: Trained, catalog: Catalog) -> tuple[str, int]:
    profile: Profile = catalog.profile
    level = _within(trained.level, profile, "training")
    if slug(trained.name) in profile.groups:
        return slug(trained.name), level
    weapon = catalog.get(WEAPONS, trained.name)
    if weapon is None:
        exotic = [each.name for each in catalog.values(WEAPONS) if each.exotic]
        groups = list(profile.groups.values())
        hint = suggestion(trained.name.title(), groups + exotic) or f" The groups are {', '.join(groups)}."
        raise bad_option("training", f"{quoted(trained.name)} is neither a group nor an Exotic Weapon.{hint}")
    if (subject := _subject(weapon, profile)) != weapon.name:
        raise bad_option("training", f"{weapon.name} is not Exotic, so train in its group: {subject}={level}.")
    return slug(weapon.name), level


def _related_group(referee: Referee, weapon: Weapon, profile: Profile, levels: dict[str, int]) -> str:
    """The trained group that gives Cross-Training with this weapon, if any does."""
    own = slug(weapon.group)
    for group, name in profile.groups.items():
        related = own in profile.cross_training.get(group, ()) or (weapon.exotic and own == group)
        if related and levels.get(group):
            return referee.decide("exotic-cross-training", never="", related=name) if weapon.exotic else name
    return ""
