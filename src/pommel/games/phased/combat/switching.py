"""Which weapons are wielded, which is only held, and changing that."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from pommel.games.phased.combat.action_costs import acting, wielding_cost
from pommel.games.phased.combat.ammunition import is_gone
from pommel.games.phased.combat.defenses import guard_from
from pommel.games.phased.combat.wielding import Wielding, wielding_of
from pommel.games.phased.equipment.weapon import Setup
from pommel.games.phased.options import Role
from pommel.games.phased.state import Fighter, Item, Location, Scene
from pommel.kernel import Play, Referee, weapon_of
from pommel.messages import plural

HANDS = 2


def arranged(referee: Referee, actor: Fighter, wielded: Sequence[Wielding], keep: Sequence[str] = ()) -> Fighter:
    """With just these wielded. A free hand holds the first of `keep`, or else of what was in hand."""
    wielded = [each for each in wielded if not is_gone(actor, each.arm.id)]
    ids = [each.arm.id for each in wielded]
    in_hand = [item.id for place in (Location.WIELDED, Location.HELD) for item in actor.items if item.place is place]
    spare = [id for id in (*keep, *in_hand) if id not in ids and not is_gone(actor, id)]
    actor = replace(actor, items=tuple(Item(item.id) for item in actor.items))
    if spare and sum(each.hands for each in wielded) < HANDS:
        actor = actor.with_item(Item(spare[0], place=Location.HELD))
    for each, role, partner in zip(wielded, Role, reversed(ids), strict=False):
        item = Item(each.arm.id, place=Location.WIELDED, grip=each.arm.situation.grip)
        actor = actor.with_item(replace(item, role=role, partner=partner) if len(ids) > 1 else item)
    return replace(actor, guard=guard_from(referee, wielded))


def unready(actor: Fighter, wielded: Sequence[Wielding]) -> str:
    """Why these cannot be used as the hands are now. A stat line's attacks are always ready."""
    if actor.guard is None:
        return ""
    others = {item.id for item in actor.items if item.place is not Location.STOWED} - {each.arm.id for each in wielded}
    for each in wielded:
        id, place = each.arm.id, actor.place_of(each.arm.id)
        if each.arm.printed:
            continue
        if place is not Location.WIELDED:
            procedure = "switch" if place is Location.HELD and len(wielded) == 1 else "wield"
            return f"{id} is {place}, not wielded. Use the {procedure} procedure first."
        if each.hands == HANDS and others:
            return f"{id} needs both hands, and one is full. Use the wield procedure first."
    return ""


def take_up(play: Play, wielded: Sequence[Wielding], scene: Scene) -> Scene:
    for each in wielded:
        if is_gone(scene.actor, each.arm.id):
            play.forbid("ammunition", f"{each.arm.id} has been thrown. Recover it first.")
    alike = Counter([weapon_of(each.arm.id) for each in wielded])
    for name, count in alike.items():
        if count > 1 and scene.actor.spares(name) == 1:
            play.forbid("ammunition", f"Only one {name} is left. Recover the other first.")
    names, cost = " and ".join(each.arm.id for each in wielded), wielding_cost(play, scene.actor, wielded)
    actor = acting(play, scene.actor, cost, wielded[0].profile, "switching", f"Wielding {names}")
    actor = arranged(play, actor, wielded)
    play.begin(f"Wield {names}")
    play.effect("switching", f"It takes {plural(cost, 'Action')}.")
    for item in actor.items:
        if item.place is not Location.STOWED or scene.actor.place_of(item.id) is not Location.STOWED:
            play.effect("wielding", f"{item.id} is {' '.join(item.status()) or item.place}.")
    return scene.with_actor(actor)


def opened(referee: Referee, actor: Fighter, setup: Setup) -> Fighter:
    """Hands not yet kept track of start with the `wielding` option's weapon, and the main weapon held if it fits."""
    if not setup.situation.wielding or actor.guard is not None:
        return actor
    first = wielding_of(referee, setup.other_arm(setup.situation.wielding), setup.catalog)
    return arranged(referee, actor, [first], [setup.main.id])
