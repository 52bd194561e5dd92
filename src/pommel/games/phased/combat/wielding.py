"""A weapon in a wielder's hands."""

from msgspec import Struct

from pommel.errors import suggestion
from pommel.games.phased.combat.training import Standing, standing_of
from pommel.games.phased.equipment.profile import Profile, profile_in
from pommel.games.phased.equipment.weapon import Arm, traits_of
from pommel.games.phased.options import Grip
from pommel.games.phased.traits.hooks import Trait, When
from pommel.kernel import Catalog, Referee
from pommel.messages import Message
from pommel.parsing.documents import slug
from pommel.toolkit.traits import WeaponTraits


class Wielding(Struct, frozen=True, eq=False):
    arm: Arm
    profile: Profile
    standing: Standing
    hands: int
    traits: WeaponTraits[Trait]

    def locked(self, trait: Trait) -> str:
        """Why one of its traits does nothing in these hands, or nothing if it works."""
        if trait.level > self.standing.level:
            return f"it needs proficiency level {trait.level}"
        return "it needs two hands" if trait.when is When.TWO_HANDED and self.hands < 2 else ""


def wielding_of(referee: Referee, arm: Arm, catalog: Catalog) -> Wielding:
    weapon, grip, profile = arm.weapon, arm.situation.grip, profile_in(catalog, referee)
    if weapon.group and slug(weapon.group) not in profile.groups:
        hint = suggestion(weapon.group.title(), profile.groups.values())
        referee.not_applied("group", f"{weapon.group}, the group of {weapon.name}: the profile lacks it.{hint}")
    hands = weapon.features.hands if grip is None else 2 if grip is Grip.TWO else 1
    if hands < weapon.features.hands:
        referee.forbid("wielding", Message("{} is Two-Handed, so one hand cannot wield it. Leave out {grip}.", arm.id))
    # A stat line's totals already count the wielder's training, so it is not worth a note.
    standing = standing_of(Referee(referee.house) if arm.printed else referee, weapon, arm.situation, catalog)
    return Wielding(arm, profile, standing, hands, traits_of(weapon, profile))
