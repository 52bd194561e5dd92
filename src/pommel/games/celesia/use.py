"""A weapon made ready for one way of attacking: all that no state can change."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.errors import BadInput, MissingFigures
from pommel.games.celesia.bonuses import attack_bonuses, damage_bonuses, lack_of_training
from pommel.games.celesia.columns import WEAPONS
from pommel.games.celesia.defenses import defenses, shield_of, strongest
from pommel.games.celesia.gear import Ammunition
from pommel.games.celesia.harm import MINIMUM, Powder, SpentArrow, in_words
from pommel.games.celesia.hold import Arm, Hold, Mode, hold
from pommel.games.celesia.riders import riders
from pommel.games.celesia.scale import scaled_range_ft, stepped
from pommel.games.celesia.situation import Grip, Situation
from pommel.games.celesia.supply import Supply, ammunition_for, supply_for
from pommel.games.celesia.traits import TRAITS, Definition, Form
from pommel.games.celesia.weapon import Kind, Weapon
from pommel.kernel.damage import Damage, DamageStage
from pommel.kernel.referee import Referee
from pommel.kernel.setup import Catalog
from pommel.kernel.steps import Step, counted

SQUARE_DEFENSE = 5
SQUARE_FT = 5
DISTANCE_ARROW_FT = 10


class Numbers(Struct, frozen=True, gc=False, kw_only=True, cache_hash=True):
    """What the dice need to know. It names no weapon, so weapons that are alike share their odds.

    `shield_ignored` is None unless a firearm is near enough to go through shield and armor. `floor` is what
    becomes of damage below 1.
    """

    situation: Situation
    mode: Mode
    attack: tuple[Step, ...]
    disadvantages: tuple[tuple[str, str], ...]
    shield_ignored: int | None
    dice: Formula
    dice_rule: str
    threat: int
    multiplier: int
    fatal_sides: int
    pick: bool
    damage: tuple[Step, ...]
    riders: tuple[Damage, ...]
    floor: tuple[DamageStage, ...]
    defenses: tuple[DamageStage, ...]
    lethal: bool
    misfire_value: int
    splash: bool

    @property
    def harmless(self) -> bool:
        return self.splash and self.dice == Formula()


class Use(Struct, frozen=True, kw_only=True, eq=False):
    """`end` says which end of a double weapon; `hooks` are the traits that watch the turn. `limit` is how
    often a natural attack may be used in a turn, and 0 for any other. `near_ft` is its reach in melee, and
    otherwise one range increment."""

    arm: Arm
    hold: Hold
    numbers: Numbers
    types: tuple[str, ...]
    qualities: frozenset[str]
    dice_count: int
    increments: int
    reach_ft: int
    near_ft: int
    acts: int
    limit: int
    end: str
    ammo: Ammunition | None
    supply: Supply | None
    hooks: tuple[Definition, ...]

    def is_beside_target(self, other: Situation) -> bool:
        """Whether a further target's distance allows it. Without `--distance` the target is anywhere near."""
        if other.distance is None:
            return True
        if (distance := self.arm.situation.distance) is None:
            return other.distance <= self.near_ft + SQUARE_FT
        return abs(other.distance - distance) <= SQUARE_FT


def need_figures(weapon: Weapon) -> Formula:
    if weapon.dice is None:
        raise MissingFigures(
            f"{weapon.name} is listed without damage, critical or range. Write a row with its name and "
            "those figures (`pommel export celesia --template` starts one) and give it with --catalog FILE.",
            field="weapon",
        )
    return weapon.dice


def ready(referee: Referee, arm: Arm, catalog: Catalog, grip: Grip | None, end: str = "") -> Use:
    """`end` is `first` or `second` for a double weapon's end in both hands, or `both` to fight with two."""
    weapon, situation = arm.weapon, arm.situation
    held = hold(referee, arm, grip, both_ends=end == "both")
    ammo = ammunition_for(referee, arm, catalog) if weapon.shoots else None
    ammo_traits = ammo.traits if ammo else frozenset()
    each_ft, increments = (0, 1) if held.mode is Mode.MELEE else _increments(referee, arm, held, ammo_traits)
    second = end == "second" or (end == "both" and grip is Grip.OFF)
    listed, form = _form(referee, arm, held, second, ammo, increments, catalog)
    if held.mode is Mode.MELEE and (situation.distance or 0) > form.reach_ft:
        hint = " Add --thrown to throw it." if "thrown" in weapon.traits else ""
        referee.forbid("reach", f"{weapon.name} reaches {form.reach_ft} ft., not {situation.distance}.{hint}")
    supply = supply_for(referee, arm, held, ammo, catalog)
    soaked = (situation.wet or situation.underwater) and held.mode is Mode.PROJECTILE
    if soaked and supply and supply.powder is Powder.BLACK:
        referee.forbid("wet-powder", "Black powder does not ignite when wet or under water. Try --powder blast.")
    magic = situation.potency or (arm.printed and arm.printed.enhancement)
    made_of = frozenset([situation.material, "magic" if magic else ""])
    types = form.types[0] if second and end == "both" and form.types else _types(weapon, situation, form, made_of)
    qualities = made_of.union(types)
    shot = weapon.kind is Kind.FIREARM and held.mode is Mode.PROJECTILE
    penetrates = shot and increments <= (1 if weapon.muzzle_loaded else 5)
    attack, damage = _bonuses(referee, arm, held, catalog)
    if listed.flat and listed.pools:
        damage = (
            Step(f"damage-{held.mode}", "printed bonus" if arm.printed else "weapon", listed.flat),
            *damage,
        )
    if form.attack or increments > 1:
        attack += counted(*form.attack, Step("range", f"range increment {increments}", 2 - 2 * increments))
    floor: tuple[DamageStage, ...] = (MINIMUM,)
    if "distance" in ammo_traits:
        lost = referee.decide("distance-arrows", every=increments, later=increments - 1)
        damage += counted(Step("ammunition", "distance arrow", -lost))
        floor = (SpentArrow("ammunition", "a distance arrow's minimum of 1", lost), MINIMUM)
    harmless = weapon.unholy_only and not situation.unholy
    if harmless:
        referee.assume("unholy", f"{weapon.name} does nothing to this target; add --unholy if it should")
    lethal = form.lethal and "nonlethal" not in ammo_traits
    has_riders = weapon.riders or arm.printed or situation.damage_dice
    shield = shield_of(situation, catalog)
    numbers = Numbers(
        situation=situation,
        mode=held.mode,
        attack=attack,
        disadvantages=(("improvised-throw", "not made for throwing"),) * held.improvised,
        shield_ignored=shield if penetrates else None,
        dice=Formula() if harmless else form.dice,
        dice_rule=form.dice_rule,
        threat=20 if held.improvised else weapon.threat,
        multiplier=2 if held.improvised else weapon.multiplier,
        fatal_sides=form.fatal_sides,
        pick=weapon.group == "pick",
        damage=damage,
        riders=riders(referee, arm, catalog, f"damage-{held.mode}", lethal) if has_riders else (),
        floor=() if harmless else floor,
        defenses=referee.recall(defenses, situation, catalog, qualities, penetrates),
        lethal=lethal,
        misfire_value=weapon.misfire_value if shot else 0,
        splash=weapon.kind is Kind.SPLASH,
    )
    hooks = tuple([TRAITS[id] for id in weapon.traits if TRAITS[id].attack or TRAITS[id].damage])
    count = form.dice.count if hooks else 0
    return Use(
        arm=arm,
        hold=held,
        numbers=numbers,
        types=types,
        qualities=qualities,
        dice_count=referee.decide("dice-count", wielded=count, listed=listed.count) if count else 0,
        increments=increments,
        reach_ft=form.reach_ft,
        near_ft=each_ft or form.reach_ft,
        acts=_acts(referee, held),
        limit=_limit(arm) if weapon.kind is Kind.NATURAL else 0,
        end=end,
        ammo=ammo,
        supply=supply,
        hooks=hooks,
    )


def increment_ft(referee: Referee, weapon: Weapon, steps: int) -> int:
    """The range increment after scaling. A weapon that is not made for throwing has 10 ft. at any size."""
    listed = weapon.range_ft or weapon.traits.get("thrown", (0,))[0]
    return scaled_range_ft(referee, listed, steps) if listed else 10


def _increments(referee: Referee, arm: Arm, held: Hold, ammo_traits: frozenset[str]) -> tuple[int, int]:
    """The feet in a range increment, and how many it is to the target."""
    weapon, distance = arm.weapon, arm.situation.distance
    # Without a distance the ruling on scaled range seldom matters, so it goes unnamed.
    asked = Referee(referee.house) if distance is None else referee
    each = increment_ft(asked, weapon, held.steps) + DISTANCE_ARROW_FT * ("distance" in ammo_traits)
    if distance is None:
        referee.assume("distance", "the target is within the first range increment")
        return each, 1
    most = 5 if held.mode is Mode.THROWN or weapon.muzzle_loaded else 10
    if distance > most * each:
        reach = f"{most * each:,} ft. ({most} increments of {each} ft.)"
        referee.forbid("range", f"{weapon.name} carries {reach}, and the target is at {distance:,} ft.")
    return each, max(-(-distance // each), 1)


def is_propelled(weapon: Weapon, held: Hold) -> bool:
    return "propulsive" in weapon.traits and held.mode is Mode.PROJECTILE


def _form(
    referee: Referee,
    arm: Arm,
    held: Hold,
    second: bool,
    ammo: Ammunition | None,
    increments: int,
    catalog: Catalog,
) -> tuple[Formula, Form]:
    """The dice as listed, and the weapon as its traits shape it."""
    weapon, situation = arm.weapon, arm.situation
    dice, types = need_figures(weapon), weapon.types
    as_printed = False
    if second:
        dice, types = weapon.traits["double"][0]
    elif held.mode is Mode.MELEE and weapon.kind not in (Kind.MELEE, Kind.NATURAL):
        dice, types = _as_melee(weapon, ammo, catalog)
    else:
        as_printed = arm.printed is not None
    bare = Formula(dice.pools) if dice.flat and dice.pools else dice
    form = Form(
        bare if as_printed else stepped(referee, bare, held.steps),
        types,
        two_handed=held.grip is Grip.TWO and held.mode is Mode.MELEE and not as_printed,
        pellets=ammo is not None and "pellets" in ammo.traits,
        increments=increments,
        reach_ft=situation.size.reach_ft + 5 * (max(held.larger, 0) // 2),
        dice_rule="size-scaling" if held.steps and not as_printed else f"damage-{held.mode}",
    )
    for id, arguments in weapon.traits.items():
        if shape := TRAITS[id].shape:
            for argument in arguments:
                form = shape(referee, form, argument)
    if situation.potency and form.dice.pools and not as_printed and referee.ruling("potency-dice") == "each":
        form = replace(form, dice=form.dice + Formula((Pool(situation.potency, form.dice.pools[0].sides),)))
    if second:
        form = replace(form, types=types)
    elif ammo and ammo.type and held.mode is Mode.PROJECTILE:
        form = replace(form, types=((ammo.type,),))
    return dice, form


def _as_melee(weapon: Weapon, ammo: Ammunition | None, catalog: Catalog) -> tuple[Formula, tuple[tuple[str, ...], ...]]:
    if "melee" in weapon.traits:
        listed: tuple[Formula, tuple[tuple[str, ...], ...]] = weapon.traits["melee"][0]
        return listed
    if ammo is None or "stabbing" not in ammo.traits:
        raise BadInput(f"{weapon.name} lacks the Melee trait. Leave out --melee.", field="melee")
    gauntlet = catalog.find(WEAPONS, "Gauntlet, spiked")
    return need_figures(gauntlet), gauntlet.types


def _types(weapon: Weapon, situation: Situation, form: Form, made_of: frozenset[str]) -> tuple[str, ...]:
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


def _bonuses(referee: Referee, arm: Arm, held: Hold, catalog: Catalog) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    weapon, situation, printed = arm.weapon, arm.situation, arm.printed
    about = (situation, held, weapon.kind, is_propelled(weapon, held))
    attack = referee.recall(attack_bonuses, *about, lack_of_training(referee, weapon, situation, catalog))
    if printed is None:
        return attack, referee.recall(damage_bonuses, *about)
    return attack if printed.attack is None else counted(Step("attack-roll", "printed bonus", printed.attack)), ()


def _limit(arm: Arm) -> int:
    return arm.situation.natural_attacks or (arm.printed.count if arm.printed else 1)


def _acts(referee: Referee, held: Hold) -> int:
    if held.mode is not Mode.THROWN:
        return 1
    action = 3 if held.grip is Grip.TWO else 2
    return action if held.improvised else referee.decide("throw-acts", one=1, action=action)
