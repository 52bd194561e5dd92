"""Looking after weapons: loading, buying, mending, picking up, and taking a stance."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from pommel.games.celesia.bout import Matchup, fresh_item, opened
from pommel.games.celesia.columns import WEAPONS
from pommel.games.celesia.gear import AMMUNITION
from pommel.games.celesia.hands import is_drawn, take_up
from pommel.games.celesia.hold import Arm, Setup, price_gp
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Fighter, Item, Scene, Wear
from pommel.games.celesia.supply import Supply, fitting, load, next_of_stack, thrown_supply
from pommel.games.celesia.use import Use, ready
from pommel.games.celesia.weapon import Kind, Weapon
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option
from pommel.kernel.play import Play
from pommel.kernel.referee import House, Referee
from pommel.kernel.state import Condition, weapon_of
from pommel.kernel.steps import shown


class Counting(Situation, frozen=True, kw_only=True):
    shots: Annotated[int | None, option("How many shots.", 1, 10_000, True, aliases=("count",))] = None


class Mending(Situation, frozen=True, kw_only=True):
    restore: Annotated[bool, option("With make whole or the Gunsmithing feat.", common=True)] = False


def _idle(referee: Referee, setup: Setup) -> Matchup:
    """The weapon with nobody to aim at, so that range neither refuses nor is assumed."""
    return Matchup(setup.under(replace(setup.situation, distance=0)), referee)


def _supplied(referee: Referee, setup: Setup) -> tuple[Use, Supply]:
    use = _idle(referee, setup).main.use
    if use.supply is None and "thrown" not in use.arm.weapon.traits:
        referee.forbid("ammunition", f"{use.arm.id} is neither shot nor made for throwing.")
    return use, use.supply or thrown_supply(use.arm.weapon)


def reload(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    """Load once, then go on while there is room, ammunition and acts, or up to `--shots` loads."""
    use, supply = _supplied(play, setup)
    actor, haste = opened(scene.actor, use), setup.situation.haste
    if use.supply and actor.item(use.arm.id) is None:
        play.assume("loaded", f"{use.arm.id} starts empty")
        actor = actor.with_item(replace(supply.fresh(use.arm.id), loaded=0 if supply.capacity else None))
    for done in range(setup.situation.shots or max(supply.capacity, 1)):
        item = actor.item(use.arm.id) or fresh_item(use)
        if done and (supply.hindrance(actor, item) or supply.load_acts(actor) > actor.acts_left(haste)):
            break
        actor = load(play, actor, item, supply, haste)
    play.verdict("loaded")
    return scene.with_actor(actor)


def buy(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    use, supply = _supplied(play, setup)
    shots = setup.situation.shots or (use.ammo.pack if use.ammo else use.arm.weapon.pack)
    actor = opened(scene.actor, use)
    for name in filter(None, (supply.stock, supply.loose_powder)):
        actor = actor.stocked(name, (actor.spares(name) or 0) + shots)
    weapon = use.arm.weapon
    pack_gp = price_gp(weapon, setup.situation)
    each = pack_gp and pack_gp / weapon.pack if supply.thrown else supply.price_gp
    price = "at a price that the GM sets" if each is None else f"for {shown(each * shots)} gp"
    play.begin(f"Buy {supply.stock}")
    play.effect("ammunition", f"{shots} bought{', with powder,' * bool(supply.loose_powder)} {price}.")
    play.verdict("bought")
    return scene.with_actor(actor)


def price_list(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Every kind of ammunition, or those that one weapon shoots."""
    catalog, arm = setup.catalog, setup.arm
    kinds = fitting(play, arm.weapon, catalog) if arm else tuple(catalog.values(AMMUNITION))
    play.begin(f"Ammunition for {arm.id}" if arm else "Ammunition")
    for ammo in kinds:
        play.effect("ammunition", f"{ammo.name}: {ammo.offer(setup.situation.powder)}")
    play.verdict(f"{len(kinds)} listed")
    return scene


def repair(setup: kernel.Setup[Weapon, Mending], scene: Scene, play: Play) -> Scene:
    id = setup.main.id
    if setup.situation.broken:
        scene = _idle(play, setup).open(scene)
    item = scene.actor.item(id) or Item(id)
    if item.spare_broken and item.wear is not Wear.BROKEN:
        play.begin(f"Repair a spare {weapon_of(id)}")
        play.effect("broken", "It is sound again.")
        play.verdict("repaired")
        return scene.with_actor(scene.actor.with_item(replace(item, spare_broken=item.spare_broken - 1)))
    if item.wear is Wear.SOUND:
        play.forbid("broken", f"{id} needs no repair.")
    elif item.wear is Wear.DESTROYED:
        play.forbid("explosion", f"{id} is destroyed, and past repair.")
    elif item.wear is Wear.WRECKED and not setup.situation.restore:
        play.forbid("explosion", f"{id} is wrecked: only make whole or Gunsmithing restores it. Add --restore.")
    play.begin(f"Repair {id}")
    play.effect("broken", f"{id} is sound again.")
    play.verdict("repaired")
    return scene.with_actor(scene.actor.with_item(replace(item, wear=Wear.SOUND)))


def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    actor, weapon = scene.actor, setup.main.weapon
    item = actor.item(setup.main.id)
    if item is None or weapon.kind is Kind.SPLASH or not (item.lying or item.gone):
        play.forbid("thrown", f"No {weapon.name} is lying where it was thrown.")
        return scene
    to_hand = int(item.gone)
    if item.lying:
        actor = actor.stocked(weapon.name, (actor.spares(weapon.name) or 0) + item.lying - to_hand)
    play.begin(f"Recover {weapon.name}")
    play.effect("thrown", f"{item.lying or 1} picked up.")
    play.verdict("recovered")
    broken, supply = item.spare_broken + item.lying_broken, thrown_supply(weapon)
    item = replace(item, lying=0, lying_broken=0, spare_broken=broken, loaded=1 if to_hand else item.loaded)
    if not supply.capacity and item.wear is Wear.SOUND:
        item = next_of_stack(actor, item, supply)
    return scene.with_actor(actor.with_item(item))


def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Hold this weapon, and the off hand's if one is named, and nothing else."""
    uses = _idle(play, setup).uses
    ids = {use.arm.id for use in uses}
    actor = replace(scene.actor, held=tuple(id for id in scene.actor.held or () if id in ids))
    actor = take_up(play, actor, uses)
    item = actor.item(setup.main.id) or fresh_item(uses[0])
    play.begin(f"Wield {' and '.join(sorted(ids))}")
    play.effect("wielding", f"{item.id} takes {uses[0].hold.hands} of the wielder's {setup.situation.hands} hands.")
    play.verdict("wielded")
    return scene.with_actor(actor.with_item(replace(item, grip=None if len(uses) > 1 else setup.situation.grip)))


def _stance(trait: str, condition: Condition, text: str, setup: Setup, scene: Scene, play: Play) -> Scene:
    if trait not in setup.main.weapon.traits:
        play.forbid(trait, f"{setup.main.id} lacks the {trait.capitalize()} trait.")
    actor = scene.actor.acting(play, 1, setup.situation.haste, f"To {trait}")
    play.begin(f"{trait.capitalize()} with {setup.main.id}")
    play.effect(trait, text)
    play.verdict("set")
    return scene.with_actor(actor.with_condition(condition))


def brace(setup: Setup, scene: Scene, play: Play) -> Scene:
    text = "Until its next turn ends, the wielder's first hit on a charging creature deals double."
    return _stance("brace", Condition("braced", 2, to_turn_end=True), text, setup, scene, play)


def parry(setup: Setup, scene: Scene, play: Play) -> Scene:
    return _stance("parry", Condition("parry", 1), "The wielder has +1 DV until its next turn.", setup, scene, play)


def outfit(fighter: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int], house: House) -> Fighter:
    """Weapons start loaded, the first ones in hand; one to throw has no spares unless they are listed."""
    referee, held, shots = Referee(house), list(fighter.held or ()), set()
    for arm in arms:
        if arm.weapon.dice is None:
            continue
        use = ready(referee, arm, setup.catalog, arm.situation.grip)
        shots |= {use.supply.stock} if use.supply else set()
        if fighter.item(arm.id):
            continue
        if arm.weapon.throws:
            use = replace(use, supply=thrown_supply(arm.weapon))
            fighter = _with_one_to_throw(fighter, arm.weapon)
        fighter = opened(fighter.with_item(fresh_item(use)), use)
        fits = is_drawn(use) and len(held) + use.hold.hands <= setup.situation.hands
        if fits and (not held or (use.hold.light and not arm.weapon.shoots)):
            held += [arm.id] * use.hold.hands
    for name, count in ammunition.items():
        listed = setup.catalog.get(AMMUNITION, name) or setup.catalog.get(WEAPONS, name)
        known = listed.name if listed else next((each for each in shots if each.lower() == name.lower()), None)
        fighter = fighter.stocked(known or setup.catalog.find(AMMUNITION, name).name, count)
    return replace(fighter, held=tuple(sorted(held)))


def _with_one_to_throw(fighter: Fighter, weapon: Weapon) -> Fighter:
    """Its stock is counted. Those drawn free are thrown straight from the stock, and come by the pack."""
    more = 0 if thrown_supply(weapon).capacity else weapon.pack
    return fighter.stocked(weapon.name, (fighter.spares(weapon.name) or 0) + more)
