"""What a critical does besides damage: each weapon group's specialization, and the traits that add to it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool, formula
from pommel.games.celesia.defenses import defenses, shield_of
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.saves import saves
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Scene
from pommel.games.celesia.strike import Landing
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.use import Use
from pommel.kernel.damage import plain_damage
from pommel.kernel.play import Play
from pommel.kernel.state import Condition

PULL_FREE_DC = 10


class Critical(Struct, frozen=True):
    play: Play
    rule: str
    use: Use
    setup: Setup
    landing: Landing

    def inflict(self, scene: Scene, condition: Condition, text: str, dc: int | None = None) -> Scene:
        self.play.effect(self.rule, text, dc)
        return scene.with_target(scene.target.with_condition(condition))

    def report(self, scene: Scene, text: str, dc: int | None = None) -> Scene:
        self.play.effect(self.rule, text, dc)
        return scene


Specialization = Callable[[Critical, Scene], Scene]


def _prone(hit: Critical, scene: Scene) -> Scene:
    return hit.inflict(scene, Condition("prone"), "The target is knocked prone.")


def _flat_footed(hit: Critical, scene: Scene) -> Scene:
    return hit.inflict(scene, Condition("flat-footed", 1), "The target is flat-footed for 1 round.")


def _enfeebled(hit: Critical, scene: Scene) -> Scene:
    return hit.inflict(scene, Condition("enfeebled", 1), "The target is enfeebled 1 for 1 round.")


def _bleed(hit: Critical, scene: Scene) -> Scene:
    situation, printed = hit.use.arm.situation, hit.use.arm.printed
    potency = max(situation.potency, printed.enhancement if printed else 0)
    bonus = hit.play.decide("bleed-bonus", higher=max(int(situation.quality), potency), potency=potency)
    dice = Formula((Pool(1, 4),), bonus)
    before = scene.target.condition("bleeding")
    if before and before.dice and formula(before.dice).mean >= dice.mean:
        return hit.report(scene, f"The target already bleeds {before.dice}, and bleed does not stack.")
    return hit.inflict(scene, Condition("bleeding", dice=str(dice)), f"The target bleeds {dice} a round until healed.")


def _slowing(condition: Condition, lasting: str) -> Specialization:
    def slow(hit: Critical, scene: Scene) -> Scene:
        fortitude, dc = hit.use.arm.situation.fortitude, hit.landing.confirmation
        if fortitude is None:
            return hit.report(scene, f"Fortitude DC {dc}, or the target is slowed 1 {lasting}.", dc)
        if saves(hit.play, hit.rule, "Fortitude", fortitude, dc):
            return hit.report(scene, f"The target makes Fortitude DC {dc} and is not slowed.", dc)
        return hit.inflict(scene, condition, f"The target fails Fortitude DC {dc} and is slowed 1 {lasting}.", dc)

    return slow


def _pinned(hit: Critical, scene: Scene) -> Scene:
    situation = hit.use.arm.situation
    if situation.incorporeal or situation.by_surface is False:
        return hit.report(scene, "The target cannot be pinned to a surface.")
    stuck = f"pinned and immobile until an act and Athletics DC {PULL_FREE_DC} pull the missile free."
    if situation.by_surface is None:
        return hit.report(scene, f"If it is next to a surface, the target is {stuck}", PULL_FREE_DC)
    return hit.inflict(scene, Condition("immobile"), f"The target is {stuck}", PULL_FREE_DC)


def _knocked_back(hit: Critical, scene: Scene) -> Scene:
    return hit.report(scene, f"The target is knocked back {5 if hit.use.arm.situation.short_knockback else 10} ft.")


_Bystanders = list[tuple[int, Situation]]


def _carrying_on(where: str, exposed: Callable[[Critical, _Bystanders], _Bystanders]) -> Specialization:
    def carry(hit: Critical, scene: Scene) -> Scene:
        numbers, total, catalog = hit.use.numbers, hit.landing.total, hit.setup.catalog
        if not hit.setup.others:
            return hit.report(scene, f"One creature {where} takes {numbers.dice} if its DV is below {total}.")
        penetrates = numbers.shield_ignored is not None
        for index, other in exposed(hit, list(enumerate(hit.setup.others, 1))):
            if _defense(other) - penetrates * shield_of(other, catalog) < total:
                stages = defenses(hit.play, other, catalog, hit.use.qualities, penetrates)
                blow = plain_damage(hit.rule, "weapon", numbers.dice, stages, in_words(hit.use.types))
                title = f"damage to {other.target_name}"
                hit.play.deal(replace(blow, title=title, lethal=int(numbers.lethal)), index)
                return hit.report(scene, f"The attack carries on into {other.target_name}.")
        return hit.report(scene, f"The attack roll of {total} beats no creature {where}.")

    return carry


def _defense(other: Situation) -> int:
    return other.flat_footed_defense if other.flat_footed and other.flat_footed_defense is not None else other.defense


def _within_reach(hit: Critical, others: _Bystanders) -> _Bystanders:
    return [
        each for each in others if (each[1].distance or 0) <= hit.use.reach_ft and hit.use.is_beside_target(each[1])
    ]


def _next_in_line(hit: Critical, others: _Bystanders) -> _Bystanders:
    near = hit.use.arm.situation.distance or 0
    far = hit.use.near_ft * hit.use.increments
    behind = [each for each in others if near <= (each[1].distance or 0) <= far]
    return sorted(behind, key=lambda each: each[1].distance or 0)[:1]


_GROUPS: dict[str, Specialization] = {
    "axe": _carrying_on("beside the target and within reach", _within_reach),
    "bow": _pinned,
    "brawling": _slowing(Condition("slowed", 2, to_turn_end=True), "until the wielder's next turn ends"),
    "club": _knocked_back,
    "dart": _bleed,
    "firearm": _carrying_on("next in line and in the same range increment", _next_in_line),
    "flail": _prone,
    "hammer": _prone,
    "knife": _bleed,
    "pick": lambda hit, scene: hit.report(scene, "The pick bites deep, for 1 more damage a die."),
    "polearm": lambda hit, scene: hit.report(scene, "The target is moved 5 ft., any way the wielder likes."),
    "shield": lambda hit, scene: hit.report(scene, "The target is knocked back 5 ft."),
    "sling": _slowing(Condition("slowed", 1), "for 1 round"),
    "spear": _enfeebled,
    "sword": _flat_footed,
}
GROUPS = frozenset(_GROUPS)
CARRYING_ON = ("axe", "firearm")


def _free_maneuver(hit: Critical, scene: Scene) -> Scene:
    hit.play.effect(hit.rule, f"The wielder may try a {hit.rule} maneuver as a free action.")
    return scene.with_actor(scene.actor.noting(free_maneuver=hit.rule))


def critical_effects(use: Use) -> list[tuple[str, Specialization]]:
    """Each effect of this weapon's critical, with its rule."""
    weapon = use.arm.weapon
    effects = [(f"group-{weapon.group}", _GROUPS[weapon.group])] if weapon.group in _GROUPS else []
    for id in weapon.traits:
        if TRAITS[id].critical:
            effects.append((id, _prone if TRAITS[id].critical == "prone" else _free_maneuver))
    return effects


def lasting_effects(use: Use, *, footing_matters: bool, bystanders: bool) -> tuple[tuple[str, Specialization], ...]:
    """Those that can change any damage, and so the only ones that the odds follow."""
    carries = bystanders and use.arm.weapon.group in CARRYING_ON
    return tuple(
        [
            (rule, effect)
            for rule, effect in critical_effects(use)
            if effect in (_prone, _bleed) or (effect is _flat_footed and footing_matters) or carries
        ]
    )
