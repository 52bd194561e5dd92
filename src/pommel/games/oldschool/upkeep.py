"""Looking after weapons and their owners: loading, buying, mending, picking up, and harm from outside."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.oldschool import materials, supply, wear
from pommel.games.oldschool.attack import unusable
from pommel.games.oldschool.bout import in_hands
from pommel.games.oldschool.figures import AMMUNITION
from pommel.games.oldschool.hands import either_hand, hands_needed
from pommel.games.oldschool.harm import resistance
from pommel.games.oldschool.scale import damage_types, words
from pommel.games.oldschool.situation import Material, Situation
from pommel.games.oldschool.state import SILVER_STRIKES, Fighter, Item, Scene, Tie, Wear
from pommel.games.oldschool.use import Arm, Setup, of_material, ready, stock_name
from pommel.games.oldschool.weapon import WEAPONS, Kind, Weapon
from pommel.kernel import Catalog, Play, Referee, shown
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, read_amount

_WEAPON_HARM = frozenset(["bludgeoning", "chopping", "piercing", "slashing", "silver", "iron"])


class Buying(Situation, frozen=True, kw_only=True):
    shots: Annotated[int, option("How many to buy.", 1, 10_000, True)] = 1


class Harm(Situation, frozen=True, kw_only=True):
    amount: Annotated[GivenDamage | None, option("The damage: 7, or 2d6.", common=True, parse=read_amount)] = None
    harm_type: Annotated[str, option("Its type, and whether it is silver or magic.", common=True)] = ""
    nonlethal: Annotated[bool, option("It is nonlethal.")] = False


def damage(setup: kernel.Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    situation = setup.situation
    if situation.amount is None:
        play.ask("amount", "How much damage?")
    types = damage_types(situation.harm_type)
    physical = not types or not _WEAPON_HARM.isdisjoint(types)
    stages = resistance(situation.dr, {*types, *["cold iron", "cold-iron"] * ("iron" in types)}) if physical else ()
    harm = situation.amount.damage("outside-harm", "damage", stages, " ".join(types))
    play.begin("Harm from outside")
    play.deal(replace(harm, lethal=int(not situation.nonlethal)))
    play.verdict("harmed")
    return scene


def reload(setup: Setup, scene: Scene, play: Play) -> Scene:
    use, actor = ready(play, setup.main, setup.catalog, None), scene.actor
    if not supply.loads(use):
        play.forbid("loading", f"{use.id} needs no loading.")
        return scene
    if actor.item(use.id) is None and use.situation.loaded is None:
        play.assume("loaded", f"{use.id} starts unloaded")
        actor = actor.with_item(Item(use.id, loaded=0))
    for refusal in unusable(use, actor):
        play.forbid(*refusal)
    actor = supply.load(play, use, supply.opened(use, actor))
    play.verdict("loaded")
    return scene.with_actor(actor)


def buy(setup: kernel.Setup[Weapon, Buying], scene: Scene, play: Play) -> Scene:
    weapon, situation = setup.main.weapon, setup.situation
    materials.check_material(play, weapon, situation)
    stock = stock_name(setup.catalog, weapon, situation)
    if not stock:
        play.forbid("ammunition", f"{weapon.name} uses nothing up, so there is nothing to buy for it.")
        return scene
    if weapon.kind is Kind.LAUNCHED:
        each = materials.shot_price_gp(play, setup.catalog, weapon, situation)
    else:
        each = materials.price_gp(play, weapon, situation)
    price = "at a price that the GM sets" if each is None else f"for {shown(each * situation.shots)} gp"
    count = (scene.actor.spares(stock) or 0) + situation.shots
    play.begin(f"Buy {stock}")
    play.effect("ammunition", f"{situation.shots} bought {price}, which makes {count}.")
    play.verdict("bought")
    return scene.with_actor(scene.actor.with_stock(stock, count))


def commission(setup: Setup, scene: Scene, play: Play) -> Scene:
    weapon = setup.arm.weapon if setup.arm else setup.catalog.find(WEAPONS, "hand crossbow", play)
    if "hand-crossbow" not in weapon.traits:
        play.forbid("hand-crossbow", f"{weapon.name} is ordinary work, and needs no commission.")
    play.begin(f"Commission {weapon.name}")
    months = play.roll("hand-crossbow", "months of trial and error", Pool(1, 3))
    play.verdict(f"{months} month{'s' * (months > 1)}")
    return scene


def repair(setup: Setup, scene: Scene, play: Play) -> Scene:
    id, situation = setup.main.id, setup.situation
    described = Item(id, wear=Wear.BROKEN if situation.broken else Wear.SOUND, strikes=situation.strikes or 0)
    item = scene.actor.item(id) or described
    if item.wear is Wear.DESTROYED:
        play.forbid("wear", f"{id} is destroyed, and past repair.")
    elif item.wear is Wear.SOUND and not (item.strikes or item.spare_strikes):
        thrown = " Recover those that were thrown first." * bool(item.lying_strikes)
        play.forbid("wear", f"{id} needs no repair.{thrown}")
    play.begin(f"Repair {id}")
    play.effect("wear", f"Every {id} at hand is sound again." if item.spare_strikes else f"{id} is sound again.")
    play.verdict("repaired")
    return scene.with_actor(wear.mended(scene.actor, item, stock_name(setup.catalog, setup.main.weapon, situation)))


def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    arm, actor = setup.main, scene.actor
    item = actor.item(arm.id) or Item(arm.id)
    if item.on:
        play.forbid("entangling-weapons", f"{arm.id} is still wrapped round {item.on}.")
    elif not (item.lying or item.dropped):
        play.forbid("ammunition", f"No {arm.weapon.name} is lying where it was thrown or dropped.")
    broken = item.lying_strikes.count(SILVER_STRIKES)
    play.begin(f"Recover {arm.id}")
    play.effect("ammunition", f"{max(item.lying, 1)} picked up{f', {broken} broken' * bool(broken)}.")
    play.verdict("recovered")
    actor = wear.gathered(actor, item, stock_name(setup.catalog, arm.weapon, arm.situation))
    return scene.with_actor(actor.without_condition("disarmed"))


def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Hold this weapon, and the secondary hand's if one is named, and nothing else."""
    uses, actor = [use for use in in_hands(play, setup) if use], scene.actor
    for use in uses:
        actor = supply.opened(use, actor)
        item = supply.item_of(use, actor)
        if item.dropped or item.wear is Wear.DESTROYED or (use.weapon.leaves_hand and actor.spares(use.stock) == 0):
            play.forbid("wear", f"{use.id} is not to hand: it is {', '.join(item.status()) or 'gone'}.")
    if actor.bond(Tie.NET):
        actor = actor.busy(play, "cut-net", "wielder", "getting a weapon out in a net")
    play.begin(f"Wield {' and '.join(use.id for use in uses)}")
    for use in uses:
        play.effect("weapon-size", f"{use.id} is in {'both hands' if use.hands > 1 else 'one hand'}.")
    play.verdict("wielded")
    actor = actor.altering(uses[0].id, grip=setup.situation.grip if len(uses) == 1 else None)
    return scene.with_actor(replace(actor.without_condition("disarmed"), held=tuple(use.id for use in uses)))


def outfit(
    referee: Referee, fighter: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """New weapons start loaded, and in hand if nothing else is. The stock of a thrown weapon counts the one in hand."""
    stocks = [stock_name(setup.catalog, arm.weapon, arm.situation) for arm in arms]
    new = [arm for arm in arms if fighter.item(arm.id) is None]
    for arm in new:
        fighter = _given(referee, setup.catalog, fighter, arm)
    for name, count in ammunition.items():
        fighter = fighter.with_stock(_stock_named(setup.catalog, name, stocks), count)
    return replace(fighter, held=fighter.held or _first_in_hand(new))


def _given(referee: Referee, catalog: Catalog, fighter: Fighter, arm: Arm) -> Fighter:
    if arm.weapon.leaves_hand and not arm.printed:
        stock = stock_name(catalog, arm.weapon, arm.situation)
        fighter = fighter.with_stock(stock, (fighter.spares(stock) or 0) + 1).altering(arm.id, stock=stock)
    # The die that a Large creature pummels with is not worth a question before it strikes.
    settled = replace(arm, situation=replace(arm.situation, pummel_die=Formula()))
    return supply.opened(ready(referee, settled, catalog, arm.situation.grip), fighter)


def _first_in_hand(arms: Sequence[Arm]) -> tuple[str, ...]:
    made = [arm for arm in arms if arm.weapon.kind is not Kind.NATURAL][:2]
    if len(made) == 2:
        first, second = made
        one_free = hands_needed(first.weapon, first.situation)[0] == 1 and not first.situation.wielder_shield
        if not (one_free and second.weapon.melee and either_hand(second.weapon, second.situation)):
            made.pop()
    return tuple(arm.id for arm in made)


def _stock_named(catalog: Catalog, name: str, carried: Sequence[str]) -> str:
    """The proper name of a stock, which may be written in the plural."""
    known = [*carried, *(of_material(each.name, made) for each in catalog.values(AMMUNITION) for made in Material)]
    for spelling in name, name.removesuffix("s"):
        if match := next((each for each in known if each and words(each) == words(spelling)), None):
            return match
        if (weapon := catalog.get(WEAPONS, spelling)) and weapon.leaves_hand:
            return weapon.name
    return catalog.find(AMMUNITION, name).name
