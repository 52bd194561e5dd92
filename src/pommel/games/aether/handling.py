"""A weapon in one wielder's hands, used one way: all of an attack that does not depend on state."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.errors import BadInput, MissingFigures
from pommel.games.aether import hold
from pommel.games.aether.clock import clocked
from pommel.games.aether.gear import ARMOR
from pommel.games.aether.harm import BLUNT
from pommel.games.aether.hooks import Asked, Folding, Form
from pommel.games.aether.likeness import completed
from pommel.games.aether.measures import metres
from pommel.games.aether.situation import Use
from pommel.games.aether.state import Fighter, Item, Place
from pommel.games.aether.supply import Supply, supply_of
from pommel.games.aether.traits import definitions
from pommel.games.aether.weapon import Arm, Category, Score, Way, Weapon
from pommel.kernel import Catalog, Referee


class Kit(Struct, frozen=True, eq=False):
    """A weapon's moving parts, however it is used. `fresh` is its state before anything has happened, and
    `mechanism` the rule behind its `folding`."""

    arm: Arm
    catalog: Catalog
    fresh: Item
    supply: Supply | None
    folding: Folding | None
    mechanism: str

    def item(self, actor: Fighter) -> Item:
        return actor.item(self.fresh.id) or self.fresh

    def spares(self, actor: Fighter) -> int | None:
        """How many more there are to throw, or None for no end of them. A rope dart is made to be pulled back, and
        so has only those that are counted."""
        weapon = self.arm.weapon
        counted = actor.spares(weapon.name) if weapon.has_spares else 0
        return 0 if counted is None and "rope-dart" in weapon.traits else counted

    def shift(self, item: Item, shifted: bool) -> Item:
        """The item with its mechanism in the other state, or back in the usual one."""
        if not (shifted and self.folding):
            return replace(item, shifted="", armor=None)
        shield = self.arm.weapon.traits.get("collapsing-shield")
        armor = Fraction(self.catalog.find(ARMOR, shield)) if shield else None
        return replace(item, shifted=self.folding.shifted, armor=armor)


class Handling(Struct, frozen=True, eq=False):
    """`use` is what was asked for, and `form` what the weapon's traits made of it."""

    kit: Kit
    use: Use
    form: Form
    hands: int


def uses(weapon: Weapon) -> dict[Use, Way]:
    """Each way in which it can attack, the usual one first."""
    opened = {use: base for trait in definitions(weapon) for use, base in trait.opens.items()}
    opened |= dict.fromkeys(weapon.fallbacks, weapon.usual.use)
    return weapon.ways | {use: weapon.ways[base] for use, base in opened.items() if base in weapon.ways}


def asked_use(arm: Arm) -> Use:
    situation, usual = arm.situation, arm.weapon.usual.use
    if situation.thrown and situation.use not in (None, Use.THROWN):
        raise BadInput(f"--thrown and --use {situation.use} ask for different attacks. Leave one out.", field="use")
    if situation.thrown:
        return Use.THROWN
    blades = "bladebow" in arm.weapon.traits and (situation.transformed or situation.one_blade or situation.blunt)
    return situation.use or (Use.MELEE if blades else usual)


def kit_of(referee: Referee, arm: Arm, catalog: Catalog) -> Kit:
    weapon = completed(arm.weapon, catalog, referee)
    arm = replace(arm, weapon=weapon)
    supply, possible = supply_of(weapon, catalog), uses(weapon)
    mechanism = next((each for each in definitions(weapon) if each.folding), None)
    fresh = Item(
        arm.id,
        loaded=(supply.capacity or None) if supply else None,
        slots=hold.slots(referee, arm),
        place=Place.HAND if Use.THROWN in possible or Use.LAUNCH in possible else None,
        primed=Use.LAUNCH in possible,
    )
    folding, rule = (mechanism.folding, mechanism.id) if mechanism else (None, "")
    return Kit(arm, catalog, fresh, supply, folding, rule)


def opened(actor: Fighter, kit: Kit) -> Fighter:
    """The actor with the options applied that describe its state, such as `--loaded`."""
    situation, supply, weapon = kit.arm.situation, kit.supply, kit.arm.weapon
    item = before = kit.item(actor)
    if situation.loaded is not None and supply and supply.capacity:
        if situation.loaded > supply.capacity:
            message = f"--loaded: {item.id} holds {supply.capacity} at most, not {situation.loaded}."
            raise BadInput(message, field="loaded")
        item = replace(item, loaded=situation.loaded)
    if situation.transformed is not None:
        item = kit.shift(item, situation.transformed)
    if situation.stowed is not None and item.slots:
        item = replace(item, stowed=situation.stowed)
    if situation.unprimed is not None and kit.fresh.primed:
        item = replace(item, primed=not situation.unprimed)
    if situation.unfamiliar is not None and weapon.category is Category.MECHANICAL:
        item = replace(item, unfamiliar=situation.unfamiliar)
    if situation.spares is not None and supply:
        actor = actor.with_stock(supply.stock, situation.spares * supply.needs[0][1])
    elif situation.spares is not None and weapon.has_spares:
        actor = actor.with_stock(weapon.name, situation.spares)
    actor = clocked(actor, situation)
    return actor if item == before else actor.with_item(item)


def form_of(referee: Referee, arm: Arm, use: Use) -> Form:
    """The weapon's figures for this use, once each of its traits has had its say."""
    weapon, possible = arm.weapon, uses(arm.weapon)
    if use not in possible:
        referee.forbid("attack", f"{arm.id} has no {use} attack. Give --use {' or '.join(possible)}.")
        use = weapon.usual.use
    way = possible[use]
    if way.dice is None:
        if "collapsing-shield" in weapon.traits:
            referee.forbid("collapsing-shield", "A collapsing shield does not attack. Transform it to use it.")
        lacking = f"{' or '.join(weapon.like.names)}, which {arm.id} is like" if weapon.like else arm.id
        raise MissingFigures(f"The catalog gives no damage for {lacking}. Add it with --catalog.")
    weapon = weapon.used_for(way.use)
    form = Form(
        use=way.use,
        skill=way.skill,
        dice=way.dice,
        time=way.time,
        score=way.score or Score.STR,
        type=weapon.type,
        range=None if way.use is Use.MELEE else weapon.range,
    )
    for trait in definitions(weapon):
        if trait.shape:
            form = trait.shape(form, Asked(referee, weapon, arm.situation, use, weapon.traits[trait.id]))
    if use is Use.WOUND and form.after_stab and Use.MELEE in possible:
        blade = form_of(referee, arm, Use.MELEE)
        form = replace(form, reach_m=blade.reach_m, reach_rule=blade.reach_rule)
    return replace(form, dice=Formula(arm.printed.damage.pools), scales=False) if arm.printed else form


def _at_distance(referee: Referee, arm: Arm, form: Form) -> Form:
    distance_m = arm.situation.distance
    if distance_m is None:
        return form
    limit_m = form.range.long_m if form.range else form.reach_m
    rule = "ammunition" if form.range and form.use is Use.SHOT else form.reach_rule
    if distance_m > limit_m:
        farther = [use for use in arm.weapon.ways if form.use is Use.MELEE and use is not Use.MELEE]
        advice = f"Move closer, or give --use {farther[0]}." if farther else "Move closer."
        referee.forbid(rule, f"{arm.id} reaches {metres(limit_m)}, and the target is at {metres(distance_m)}. {advice}")
    return form.given(rule, "long range", -1) if form.range and distance_m > form.range.normal_m else form


def handle(referee: Referee, kit: Kit, use: Use) -> Handling:
    """Refuses what no state could allow."""
    arm, situation = kit.arm, kit.arm.situation
    form = _at_distance(referee, arm, form_of(referee, arm, use))
    if situation.blunt and form.type != BLUNT:
        referee.forbid("blunt", f"This attack with {arm.id} cannot be made bluntly. Leave out --blunt.")
        form = replace(form, type=BLUNT)
    if situation.one_blade and kit.mechanism == "bladebow" and not form.shifted:
        referee.forbid("bladebow", f"{arm.id} is a bow only with both its blades. Give --use melee.")
    hold.check_strength(referee, arm, form)
    hold.check_material(referee, situation)
    if situation.proficiencies:
        hold.check_skills(situation, kit.catalog)
    if form.shifted and situation.transformed is not False:
        kit = replace(kit, fresh=kit.shift(kit.fresh, True))
    return Handling(kit, use, form, hold.hands(referee, arm, form))
