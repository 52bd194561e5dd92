"""The options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pommel.games.celesia.bonuses import abilities, substituted
from pommel.games.celesia.defenses import armor_of
from pommel.games.celesia.harm import ENERGY, Powder
from pommel.games.celesia.hold import Mode, Setup, is_familiar, is_trained
from pommel.games.celesia.mishaps import in_burst
from pommel.games.celesia.scale import Quality, Size
from pommel.games.celesia.situation import Ability, Move, Situation
from pommel.games.celesia.state import ACTS, Fighter, Scene, Turn, Wear
from pommel.games.celesia.use import Use, is_propelled
from pommel.games.celesia.weapon import Kind
from pommel.kernel.options import Side, fields_by_attribute
from pommel.kernel.referee import House, Referee
from pommel.kernel.unused import Idle, idle_in_build, reasons

_BEYOND_A_HAND = "plan off_hand double charging braced prone haste two_weapon_feat hp"


class _Outlook(Struct, frozen=True):
    """`repeats` says that one attack may follow another, and `lasts` that there is time to load and to wear."""

    house: House
    setup: Setup
    actor: Fighter
    target: Fighter
    lasts: bool
    repeats: bool


def idle_options(
    house: House, setup: Setup, uses: Sequence[Use], scene: Scene, *, whole_turns: bool, paired: bool, plan_acts: int
) -> Iterator[Idle]:
    """`uses` are the main hand's and any other that attacks. `paired` says that there is a multiweapon action."""
    situation = setup.situation
    lasts = whole_turns or bool(situation.plan)
    outlook = _Outlook(house, setup, scene.actor, scene.target, lasts, lasts or paired)
    if len(uses) == 1:
        yield from _with(outlook, uses[0])
    else:
        # Flags that describe a weapon reach only the main hand, and its like.
        hands = [(use.arm.situation is situation, reasons(_with(outlook, use))) for use in uses]
        for key, why in hands[0][1].items():
            gear = fields_by_attribute(Situation)[key].option.side is Side.WEAPON
            if all(key in idle for reached, idle in hands if reached or not gear):
                yield key, why
    yield from _turn(outlook, uses, paired, plan_acts)
    yield from _footing(outlook, uses)


def note_idle_build(referee: Referee, setup: Setup, off: Use) -> None:
    """Name what was given for the off hand alone and has no bearing on it, whatever the state."""
    idle = reasons(_with(_Outlook(referee.house, setup, Fighter(), Fighter(), True, True), off))
    idle |= dict.fromkeys(_BEYOND_A_HAND.split(), "it is not one hand's own, so give it outside --off-hand")
    idle["grip"] = "it is in the off hand"
    for field, value, why in idle_in_build(off.arm, idle):
        referee.not_applied("off-hand", f"{field.as_typed(value)}, for {off.arm.id}: {why}")


def _with(outlook: _Outlook, use: Use) -> Iterator[Idle]:
    for part in _wielder, _manner, _shooting, _target:
        yield from part(outlook, use)


def _wielder(outlook: _Outlook, use: Use) -> Iterator[Idle]:
    weapon, situation, printed = use.arm.weapon, use.arm.situation, use.arm.printed
    propelled = is_propelled(weapon, use.hold)
    if use.hold.mode is Mode.MELEE:
        yield "wis", "Wisdom counts only at range"
    elif Ability.STRENGTH not in abilities(use.hold.mode, propelled):
        yield "strength", "a projectile adds Strength only if it is Propulsive"
    if printed or use.numbers.splash:
        yield "substitute substitute_for", "no ability is added to this damage"
    elif situation.substitute is None:
        yield "substitute_for", "there is no --substitute"
    elif not substituted(situation, use.hold.mode, propelled):
        unused = "this attack does not use the ability named by --substitute-for"
        yield "substitute", unused if situation.substitute_for else "it is no better than any ability used"
    if situation.proficient is not None:
        yield "proficiencies", "--proficient or --no-proficient settles it"
    elif weapon.kind in (Kind.NATURAL, Kind.SPLASH):
        yield "proficiencies", "this takes no training"
    if not is_familiar(weapon, situation):
        yield "race", "this is not a weapon of that race"
    elif is_trained(weapon, situation):
        yield "race", "the wielder is proficient anyway"
    if printed and weapon.bodily:
        yield "weapon_size", "the stat line gives the dice"
    if printed and printed.attack is not None:
        counted = ["strength dex wis proficient proficiencies race", "bab" * (not weapon.dc)]
        bleeds = weapon.group in ("knife", "dart")
        if not (bleeds or situation.quality is Quality.POOR or "backstabber" in weapon.traits):
            counted.append("quality")
        if not (bleeds or weapon.muzzle_loaded or _bypasses(outlook, use, "magic")):
            counted.append("potency")
        fits_anyway = use.hold.larger <= 0 and use.hold.larger + situation.size <= Size.MEDIUM
        if (weapon.bodily or (fits_anyway and not situation.off_hand)) and situation.distance is None:
            counted.append("size")
        yield " ".join(counted), "the stat line's totals count it already"


def _manner(outlook: _Outlook, use: Use) -> Iterator[Idle]:
    weapon, situation, traits = use.arm.weapon, use.arm.situation, use.arm.weapon.traits
    if use.hold.light:
        yield "grappling", "a light weapon works as well in a grapple"
    if "monk" in traits:
        yield "monk_ability", "the Monk trait allows it, and it changes no figure"
    if weapon.kind in (Kind.MELEE, Kind.NATURAL):
        yield "melee", "it is a melee weapon"
    else:
        yield "thrown", "it is always thrown"
    if use.hold.mode is Mode.MELEE:
        yield "into_melee", "this is not a ranged attack"
    elif not outlook.target.condition("helpless"):
        yield "helpless", "it gives advantage only in melee"
    if use.end == "both":
        yield "grip other_end", "both ends are in use"
    elif weapon.bodily and situation.off_hand:
        yield "grip", "--off-hand settles how each attack counts"
    elif use.limit and use.arm.printed:
        yield "grip", "the stat line's totals count it already"
    if len(use.types) > 1 and weapon.types == (use.types,) and "versatile" not in traits:
        yield "damage_type", "it deals all its types at once"
    if weapon.bodily and not (weapon.unarmed and situation.off_hand):
        yield "hands", "this attack takes no hand"
    if not use.limit:
        yield "natural_attacks", "it has no limit of uses in a turn"
    elif not (outlook.lasts or outlook.actor.turn.swings):
        yield "natural_attacks", "it counts only over a turn"
    if "charge" not in traits:
        yield "moved", "the weapon lacks the Charge trait"
    if "sweep" not in traits:
        yield "attacked_another", "the weapon lacks the Sweep trait"
    if not ("branched-spear" in traits and situation.opportunity):
        yield "target_moving", "it counts only for a branched spear's attack of opportunity"
    if situation.braced:
        yield "target_charging", "--braced says so already"
    elif not ("brace" in traits and outlook.actor.condition("braced")):
        yield "target_charging", "the weapon is not braced"
    if situation.square:
        yield "flanked damage_bonus damage_dice", "--square hits no one directly"


def _shooting(outlook: _Outlook, use: Use) -> Iterator[Idle]:
    weapon, situation, supply = use.arm.weapon, use.arm.situation, use.supply
    if not weapon.shoots:
        yield "ammo", "the weapon shoots nothing"
    if supply is None:
        yield "loaded spares", "nothing is shot or thrown"
    elif not supply.capacity:
        yield "loaded", "it is fed straight from the spares"
    if not (supply and supply.capacity and weapon.shoots):
        yield "rapid_reload", "the weapon takes no time to load"
    elif not outlook.lasts:
        yield "rapid_reload", "one attack does no loading"
    if not (outlook.lasts and weapon.muzzle_loaded and situation.underwater):
        yield "magical_aid", "no simple firearm is loaded under water"
    if not (outlook.target.items or outlook.target.stock):
        yield "target_powder", "the target carries no powder"
        if not (supply and supply.powder is Powder.BLACK):
            barred = outlook.lasts and weapon.muzzle_loaded
            yield "wet" if barred else "wet underwater", "only black powder minds water"
        if not (_may_burst(outlook, use) and any(in_burst(use, each) for each in _targets(outlook))):
            yield "reflex", "nothing here calls for a Reflex save"
    if not (supply and supply.powder):
        yield "powder", "it is not a firearm"
    elif supply.powder is not situation.powder:
        yield "powder", f"--ammo names a cartridge of {supply.powder} powder"
    if not (use.numbers.misfire_value and _may_be_broken(outlook, use)):
        yield "gun_training", "it counts only for a broken firearm"
    if not _may_burst(outlook, use):
        yield "wielder_reflex wielder_dr wielder_magic_armor", "only a broken simple firearm explodes"


def _target(outlook: _Outlook, use: Use) -> Iterator[Idle]:
    weapon, situation = use.arm.weapon, use.arm.situation
    yield "maneuver_defense", "it counts only in the maneuver procedure"
    if use.numbers.shield_ignored is None:
        if not (outlook.setup.others and weapon.muzzle_loaded):
            yield "magic_armor", "no firearm is near enough to pass armor"
        if not outlook.target.condition("blocking"):
            yield "shield", "it is part of --defense, and only a firearm at close range ignores it"
    elif not _armored(outlook):
        yield "magic_armor", "it is a part of --armor, and there is none"
    if use.qualities & ENERGY and outlook.house.choice("energy") == "ignores":
        yield "armor dr material", "energy ignores damage reduction"
    elif situation.material and not _bypasses(outlook, use, situation.material):
        yield "material", "it passes none of the target's damage reduction"
    if not weapon.unholy_only:
        yield "unholy", "the weapon harms all alike"
    if weapon.group not in ("brawling", "sling"):
        yield "fortitude", "this weapon's critical calls for no Fortitude save"
    if weapon.group != "club":
        yield "short_knockback", "the weapon is not in the Club group"
    if weapon.group != "bow":
        yield "incorporeal by_surface", "only the Bow group's critical pins a target"
    elif situation.by_surface is False:
        yield "incorporeal", "with --no-by-surface nothing is pinned"
    elif situation.incorporeal:
        yield "by_surface", "an --incorporeal target cannot be pinned"


def _turn(outlook: _Outlook, uses: Sequence[Use], paired: bool, plan_acts: int) -> Iterator[Idle]:
    situation, actor = outlook.setup.situation, outlook.actor
    unhindered = actor.turn == Turn() and not actor.conditions and actor.held is None
    if not paired:
        yield "two_weapon_feat", "there is no multiweapon attack"
    if situation.opportunity and actor.held is None:
        yield "haste", "an attack of opportunity takes no act"
    elif unhindered and not outlook.lasts:
        yield "haste", "its extra act counts only over a turn"
    elif unhindered and situation.plan and plan_acts <= ACTS and not any(use.limit for use in uses):
        yield "haste", "--plan has no use for a fourth act"
    if situation.plan and situation.plan[0] in (Move.MOVE, Move.CHARGE):
        yield "moved", f"--plan opens with a {situation.plan[0]}"
    unused = situation.off_hand and len(uses) == 1 and actor.held is None and not uses[0].supply
    if unused and outlook.house.choice("default-grip") == "fewest":
        yield "off_hand", "only the main hand attacks here"
    if situation.charging:
        first = next((move for move in situation.plan if move not in (Move.MOVE, Move.LOAD)), Move.ATTACK)
        if first is not Move.ATTACK:
            yield "charging", f"the first attack of --plan is {first}"
        elif not actor.turn.swings:
            yield "moved", "--charging is a move already"
        elif not outlook.lasts and actor.acts_left(situation.haste) > 0:
            yield "charging", "the turn's first attack has been made"


def _footing(outlook: _Outlook, uses: Sequence[Use]) -> Iterator[Idle]:
    situation, others = outlook.setup.situation, outlook.setup.others
    caught = outlook.target.condition("flat-footed")
    if situation.square:
        yield "defense flat_footed flat_footed_defense", "--square aims at DV 5"
    elif situation.flat_footed_defense is None:
        if not (caught or others or any("backstabber" in use.arm.weapon.traits for use in uses)):
            yield "flat_footed", "there is no --flat-footed-defense, and the weapon lacks Backstabber"
    elif others:
        return
    elif situation.flat_footed or (caught and situation.flat_footed is None and not outlook.lasts):
        yield "defense", "the target is flat-footed, so --flat-footed-defense applies"
    elif not (caught or (outlook.repeats and any(use.arm.weapon.group == "sword" for use in uses))):
        yield "flat_footed_defense", "the target is not flat-footed"


def _targets(outlook: _Outlook) -> tuple[Situation, ...]:
    return outlook.setup.situation, *outlook.setup.others


def _armored(outlook: _Outlook) -> bool:
    return any(armor_of(each, outlook.setup.catalog) for each in _targets(outlook))


def _bypasses(outlook: _Outlook, use: Use, quality: str) -> bool:
    """Whether anyone whom the weapon might harm has DR that minds this quality."""
    reductions = [reduction for each in _targets(outlook) for reduction in each.dr]
    if _may_burst(outlook, use):
        reductions += use.arm.situation.wielder_dr
    return any(quality in each.bypass for each in reductions) or (
        quality == "adamantine" and _meets_armor(outlook, use)
    )


def _meets_armor(outlook: _Outlook, use: Use) -> bool:
    if _may_burst(outlook, use) and use.arm.situation.wielder_magic_armor:
        return True
    stands = use.numbers.shield_ignored is None or any(each.magic_armor for each in _targets(outlook))
    return stands and _armored(outlook)


def _may_be_broken(outlook: _Outlook, use: Use) -> bool:
    item = outlook.actor.item(use.arm.id)
    return outlook.lasts or bool(use.arm.situation.broken) or (item is not None and item.wear is Wear.BROKEN)


def _may_burst(outlook: _Outlook, use: Use) -> bool:
    return use.arm.weapon.muzzle_loaded and _may_be_broken(outlook, use)
