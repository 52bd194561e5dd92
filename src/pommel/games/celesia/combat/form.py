"""The dice, damage types and range that a weapon has as it is used."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.errors import BadInput, MissingFigures
from pommel.games.celesia.combat.defenses import strongest
from pommel.games.celesia.combat.wielding import Wielding
from pommel.games.celesia.equipment.gear import Ammunition
from pommel.games.celesia.equipment.reading import WEAPONS
from pommel.games.celesia.equipment.sizes import natural_reach_ft, scaled_range_ft, stepped
from pommel.games.celesia.equipment.weapon import Arm, Kind, Weapon
from pommel.games.celesia.options import AttackMode, Grip, Situation
from pommel.games.celesia.traits.hooks import Dice, Form
from pommel.kernel import Catalog, Referee
from pommel.messages import Message
from pommel.toolkit.damage_types import in_words

DISTANCE_ARROW_FT = 10


def _dice_of(weapon: Weapon) -> Formula:
    if weapon.dice is None:
        advice = "Write a row with its name and those figures (`pommel export celesia --template` starts one)"
        lack = Message(
            "{} is listed without damage, critical or range. {} and give it with {catalog:FILE}.", weapon.name, advice
        )
        raise MissingFigures(lack, field="weapon")
    return weapon.dice


def increment_ft(referee: Referee, weapon: Weapon, steps: int) -> int:
    """The range increment after scaling. A weapon that is not made for throwing has 10 ft. at any size."""
    listed = weapon.range_ft or weapon.features.thrown_ft
    return scaled_range_ft(referee, listed, steps) if listed else 10


def range_increments(referee: Referee, arm: Arm, held: Wielding, ammo_traits: frozenset[str]) -> tuple[int, int]:
    """The feet in a range increment, and how many it is to the target."""
    weapon, distance = arm.weapon, arm.situation.distance
    # Without a distance the ruling on scaled range seldom matters, so it goes unnamed.
    asked = Referee(referee.house) if distance is None else referee
    each = increment_ft(asked, weapon, held.steps) + DISTANCE_ARROW_FT * ("distance" in ammo_traits)
    if distance is None:
        referee.assume("distance", "the target is within the first range increment")
        return each, 1
    most = 5 if held.mode is AttackMode.THROWN or weapon.muzzle_loaded else 10
    if distance > most * each:
        reach = f"{most * each:,} ft. ({most} increments of {each} ft.)"
        referee.forbid("range", f"{weapon.name} carries {reach}, and the target is at {distance:,} ft.")
    return each, max(-(-distance // each), 1)


def form_of(
    referee: Referee,
    arm: Arm,
    held: Wielding,
    second: bool,
    ammo: Ammunition | None,
    increments: int,
    catalog: Catalog,
) -> tuple[Formula, Form]:
    """The dice as listed, and the weapon as its traits shape it."""
    weapon, situation = arm.weapon, arm.situation
    dice, types = _dice_of(weapon), weapon.types
    as_printed = False
    if second and weapon.features.second_end:
        dice, types = weapon.features.second_end
    elif held.mode is AttackMode.MELEE and weapon.kind not in (Kind.MELEE, Kind.NATURAL):
        dice, types = _as_melee(weapon, ammo, catalog)
    else:
        as_printed = arm.printed is not None
    bare = Formula(dice.pools) if dice.flat and dice.pools else dice
    form = Form(
        held.mode,
        bare if as_printed else stepped(referee, bare, held.steps),
        types,
        two_handed=held.grip is Grip.TWO and held.mode is AttackMode.MELEE and not as_printed,
        pellets=ammo is not None and "pellets" in ammo.traits,
        increments=increments,
        reach_ft=natural_reach_ft(situation.size) + 5 * (max(held.larger, 0) // 2),
        dice_rule="size-scaling" if held.steps and not as_printed else f"damage-{held.mode}",
    )
    for trait, argument in weapon.traits:
        form = trait.shape(referee, form, argument) if trait.shape else form
    if situation.potency and form.dice.pools and not as_printed and referee.ruling("potency-dice") == "each":
        form = replace(form, dice=form.dice + Formula((Pool(situation.potency, form.dice.pools[0].sides),)))
    if second:
        form = replace(form, types=types, type_rules=())
    elif ammo and ammo.type and held.mode is AttackMode.PROJECTILE:
        form = replace(form, types=((ammo.type,),))
    return dice, form


def _as_melee(weapon: Weapon, ammo: Ammunition | None, catalog: Catalog) -> Dice:
    if weapon.features.melee_blow:
        return weapon.features.melee_blow
    if ammo is None or "stabbing" not in ammo.traits:
        raise BadInput(Message("{} lacks the Melee trait. Leave out {melee}.", weapon.name), field="melee")
    gauntlet = catalog.find(WEAPONS, "Gauntlet, spiked")
    return _dice_of(gauntlet), gauntlet.types


def types_dealt(weapon: Weapon, situation: Situation, form: Form, made_of: frozenset[str]) -> tuple[str, ...]:
    """The damage types asked for, or else the first that meets the least DR."""

    def stopped(types: tuple[str, ...]) -> int:
        best = strongest(situation.dr, made_of.union(types))
        return best.amount if best else 0

    offered = form.types or ((situation.damage_type,) if situation.damage_type else (),)
    if not situation.damage_type:
        return min(offered, key=stopped) if situation.dr else offered[0]
    for types in offered:
        if situation.damage_type in types:
            return types
    choices = " or ".join(map(in_words, offered))
    raise BadInput(f"{weapon.name} deals {choices} damage here, not {situation.damage_type}.", field="damage_type")
