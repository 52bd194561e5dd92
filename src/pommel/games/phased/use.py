"""A weapon in a wielder's hands, and what its properties and features add."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import suggestion
from pommel.games.phased.listed import Trait, traits_of
from pommel.games.phased.profile import When, profile_in, slug
from pommel.games.phased.situation import Arm, Grip
from pommel.games.phased.training import Standing, standing
from pommel.games.phased.traits import SPEED, TWO_HANDED, Effect
from pommel.games.phased.weapon import Weapon
from pommel.kernel import Catalog, Referee, Step, total


class Use(Struct, frozen=True, eq=False):
    arm: Arm
    standing: Standing
    hands: int
    traits: tuple[Trait, ...]

    @property
    def weapon(self) -> Weapon:
        return self.arm.weapon

    def idle(self, trait: Trait) -> str:
        """Why one of its traits does nothing in these hands, or nothing if it works."""
        if trait.definition.level > self.standing.level:
            return f"it needs proficiency level {trait.definition.level}"
        return "it needs two hands" if trait.definition.when is When.TWO_HANDED and self.hands < 2 else ""


def ready(referee: Referee, arm: Arm, catalog: Catalog) -> Use:
    weapon, grip, profile = arm.weapon, arm.situation.grip, profile_in(catalog, referee)
    if weapon.group and slug(weapon.group) not in profile.groups:
        hint = suggestion(weapon.group.title(), profile.groups.values())
        referee.not_applied("group", f"{weapon.group}, the group of {weapon.name}: the profile lacks it.{hint}")
    if grip is Grip.ONE and weapon.has(TWO_HANDED):
        referee.forbid("wielding", f"{arm.id} is Two-Handed, so one hand cannot wield it. Leave out --grip.")
    hands = 2 if grip is Grip.TWO or (grip is None and weapon.has(TWO_HANDED)) else 1
    # A stat line's totals already count the wielder's training, so it is not worth a note.
    known = standing(Referee(referee.house) if arm.printed else referee, weapon, arm.situation, catalog)
    return Use(arm, known, hands, tuple(traits_of(weapon, profile)))


class _Offer(Struct, frozen=True):
    """What one trait of one weapon would add. A `rival` is a benefit that an identical one can displace."""

    use: Use
    name: str
    step: Step
    rival: bool


def modifiers(referee: Referee, effect: Effect, wielded: Sequence[Use], used: Use | None) -> tuple[Step, ...]:
    """Every trait's part in one effect, with the reason for any that does not count."""
    offers = list(_offers(effect, wielded, used))
    if len(wielded) < 2:
        return tuple(offer.step for offer in offers)
    return referee.decide(
        "identical-benefits",
        effect=_unstacked(offers, lambda _: ""),
        name=_unstacked(offers, lambda offer: slug(offer.name)),
    )


def _offers(effect: Effect, wielded: Sequence[Use], used: Use | None) -> Iterator[_Offer]:
    for use in wielded:
        for trait in use.traits:
            if (amount := trait.definition.effects.get(effect)) is None:
                continue
            rule, why_not = trait.rule, use.idle(trait)
            if not why_not and use is not used:
                if effect.passive or trait.definition.when is When.WIELDED:
                    rule = "wielded-features"
                else:
                    rule, why_not = "two-weapon-choice", "that weapon is not the one used"
            label = trait.name if use is used else f"{trait.name} ({use.arm.id})"
            rival = not why_not and amount * effect.better > 0 and not trait.definition.stacks
            yield _Offer(use, trait.name, Step(rule, label, amount, why_not=why_not), rival)


def _unstacked(offers: Sequence[_Offer], likeness: Callable[[_Offer], str]) -> tuple[Step, ...]:
    """Among benefits that are alike, only the weapon that gives the most counts."""
    worth: dict[str, Counter[Use]] = {}
    for offer in offers:
        if offer.rival:
            worth.setdefault(likeness(offer), Counter())[offer.use] += abs(int(offer.step.value))
    return tuple(
        replace(offer.step, rule="wielded-features", why_not="identical benefits do not stack")
        if offer.rival and worth[likeness(offer)].most_common(1)[0][0] is not offer.use
        else offer.step
        for offer in offers
    )


def speed_of(referee: Referee, wielded: Sequence[Use], used: Use) -> int:
    return max(used.weapon.speed + int(total(modifiers(referee, SPEED, wielded, used))), 0)
