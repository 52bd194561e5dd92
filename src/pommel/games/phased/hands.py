"""Wielding, holding and switching."""

from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.phased.pair import secondary_name, together, wielded_in
from pommel.games.phased.profile import Profile, slug
from pommel.games.phased.situation import Arm, Role, Setup, Situation
from pommel.games.phased.state import Fighter, Guard, Item, Place, Scene, counted_actions
from pommel.games.phased.traits import DEFENSE
from pommel.games.phased.use import Use, modifiers, ready
from pommel.games.phased.weapon import WEAPONS
from pommel.kernel import Play, Referee

HANDS = 2


def guard_from(referee: Referee, wielded: Sequence[Use]) -> tuple[Guard, ...]:
    """A stat block's defense already counts its weapons."""
    steps = modifiers(referee, DEFENSE, [use for use in wielded if not use.arm.printed], None)
    return tuple(Guard(step.label, int(step.value), step.why_not) for step in steps)


def stated_guard(referee: Referee, setup: Setup) -> tuple[Guard, ...]:
    """From the weapons that the options put in the target's hands."""
    situation = setup.situation
    own = Situation(training=situation.target_training, proficiency=None if situation.target_training else 1)
    primary = situation.target_primary
    names = filter(None, (primary, secondary_name(situation.target_secondary, primary)))
    arms = [setup.target_arm(name) for name in names]
    if arms and own.proficiency:
        referee.assume("target-training", "the target has proficiency level 1")
    theirs = [replace(arm, id=arm.weapon.name, situation=own) for arm in arms]
    return guard_from(referee, [ready(referee, arm, setup.catalog) for arm in theirs])


def arranged(referee: Referee, actor: Fighter, wielded: Sequence[Use], keep: Sequence[str] = ()) -> Fighter:
    """With just these wielded. A free hand holds the first of `keep`, or else of what was in hand."""
    ids = [use.arm.id for use in wielded]
    in_hand = [item.id for place in (Place.WIELDED, Place.HELD) for item in actor.items if item.place is place]
    spare = [id for id in (*keep, *in_hand) if id not in ids]
    actor = replace(actor, items=tuple(Item(item.id) for item in actor.items))
    if spare and sum(use.hands for use in wielded) < HANDS:
        actor = actor.with_item(Item(spare[0], place=Place.HELD))
    for use, role, partner in zip(wielded, Role, reversed(ids), strict=False):
        item = Item(use.arm.id, place=Place.WIELDED, grip=use.arm.situation.grip)
        actor = actor.with_item(replace(item, role=role, partner=partner) if len(ids) > 1 else item)
    return replace(actor, guard=guard_from(referee, wielded))


def unready(actor: Fighter, wielded: Sequence[Use]) -> str:
    """Why these cannot be used as the hands are now. A stat line's attacks are always ready."""
    if actor.guard is None:
        return ""
    others = {item.id for item in actor.items if item.place is not Place.STOWED} - {use.arm.id for use in wielded}
    for use in wielded:
        id, place = use.arm.id, actor.place_of(use.arm.id)
        if use.arm.printed:
            continue
        if place is not Place.WIELDED:
            procedure = "switch" if place is Place.HELD and len(wielded) == 1 else "wield"
            return f"{id} is {place}, not wielded. Use the {procedure} procedure first."
        if use.hands == HANDS and others:
            return f"{id} needs both hands, and one is full. Use the wield procedure first."
    return ""


def wielding_cost(referee: Referee, actor: Fighter, wielded: Sequence[Use]) -> int:
    """An Action for each weapon that is not yet wielded."""
    places = [actor.place_of(use.arm.id) for use in wielded]
    actions = len(places) - places.count(Place.WIELDED)
    return referee.decide("drawing", included=actions, extra=actions + places.count(Place.STOWED))


def take_up(wielded: Sequence[Use], profile: Profile, scene: Scene, play: Play) -> Scene:
    names, cost = " and ".join(use.arm.id for use in wielded), wielding_cost(play, scene.actor, wielded)
    actor = scene.actor.acting(play, cost, profile, "switching", f"Wielding {names}")
    actor = arranged(play, actor, wielded)
    play.begin(f"Wield {names}")
    play.effect("switching", f"It takes {counted_actions(cost)}.")
    for item in actor.items:
        if item.place is not Place.STOWED or scene.actor.place_of(item.id) is not Place.STOWED:
            play.effect("wielding", f"{item.id} is {' '.join(item.status()) or item.place}.")
    return scene.with_actor(actor)


def opened(referee: Referee, actor: Fighter, setup: Setup) -> Fighter:
    """Hands not yet kept track of start with `--wielding` wielded, and the main weapon held if it fits."""
    if not setup.situation.wielding or actor.guard is not None:
        return actor
    first = ready(referee, setup.other_arm(setup.situation.wielding), setup.catalog)
    return arranged(referee, actor, [first], [setup.main.id])


def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    wielded = wielded_in(setup, play)
    scene = take_up(wielded, setup.catalog.profile, scene.with_actor(opened(play, scene.actor, setup)), play)
    play.verdict("wielded")
    return scene


def switch(setup: Setup, scene: Scene, play: Play) -> Scene:
    actor, id = opened(play, scene.actor, setup), setup.main.id
    if actor.place_of(id) is Place.WIELDED:
        play.forbid("switching", f"{id} is already wielded.")
    elif actor.guard is None:
        play.forbid("switching", f"Nothing is in hand. Name the weapon that {id} replaces with --wielding.")
    elif actor.place_of(id) is Place.STOWED:
        play.forbid("switching", f"A switch is between held weapons, and {id} is stowed. Use wield instead.")
    use = ready(play, setup.main, setup.catalog)
    scene = take_up([use], setup.catalog.profile, scene.with_actor(actor), play)
    play.verdict("switched")
    return scene


def outfit(
    referee: Referee, fighter: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """It wields what its options name; else what it still has in hand; else, if it had no weapon, its first."""
    for arm in arms:
        if arm.situation.spares is not None and arm.weapon.stock and fighter.item(arm.id) is None:
            fighter = fighter.with_stock(arm.weapon.stock, arm.situation.spares)
    for name, count in ammunition.items():
        fighter = fighter.with_stock(_stock_named(name, arms, setup), count)
    was_armed = bool(fighter.items)
    fighter = replace(fighter, items=tuple(fighter.item(arm.id) or Item(arm.id) for arm in arms))
    named = setup.situation.primary or setup.situation.secondary
    if was_armed and not named:
        return arranged(referee, fighter, _still_wielded(referee, fighter, setup, arms))
    return arranged(referee, fighter, _first_wielded(referee, setup, arms), [arm.id for arm in arms])


def _still_wielded(referee: Referee, fighter: Fighter, setup: Setup, arms: Sequence[Arm]) -> list[Use]:
    wielded: list[Use] = []
    for arm, item in zip(arms, fighter.items, strict=True):
        if item.place is Place.WIELDED:
            gripped = replace(arm, situation=replace(arm.situation, grip=item.grip))
            wielded.insert(item.role is Role.SECONDARY, ready(referee, gripped, setup.catalog))
    return wielded


def _first_wielded(referee: Referee, setup: Setup, arms: Sequence[Arm]) -> list[Use]:
    if not arms:
        return []
    situation, left = setup.situation, list(arms)

    def carried(name: str) -> Arm:
        wanted = setup.other_arm(name).weapon.name
        arm = next((each for each in left if each.weapon.name == wanted), None)
        if arm is None:
            raise BadInput(f"{wanted} is to be wielded, but is not carried. Add it to the character's weapons.")
        left.remove(arm)
        return arm

    chosen = [carried(situation.primary) if situation.primary else left.pop(0)]
    chosen += [carried(secondary_name(situation.secondary, chosen[0].id))] if situation.secondary else []
    return list(together(referee, chosen, setup))


def _stock_named(name: str, arms: Sequence[Arm], setup: Setup) -> str:
    stocks = set()
    for weapon in chain((arm.weapon for arm in arms), setup.catalog.values(WEAPONS)):
        if weapon.stock and slug(weapon.stock).removesuffix("s") == slug(name).removesuffix("s"):
            return weapon.stock
        stocks.add(weapon.stock)
    hint = suggestion(name, stocks)
    raise BadInput(f"No weapon shoots or is thrown as {quoted(name)}.{hint}", field="ammunition")
