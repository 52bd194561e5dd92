"""A weapon made ready for one way of attacking: all that depends on neither the target nor the state."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.oldschool.combat.ammunition import Supply, supply_for
from pommel.games.oldschool.combat.bonuses import attack_bonuses, damage_bonuses, hand_penalty
from pommel.games.oldschool.combat.classes import Iteratives, Training, iteratives_by_level, untrained
from pommel.games.oldschool.combat.pummeling import as_pummel, pummel_training
from pommel.games.oldschool.combat.training import training
from pommel.games.oldschool.combat.wielding import (
    Wielding,
    check_body,
    check_space,
    is_claw,
    length_ft,
    mode_of,
    wielding_of,
)
from pommel.games.oldschool.conditions import DISMOUNTED
from pommel.games.oldschool.equipment.materials import brittle, check_material, clumsy
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.weapon import Arm, Weapon
from pommel.games.oldschool.options import AttackMode, Fitting, Grip, Situation
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.hooks import Borrowing, Form, Remark, Way
from pommel.kernel import Catalog, Referee, Step, counted, reused
from pommel.messages import Message

_FITTED_TYPES = {Fitting.SPIKES: "piercing", Fitting.BLADES: "slashing", Fitting.HOOKS: "slashing"}
_AS_PRINTED = Message("a stat line makes only the attacks that it prints (see {multi_attack})")


class ReadiedWeapon(Struct, frozen=True, kw_only=True, eq=False):
    """`weapon` has the figures that apply, and `remark` explains any that are another weapon's. `attack` includes the
    `hand_penalties`. `rate` is the attacks in its routine; `part` counts those that its stat line prints before it."""

    arm: Arm
    catalog: Catalog
    weapon: Weapon
    remark: Remark | None
    form: Form
    wielding: Wielding
    training: Training
    supply: Supply
    attack: tuple[Step, ...]
    hand_penalties: tuple[Step, ...]
    damage: tuple[Step, ...]
    rate: int
    iteratives: Iteratives
    brittle: bool
    part: int = 0

    @property
    def id(self) -> str:
        return self.arm.id

    @property
    def situation(self) -> Situation:
        return self.arm.situation

    @property
    def melee(self) -> bool:
        return self.wielding.mode is AttackMode.MELEE

    @property
    def speed(self) -> int | None:
        """A weapon made for a giant keeps the speed of the usual one."""
        if not self.melee:
            return self.situation.speed
        return self.situation.speed or (1 if self.situation.natural else self.weapon.speed)

    @property
    def length_ft(self) -> Fraction:
        return length_ft(self.weapon, self.situation)

    @property
    def claw(self) -> bool:
        return is_claw(self.weapon, self.situation)

    @property
    def routine(self) -> str:
        """What a round's routine goes by. Two daggers share one, but each claw has its own."""
        if self.part:
            return f"{self.id} (attack {self.part + 1})"
        return self.id if self.claw else self.arm.weapon.name

    @property
    def has_total(self) -> bool:
        """Whether its stat line prints an attack bonus."""
        return self.arm.printed is not None and self.arm.printed.attack is not None

    def skilled_in(self, way: Way) -> bool:
        return self.training.proficient and self.weapon.traits.permit(way)


def ready(referee: Referee, arm: Arm, catalog: Catalog, grip: Grip | None, *, paired: bool = False) -> ReadiedWeapon:
    """Refuses whatever no state could allow. `paired` marks either weapon of two."""
    own, situation = arm.weapon, arm.situation
    mode = mode_of(referee, own, situation)
    pummels = situation.pummel or (own.fist and not situation.lethal_fists and not arm.printed)
    check_material(referee, own, situation)
    skill = _skill(referee, catalog, arm, pummels)
    form = Form(arm.id, own.name, situation, own.features, skill.proficient, pummels, grip)
    for trait, argument in own.traits:
        form = trait.shape(referee, form, argument) if trait.shape else form
    held, remark = _borrowed(referee, catalog, own, form.borrows) if form.borrows else (own, None)
    wielding = wielding_of(referee, replace(own, size=held.size), form, mode, paired=paired)
    check_body(referee, own, situation)
    if mode is AttackMode.MELEE:
        check_space(referee, held, situation)
    if situation.fitted:
        held = _fitted(referee, held, situation.fitted)
    if pummels:
        held, remark = as_pummel(referee, catalog, arm, one_handed=wielding.hands == 1 and mode is AttackMode.MELEE)
    attack, penalties = counted(*attack_bonuses(referee, catalog, arm, mode, pummels), skill.penalty), form.attack
    if wielding.secondary or paired:
        rule = "off-hand-throw" if mode is AttackMode.THROWN else "two-weapons"
        penalties = counted(hand_penalty(referee, catalog, situation, rule, secondary=wielding.secondary), *penalties)
    return ReadiedWeapon(
        arm=arm,
        catalog=catalog,
        weapon=held,
        remark=remark,
        form=form,
        wielding=wielding,
        training=skill,
        attack=attack + penalties,
        hand_penalties=penalties,
        damage=counted(*damage_bonuses(referee, catalog, arm, mode, form)),
        rate=_rate(arm, wielding),
        iteratives=_iteratives(referee, catalog, arm),
        supply=supply_for(referee, arm, catalog),
        brittle=brittle(referee, own, situation),
    )


def on_foot_if_dismounted(referee: Referee, readied: ReadiedWeapon, wielder: Fighter) -> ReadiedWeapon:
    return _on_foot(referee, readied) if readied.situation.mounted and DISMOUNTED.on(wielder) else readied


@reused
def _on_foot(referee: Referee, readied: ReadiedWeapon) -> ReadiedWeapon:
    arm = replace(readied.arm, situation=replace(readied.situation, mounted=False))
    afoot = ready(referee, arm, readied.catalog, readied.form.grip, paired=readied.wielding.paired)
    return replace(afoot, part=readied.part, rate=readied.rate, iteratives=readied.iteratives)


def _rate(arm: Arm, wielding: Wielding) -> int:
    if arm.printed and (arm.printed.count > 1 or arm.weapon.features.routine):
        return arm.printed.count
    one_handed = wielding.mode is AttackMode.THROWN and wielding.hands == 1 and wielding.hands_full
    return 1 if wielding.mode is AttackMode.MELEE or one_handed else max(int(arm.weapon.fire_rate), 1)


def _iteratives(referee: Referee, catalog: Catalog, arm: Arm) -> Iteratives:
    situation = arm.situation
    if situation.multi_attack is not None:
        return Iteratives(situation.multi_attack)
    if is_claw(arm.weapon, situation):
        return Iteratives()
    earned = iteratives_by_level(referee, catalog, situation.classes, situation.level)
    if earned.count and arm.printed:
        referee.assume("attacks-by-level", _AS_PRINTED)
        return Iteratives()
    return earned


def _skill(referee: Referee, catalog: Catalog, arm: Arm, pummels: bool) -> Training:
    weapon, situation = arm.weapon, arm.situation
    if arm.printed and situation.proficient is not False:
        return Training(fixed=is_claw(weapon, situation) and not pummels)
    if pummels and not weapon.traits.permit(Way.PUMMELING):
        return pummel_training(referee, catalog, weapon, situation)
    if rule := clumsy(weapon, situation):
        return untrained(referee, catalog, situation, "improvised weapon", rule, fixed=True)
    skill = training(referee, catalog, weapon, situation)
    if not skill.proficient and weapon.entangles and referee.ruling("untrained-entangling") == "barred":
        referee.forbid("entangling-weapons", f"{weapon.name} cannot be used without its own proficiency.")
    return skill


def _borrowed(referee: Referee, catalog: Catalog, weapon: Weapon, borrows: Borrowing) -> tuple[Weapon, Remark]:
    other = catalog.find(WEAPONS, borrows.weapon, referee)
    held = replace(other, name=weapon.name, riders=weapon.riders)
    if borrows.keeps_traits:
        held = replace(held, traits=weapon.traits, features=weapon.features, length_ft=weapon.length_ft)
    return held, (borrows.rule, f"{borrows.when} it has the figures of {other.name}.")


def _fitted(referee: Referee, weapon: Weapon, fitting: Fitting) -> Weapon:
    if not weapon.features.takes_fittings:
        why = Message("Only a chain or a net is fitted with {}. Leave out {fitted}.", fitting)
        referee.forbid("entangling-weapons", why)
    return replace(weapon, types=(_FITTED_TYPES[fitting],))
