"""A weapon in a wielder's hands: all that holds for every attack, whatever the state."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.errors import BadInput
from pommel.games.starfinder.criticals import CRITICALS, Afflict
from pommel.games.starfinder.damage import Payload, Portion
from pommel.games.starfinder.foes import Foe, foes_of
from pommel.games.starfinder.gear import CRYSTALS, Ammunition
from pommel.games.starfinder.harm import Impact, Types, abbreviated, armor_class_for, damage_types
from pommel.games.starfinder.properties import PROPERTIES, Form
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Fighter, Item
from pommel.games.starfinder.statlines import multiattacks, printed_dc
from pommel.games.starfinder.supply import Supply, launched, supply_of, thrown_supply
from pommel.games.starfinder.weapon import SOLAR_WEAPON, Kind, Weapon
from pommel.games.starfinder.wielder import Arm, Setup, check_hold, is_proficient, penalties, printed_attack
from pommel.kernel import Referee, Step, counted, terms, weapon_of
from pommel.parsing.cells import Rider

SPECIALIZATION_LEVEL = 3
_D6 = formula("1d6")


class Use(Struct, frozen=True, eq=False):
    """`weapon` is as it strikes: a launcher has its load's dice and level, and a solar weapon its crystal's.
    `attack` has the steps that help or come from the wielder, and `penalties` those that lower DCs too.
    `load` is a launcher's."""

    arm: Arm
    weapon: Weapon
    load: Weapon | Ammunition | None
    foes: tuple[Foe, ...]
    melee: bool
    armor_class: str
    attack: tuple[Step, ...]
    penalties: tuple[Step, ...]
    dc: int
    printed_dc: int | None
    multiattacks: int
    payload: Payload
    on_hit: tuple[tuple[Afflict, Any], ...]
    on_critical: tuple[tuple[Afflict, Any], ...]
    supply: Supply | None
    throw: Supply | None
    fresh: Item

    @property
    def fused(self) -> bool:
        return bool(self.arm.situation.fusion and self.payload.portions)

    @property
    def explodes(self) -> bool:
        return not self.melee and self.weapon.form.area == "explode"

    @property
    def is_grenade(self) -> bool:
        return _is_grenade(self.weapon, self.load)

    def item(self, actor: Fighter) -> Item:
        item = actor.item(self.fresh.id)
        return self.fresh if item is None else item


def ready(referee: Referee, setup: Setup, unpowered: bool = False) -> Use:
    arm, catalog = setup.main, setup.catalog
    weapon, situation = arm.weapon, arm.situation
    check_hold(referee, arm)
    load = launched(referee, weapon, situation.ammo, catalog) if weapon.launcher else None
    supply = supply_of(referee, weapon, situation, catalog, load)
    thrown = _is_thrown(referee, weapon, situation)
    melee = weapon.kind.melee and not thrown
    striking = _as_club(weapon) if unpowered else _with_crystal(referee, setup, _with_load(weapon, load))
    improvised = unpowered or situation.improvised
    types = _types(referee, striking, situation, improvised)
    ability = _ability(referee, striking.form, situation, melee, thrown)
    bonuses = () if striking.dice is None else _bonuses(referee, arm, striking, load, thrown, improvised)
    return Use(
        arm,
        striking,
        load,
        foes_of(setup.situation, setup.others),
        melee,
        armor_class_for(types),
        printed_attack(arm) or counted(Step("attack-roll", "base attack bonus", situation.base_attack), ability),
        penalties(referee, arm, striking, improvised),
        10 + striking.level // 2 + (situation.dex if _is_grenade(striking, load) else int(ability.value)),
        printed_dc(arm.printed) if situation.save_dc is None else situation.save_dc,
        multiattacks(arm.printed),
        _payload(referee, arm, striking, damage_types(situation.fusion) or types, bonuses),
        tuple([(hook, each) for id, each in striking.properties.items() if (hook := PROPERTIES[id].afflict)]),
        tuple([(hook, each) for id, each in striking.criticals.items() if (hook := CRITICALS[id].afflict)]),
        supply,
        thrown_supply(weapon) if thrown else None,
        supply.fresh(arm.id) if supply else Item(arm.id),
    )


def _is_grenade(weapon: Weapon, load: Weapon | Ammunition | None) -> bool:
    return weapon.kind is Kind.GRENADE or isinstance(load, Weapon)


def _is_thrown(referee: Referee, weapon: Weapon, situation: Situation) -> bool:
    if weapon.throwable:
        return bool(situation.thrown) or not weapon.kind.melee
    if situation.thrown:
        referee.forbid("thrown", f"{weapon.name} lacks the thrown property. Leave out --thrown.")
    return bool(situation.thrown)


def _as_club(weapon: Weapon) -> Weapon:
    form = Form(archaic=True, throwable=weapon.form.throwable)
    return replace(
        weapon,
        name="Club",
        dice=_D6,
        types=(("bludgeoning",),),
        riders=(),
        properties={},
        criticals={},
        form=form,
    )


def _with_load(weapon: Weapon, load: Weapon | Ammunition | None) -> Weapon:
    """A launcher with its load's explosion. Dice of its own, as from a stat line, stand."""
    if load is None:
        return weapon
    if isinstance(load, Weapon):
        burst, dice, types = load.form.burst, load.dice, load.types
        weapon = replace(
            weapon,
            riders=weapon.riders + load.riders,
            form=replace(weapon.form, lethal=weapon.form.lethal and load.form.lethal),
        )
    else:
        assert load.burst is not None
        burst, dice, types = load.burst, load.burst.dice, (load.burst.types,)
    if weapon.dice is not None:
        dice, types = weapon.dice, weapon.types
    form = replace(weapon.form, area="explode", burst=burst)
    return replace(weapon, level=load.level, dice=dice, types=types, form=form)


def crystal_named(referee: Referee, setup: Setup) -> Weapon:
    """From the crystals, or from the weapons, where an imported one lands."""
    name = setup.situation.crystal
    imported = setup.catalog.get(WEAPONS, name)
    return imported if imported and imported.kind is Kind.CRYSTAL else setup.catalog.find(CRYSTALS, name, referee)


def _with_crystal(referee: Referee, setup: Setup, weapon: Weapon) -> Weapon:
    if weapon.kind is Kind.CRYSTAL:
        how = f"'{SOLAR_WEAPON} (2d6 S)' with --crystal gives other dice"
        referee.assume("solarian-crystal", f"the crystal is in a solar weapon that deals 1d6 B; {how}")
        crystal, weapon = (
            weapon,
            replace(weapon, name=SOLAR_WEAPON, dice=_D6, types=(("bludgeoning",),), riders=()),
        )
    elif setup.situation.crystal:
        crystal = crystal_named(referee, setup)
        if weapon.name.lower() != SOLAR_WEAPON:
            how = f"Give the weapon as '{SOLAR_WEAPON} (1d6 S)', with its own dice."
            referee.forbid("solarian-crystal", f"A crystal does nothing in {weapon.name}. {how}")
    else:
        return weapon
    added = (Rider(crystal.dice, " & ".join(crystal.types[0])),) if crystal.dice else ()
    criticals = weapon.criticals | crystal.criticals
    return replace(weapon, level=crystal.level, riders=added + weapon.riders, criticals=criticals)


def _types(referee: Referee, weapon: Weapon, situation: Situation, improvised: bool) -> Types:
    chosen = damage_types(situation.damage_type)
    if chosen and not improvised and set(chosen) not in map(set, weapon.types):
        offered = " or ".join(map(abbreviated, weapon.types)) or "no damage"
        how = "Add --improvised, or alter it with --fusion."
        referee.forbid("damage-types", f"{weapon.name} deals {offered}, not {abbreviated(chosen)}. {how}")
    if not chosen and len(weapon.types) > 1:
        referee.assume("damage-types", f"--damage-type '{abbreviated(weapon.types[0])}'")
    return chosen or weapon.types[0]


def _ability(referee: Referee, form: Form, situation: Situation, melee: bool, thrown: bool) -> Step:
    strength, dex = situation.strength, situation.dex
    if not (melee or thrown):
        return Step("attack-roll", "Dexterity", dex)
    if melee and form.finesse and (dex >= strength or referee.ruling("operative-ability") == "dexterity"):
        return Step("operative", "Dexterity", dex)
    return Step("attack-roll", "Strength", strength)


def _bonuses(
    referee: Referee,
    arm: Arm,
    weapon: Weapon,
    load: Weapon | Ammunition | None,
    thrown: bool,
    improvised: bool,
) -> tuple[Step, ...]:
    situation = arm.situation
    extra = Step("attack-roll", "the GM's bonus", situation.damage_bonus)
    if why_fixed(arm, weapon):
        return counted(extra)
    strength = situation.strength if weapon.kind.melee or thrown else 0
    return counted(Step("attack-roll", "Strength", strength), _specialization(referee, arm, load, improvised), extra)


def why_fixed(arm: Arm, striking: Weapon) -> str:
    """Why the wielder adds nothing to the damage, if so. A solar weapon's line with no attack bonus gives only dice."""
    if striking.dice is None:
        return "it deals no damage"
    if arm.printed and (arm.printed.attack is not None or striking.name.lower() != SOLAR_WEAPON):
        return "the stat line's damage counts it already"
    return "a grenade adds nothing to its damage" if striking.kind is Kind.GRENADE else ""


def why_unspecialized(referee: Referee, arm: Arm, load: Weapon | Ammunition | None) -> str:
    """Why no level would give this wielder specialization with the weapon, if so."""
    if not is_proficient(arm.weapon, arm.situation):
        return "the wielder is not proficient"
    is_missile = isinstance(load, Ammunition)
    if load is None or referee.decide("launcher-specialization", missiles=is_missile, both=True, neither=False):
        return ""
    return "specialization does not add to what this launcher fires"


def _specialization(referee: Referee, arm: Arm, load: Weapon | Ammunition | None, improvised: bool) -> Step | None:
    weapon, level = arm.weapon, arm.situation.level
    if level < SPECIALIZATION_LEVEL or not arm.situation.specialized or why_unspecialized(referee, arm, load):
        return None
    if weapon.kind is Kind.SMALL_ARM or (weapon.kind.melee and weapon.form.finesse):
        step = Step("specialization", "specialization, half level", level // 2)
    else:
        step = Step("specialization", "specialization", level)
    return replace(step, why_not="the weapon is improvised") if improvised else step


def with_dice(portion: Portion, rule: str, label: str, dice: Formula) -> Portion:
    flat = counted(Step(rule, label, dice.flat))
    return Portion(portion.types, portion.dice + terms(rule, label, dice), flat + portion.bonuses)


def _payload(referee: Referee, arm: Arm, weapon: Weapon, types: Types, bonuses: tuple[Step, ...]) -> Payload:
    situation, form = arm.situation, weapon.form
    portions: dict[frozenset[str], Portion] = {}
    if weapon.dice is not None:
        label = "printed" if arm.printed and arm.printed.damage == weapon.dice else "weapon"
        portions[frozenset(types)] = with_dice(Portion(types, (), bonuses), "attack-roll", label, weapon.dice)
    elif not (form.burst or "entangle" in weapon.properties):
        referee.assume("damage", f"{weapon_of(arm.id)} lists no damage, so a hit deals none")
    has_crystal = bool(situation.crystal) or weapon.kind is Kind.CRYSTAL
    riders = [("solarian-crystal", "crystal", each) for each in weapon.riders[:has_crystal]]
    riders += [("damage-types", "extra", each) for each in weapon.riders[has_crystal:]]
    riders += [("damage-types", "extra", each) for each in (arm.printed.riders if arm.printed else ())]
    riders += [("damage-types", "the GM's", each) for each in situation.damage_dice]
    for rule, label, rider in riders:
        own = _rider_types(referee, rider) or types
        portions[frozenset(own)] = with_dice(
            portions.get(frozenset(own), Portion(own, (), ())), rule, label, rider.dice
        )
    impact = Impact(situation.material, weapon.level * form.penetrating, situation.odd_point)
    archaic = form.archaic if situation.archaic is None else situation.archaic
    return Payload(tuple(portions.values()), form.lethal, archaic, impact)


def _rider_types(referee: Referee, rider: Rider) -> Types:
    try:
        return damage_types(rider.words)
    except BadInput:
        referee.assume("damage-types", f"{rider} is untyped damage")
        return ("untyped",)
