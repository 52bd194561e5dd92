"""A weapon as it is about to be used: all that depends on neither the target nor the state."""

from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.oldschool import hands, materials, pummeling
from pommel.games.oldschool.classes import Iteratives, iteratives_by_level
from pommel.games.oldschool.figures import AMMUNITION, DEXTERITY, STRENGTH, ability
from pommel.games.oldschool.scale import Size
from pommel.games.oldschool.situation import Fitting, Grip, Material, Situation
from pommel.games.oldschool.training import Training, training, untrained
from pommel.games.oldschool.weapon import WEAPONS, Kind, Weapon
from pommel.kernel import Catalog, Referee, Step, counted, setup

Arm = setup.Arm[Weapon, Situation]
Setup = setup.Setup[Weapon, Situation]

ARMS_REACH_FT = 5
_FITTED_TYPES = {Fitting.SPIKES: "piercing", Fitting.BLADES: "slashing", Fitting.HOOKS: "slashing"}


class Mode(Enum):
    MELEE = auto()
    THROWN = auto()
    SHOT = auto()


class Use(Struct, frozen=True, kw_only=True, eq=False):
    """`weapon` has the figures that apply, which `stand` explains if they are another weapon's. `rate` is
    the attacks in its routine. `stock` names the supply that it draws on, if any. `part` counts the attacks that
    its stat line prints before it."""

    arm: Arm
    catalog: Catalog
    weapon: Weapon
    stand: tuple[str, str] | None
    mode: Mode
    hands: int
    hands_full: bool
    secondary: bool
    pummels: bool
    training: Training
    attack: tuple[Step, ...]
    damage: tuple[Step, ...]
    rate: int
    iteratives: Iteratives
    stock: str
    shot_price_gp: Fraction | None
    brittle: bool
    part: int = 0

    @property
    def id(self) -> str:
        return self.arm.id

    @property
    def situation(self) -> Situation:
        return self.arm.situation

    @property
    def speed(self) -> int | None:
        """A weapon made for a giant keeps the speed of the usual one."""
        if self.mode is not Mode.MELEE:
            return self.situation.speed
        return self.situation.speed or (1 if self.situation.natural else self.weapon.speed)

    @property
    def claw(self) -> bool:
        return hands.is_claw(self.weapon, self.situation)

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

    @property
    def stacks(self) -> bool:
        """Whether the stock counts weapons like this one, and not its ammunition."""
        return self.arm.weapon.leaves_hand

    @property
    def tarnishes(self) -> bool:
        return self.situation.material is Material.SILVER and self.mode is not Mode.SHOT


def second_arm(setup: Setup, text: str) -> Arm:
    """Another weapon of the round. It pummels if the round is a pummel, unless its own options say."""
    arm = setup.other_arm(text)
    return replace(arm, situation=replace(arm.situation, pummel=arm.own.get("pummel", setup.situation.pummel)))


def ready(referee: Referee, arm: Arm, catalog: Catalog, grip: Grip | None, *, paired: bool = False) -> Use:
    """Refuses whatever no state could allow. `paired` marks either weapon of two."""
    own, situation = arm.weapon, arm.situation
    mode = _mode(referee, own, situation)
    pummels = situation.pummel or (own.fist and not situation.lethal_fists and not arm.printed)
    materials.check_material(referee, own, situation)
    skill = _skill(referee, catalog, arm, pummels)
    if "versatile" in own.traits and grip is None:
        grip = Grip.ONE if situation.wielder_shield or pummels else Grip.TWO
    held, stand = _as_held(referee, catalog, arm, grip, skill)
    used = hands.hands_used(referee, held, situation, grip, lance="lances" in own.traits, thrown=mode is Mode.THROWN)
    for reason in hands.body_limits(own, situation):
        referee.forbid("body-limits", reason)
    if mode is Mode.MELEE and (reason := hands.cramped(held, situation)):
        referee.forbid("space", reason)
    if situation.fitted:
        held = _fitted(referee, held, situation.fitted)
    if pummels:
        held, stand = pummeling.as_pummel(referee, catalog, arm, one_handed=used == 1 and mode is Mode.MELEE)
    one_free = used == 1 and not (paired or situation.wielder_shield or grip is Grip.OFF)
    rate = max(int(own.fire_rate), 1) if mode is Mode.SHOT or (mode is Mode.THROWN and (one_free or used == 2)) else 1
    return Use(
        arm=arm,
        catalog=catalog,
        weapon=held,
        stand=stand,
        mode=mode,
        hands=used,
        hands_full=not one_free,
        secondary=grip is Grip.OFF,
        pummels=pummels,
        training=skill,
        attack=counted(
            *_attack(referee, catalog, arm, mode, pummels),
            skill.penalty,
            *_two_weapons(referee, catalog, arm, grip, paired, mode),
        ),
        damage=counted(*_damage(referee, catalog, arm, mode, pummels)),
        rate=arm.printed.count if arm.printed and (arm.printed.count > 1 or "routine" in own.traits) else rate,
        iteratives=_iteratives(referee, catalog, arm),
        stock=stock_name(catalog, own, situation),
        shot_price_gp=materials.shot_price_gp(referee, catalog, own, situation) if mode is Mode.SHOT else None,
        brittle=materials.brittle(referee, own, situation),
    )


def _iteratives(referee: Referee, catalog: Catalog, arm: Arm) -> Iteratives:
    situation = arm.situation
    if situation.multi_attack is not None:
        return Iteratives(situation.multi_attack)
    if hands.is_claw(arm.weapon, situation):
        return Iteratives()
    earned = referee.recall(iteratives_by_level, catalog, situation.classes, situation.level)
    if earned.count and arm.printed:
        referee.assume("attacks-by-level", "a stat line makes only the attacks that it prints (see --multi-attack)")
        return Iteratives()
    return earned


def stock_name(catalog: Catalog, weapon: Weapon, situation: Situation) -> str:
    if weapon.kind is Kind.LAUNCHED:
        listed = catalog.get(AMMUNITION, weapon.ammunition)
        return of_material(listed.name if listed else weapon.ammunition, situation.material)
    return of_material(weapon.name, situation.material) if weapon.leaves_hand else ""


def of_material(name: str, material: Material) -> str:
    return name if material is Material.ORDINARY else f"{material.adjective.capitalize()} {name.lower()}"


def _mode(referee: Referee, weapon: Weapon, situation: Situation) -> Mode:
    if not weapon.melee:
        return Mode.SHOT if weapon.kind is Kind.LAUNCHED else Mode.THROWN
    if not weapon.ranges_ft:
        if situation.thrown:
            referee.forbid("range", f"{weapon.name} is not made for throwing. Leave out --thrown.")
        return Mode.MELEE
    far = (situation.distance or 0) > max(hands.length_ft(weapon, situation), Fraction(ARMS_REACH_FT))
    return Mode.THROWN if (far if situation.thrown is None else situation.thrown) else Mode.MELEE


def _skill(referee: Referee, catalog: Catalog, arm: Arm, pummels: bool) -> Training:
    weapon, situation = arm.weapon, arm.situation
    if arm.printed and situation.proficient is not False:
        return Training(fixed=hands.is_claw(weapon, situation) and not pummels)
    if pummels and "pummel" not in weapon.traits:
        return pummeling.skill(referee, catalog, weapon, situation)
    if rule := materials.clumsy(weapon, situation):
        return untrained(referee, catalog, situation, "improvised weapon", rule, fixed=True)
    skill = training(referee, catalog, weapon, situation)
    if weapon.entangles and not skill.proficient and referee.ruling("untrained-entangling") == "barred":
        referee.forbid("entangling-weapons", f"{weapon.name} cannot be used without its own proficiency.")
    return skill


def _as_held(
    referee: Referee, catalog: Catalog, arm: Arm, grip: Grip | None, skill: Training
) -> tuple[Weapon, tuple[str, str] | None]:
    """A bastard sword in one hand, and a lance on foot, have another weapon's figures."""
    weapon, situation = arm.weapon, arm.situation
    if "versatile" in weapon.traits and grip in (Grip.ONE, Grip.OFF):
        if situation.size < Size.MEDIUM or not (skill.proficient or situation.pummel):
            referee.forbid(
                "versatile", f"Only a proficient wielder of man size or more can use {weapon.name} in one hand."
            )
        rule, how = "versatile", "In one hand"
    elif "lances" in weapon.traits and not situation.mounted:
        rule, how = "lances", "On foot"
    else:
        return weapon, None
    other = catalog.find(WEAPONS, weapon.traits[rule], referee)
    held = replace(other, name=weapon.name, riders=weapon.riders)
    if rule == "versatile":
        held = replace(held, traits=weapon.traits, length_ft=weapon.length_ft)
    return held, (rule, f"{how} it has the figures of {other.name}.")


def _fitted(referee: Referee, weapon: Weapon, fitting: Fitting) -> Weapon:
    if weapon.traits.get("snag") != "metal" and "envelop" not in weapon.traits:
        referee.forbid("entangling-weapons", f"Only a chain or a net is fitted with {fitting}. Leave out --fitted.")
    return replace(weapon, types=(_FITTED_TYPES[fitting],))


def _magic(arm: Arm, pummels: bool, rule: str) -> Step:
    plus = arm.situation.plus or (arm.printed.enhancement if arm.printed else 0)
    return Step(
        "pummel" if pummels else rule, "magic", plus, why_not="it does not pummel as magic" * (pummels and bool(plus))
    )


def _attack(referee: Referee, catalog: Catalog, arm: Arm, mode: Mode, pummels: bool) -> Iterator[Step]:
    situation = arm.situation
    if arm.printed and arm.printed.attack is not None:
        yield Step("attack-roll", "printed bonus", arm.printed.attack)
    else:
        if mode is not Mode.SHOT:
            row = ability(referee, catalog, STRENGTH, situation.strength)
            yield Step("abilities", f"Strength {situation.strength}", row.attack)
        if mode is not Mode.MELEE:
            aim = ability(referee, catalog, DEXTERITY, situation.dex).missile
            yield Step("abilities", f"Dexterity {situation.dex}", aim)
        yield _magic(arm, pummels, "attack-roll")
    yield Step("attack-roll", "the GM's bonus", situation.attack_bonus)


def _damage(referee: Referee, catalog: Catalog, arm: Arm, mode: Mode, pummels: bool) -> Iterator[Step]:
    situation = arm.situation
    if not arm.printed:
        if mode is not Mode.SHOT:
            row = ability(referee, catalog, STRENGTH, situation.strength)
            yield Step("abilities", f"Strength {situation.strength}", row.damage)
        yield _magic(arm, pummels, "attack-roll")
    yield Step("attack-roll", "the GM's bonus", situation.damage_bonus)


def hand_penalty(referee: Referee, catalog: Catalog, situation: Situation, rule: str, *, secondary: bool) -> Step:
    referee.stand_in("two-weapons", "the two-weapon penalties")
    deftness = ability(referee, catalog, DEXTERITY, situation.dex).missile
    label = "secondary hand" if secondary else "primary of two weapons"
    label += f", with Dexterity {situation.dex}" if deftness else ""
    return Step(rule, label, min((-4 if secondary else -2) + deftness, 0))


def _two_weapons(
    referee: Referee, catalog: Catalog, arm: Arm, grip: Grip | None, paired: bool, mode: Mode
) -> Iterator[Step]:
    secondary = grip is Grip.OFF
    if secondary or paired:
        rule = "off-hand-throw" if mode is Mode.THROWN else "two-weapons"
        yield hand_penalty(referee, catalog, arm.situation, rule, secondary=secondary)
    if secondary and "shield" in arm.weapon.traits:
        yield Step("shield", "a shield as the secondary weapon", -2)
