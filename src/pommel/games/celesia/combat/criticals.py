"""What a critical does besides damage: each weapon group's specialization."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.combat.defense_value import defense_of
from pommel.games.celesia.combat.defenses import defenses, shield_of
from pommel.games.celesia.combat.prepare import ReadiedWeapon
from pommel.games.celesia.combat.saves import fortitude_saves
from pommel.games.celesia.combat.to_hit import Landing
from pommel.games.celesia.conditions import BLEEDING, ENFEEBLED, FLAT_FOOTED, IMMOBILE, PRONE, SLOWED, ConditionType
from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Scene
from pommel.kernel import Condition, Play, plain_damage
from pommel.toolkit.damage_types import in_words

PULL_FREE_DC = 10


class Critical(Struct, frozen=True):
    play: Play
    rule: str
    readied: ReadiedWeapon
    setup: Setup
    landing: Landing
    own_turn: bool

    def inflict(
        self, scene: Scene, kind: ConditionType, condition: Condition, text: str, dc: int | None = None
    ) -> Scene:
        return self.report(scene.with_target(kind.inflict(scene.target, condition)), text, dc)

    def report(self, scene: Scene, text: str, dc: int | None = None) -> Scene:
        self.play.effect(self.rule, text, dc)
        return scene


Specialization = Callable[[Critical, Scene], Scene]


def _inflicting(kind: ConditionType, text: str, rounds: int | None = None) -> Specialization:
    return lambda hit, scene: hit.inflict(scene, kind, kind.of(rounds), text)


def _bleed(hit: Critical, scene: Scene) -> Scene:
    situation, printed = hit.readied.arm.situation, hit.readied.arm.printed
    potency = max(situation.potency, printed.enhancement if printed else 0)
    bonus = hit.play.decide("bleed-bonus", higher=max(int(situation.quality), potency), potency=potency)
    dice = Formula((Pool(1, 4),), bonus)
    bleed = BLEEDING.of(dice=str(dice))
    if hit.play.narrating:
        before, text = BLEEDING.on(scene.target), f"The target bleeds {dice} a round until healed."
        if before and BLEEDING.stacking(before, bleed) is before:
            text = f"The target already bleeds {before.dice}, and bleed does not stack."
        hit.report(scene, text)
    return scene.with_target(BLEEDING.inflict(scene.target, bleed))


def _until_next_turn_ends(hit: Critical) -> Condition:
    return SLOWED.of(1 + hit.own_turn, to_turn_end=True)


def _slowing(slowed: Callable[[Critical], Condition], lasting: str) -> Specialization:
    def save(hit: Critical) -> Condition | None:
        dc = hit.landing.confirmation
        if failed := not fortitude_saves(hit.play, hit.rule, dc, hit.readied.arm.situation):
            text = f"The target fails Fortitude DC {dc} and is slowed 1 {lasting}."
        else:
            text = f"The target makes Fortitude DC {dc} and is not slowed."
        hit.play.effect(hit.rule, text, dc)
        return slowed(hit) if failed else None

    return lambda hit, scene: scene.with_target(SLOWED.inflict_by(scene.target, partial(save, hit)))


def _pinned(hit: Critical, scene: Scene) -> Scene:
    situation = hit.readied.arm.situation
    if situation.incorporeal or situation.by_surface is False:
        return hit.report(scene, "The target cannot be pinned to a surface.")
    stuck = f"pinned and immobile until an act and Athletics DC {PULL_FREE_DC} pull the missile free."
    if situation.by_surface is None:
        return hit.report(scene, f"If it is next to a surface, the target is {stuck}", PULL_FREE_DC)
    return hit.inflict(scene, IMMOBILE, IMMOBILE.of(), f"The target is {stuck}", PULL_FREE_DC)


def _knocked_back(hit: Critical, scene: Scene) -> Scene:
    return hit.report(scene, f"The target is knocked back {5 if hit.readied.arm.situation.short_knockback else 10} ft.")


_Bystanders = list[tuple[int, Situation]]


def _carrying_on(where: str, exposed: Callable[[Critical, _Bystanders], _Bystanders]) -> Specialization:
    def carry(hit: Critical, scene: Scene) -> Scene:
        numbers, catalog = hit.readied.numbers, hit.setup.catalog
        if not hit.setup.others:
            if hit.play.narrating:
                hit.report(scene, f"One creature {where} takes {numbers.dice} if its DV is below {hit.landing.total}.")
            return scene
        total = hit.landing.total
        penetrates = numbers.shield_ignored is not None
        for index, other in exposed(hit, list(enumerate(hit.setup.others, 1))):
            if defense_of(other, scene.who(index), shield_of(other, catalog) if penetrates else None) < total:
                stages = defenses(hit.play, other, catalog, hit.readied.qualities, penetrates)
                blow = plain_damage(hit.rule, "weapon", numbers.dice, stages, in_words(hit.readied.types))
                title = f"damage to {other.target_name}"
                hit.play.deal(replace(blow, title=title, lethal=int(numbers.lethal)), index)
                return hit.report(scene, f"The attack carries on into {other.target_name}.")
        return hit.report(scene, f"The attack roll of {total} beats no creature {where}.")

    return carry


def _within_reach(hit: Critical, others: _Bystanders) -> _Bystanders:
    return [
        each
        for each in others
        if (each[1].distance or 0) <= hit.readied.reach_ft and hit.readied.is_beside_target(each[1])
    ]


def _next_in_line(hit: Critical, others: _Bystanders) -> _Bystanders:
    near = hit.readied.arm.situation.distance or 0
    far = hit.readied.near_ft * hit.readied.increments
    behind = [each for each in others if near <= (each[1].distance or 0) <= far]
    return sorted(behind, key=lambda each: each[1].distance or 0)[:1]


_prone = _inflicting(PRONE, "The target is knocked prone.")

GROUPS: dict[str, Specialization] = {
    "axe": _carrying_on("beside the target and within reach", _within_reach),
    "bow": _pinned,
    "brawling": _slowing(_until_next_turn_ends, "until the wielder's next turn ends"),
    "club": _knocked_back,
    "dart": _bleed,
    "firearm": _carrying_on("next in line and in the same range increment", _next_in_line),
    "flail": _prone,
    "hammer": _prone,
    "knife": _bleed,
    "pick": lambda hit, scene: hit.report(scene, "The pick bites deep, for 1 more damage a die."),
    "polearm": lambda hit, scene: hit.report(scene, "The target is moved 5 ft., any way the wielder likes."),
    "shield": lambda hit, scene: hit.report(scene, "The target is knocked back 5 ft."),
    "sling": _slowing(lambda _: SLOWED.of(1), "for 1 round"),
    "spear": _inflicting(ENFEEBLED, "The target is enfeebled 1 for 1 round.", 1),
    "sword": _inflicting(FLAT_FOOTED, "The target is flat-footed for 1 round.", 1),
}
CARRYING_ON = ("axe", "firearm")


def specialize(
    play: Play, readied: ReadiedWeapon, setup: Setup, landing: Landing, scene: Scene, own_turn: bool
) -> Scene:
    if (group := readied.arm.weapon.group) not in GROUPS:
        return scene
    return GROUPS[group](Critical(play, f"group-{group}", readied, setup, landing, own_turn), scene)
