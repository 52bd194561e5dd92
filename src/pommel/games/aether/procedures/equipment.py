"""Looking after weapons: loading, picking up and taking in hand."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.errors import BadInput, quoted
from pommel.games.aether.combat.action_costs import Preparation, refuse, unable
from pommel.games.aether.combat.ammunition import load
from pommel.games.aether.combat.preparations import hand_taken, is_equipped, perform
from pommel.games.aether.combat.prepare import OwnedWeapon, own, ready
from pommel.games.aether.combat.two_weapons import pair_of, take_up, tell_guard
from pommel.games.aether.combat.wielding import not_in_hand
from pommel.games.aether.equipment.weapon import Setup, Weapon
from pommel.games.aether.options import AttackMode, Situation
from pommel.games.aether.state import Fighter, Item, Location, Scene
from pommel.kernel import Play, Referee
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit import procedures
from pommel.toolkit.magazines import ENDLESS, assumed_empty
from pommel.toolkit.options import Shots
from pommel.toolkit.procedures import nothing_to_recover, procedure


class Counting(Situation, frozen=True, kw_only=True):
    shots: Shots = None


class Equipping(Situation, frozen=True, kw_only=True):
    stow: Annotated[tuple[str, ...], option("Weapons or ammunition to take out of their slots.", common=True)] = ()


def taken_up(referee: Referee, setup: Setup, scene: Scene) -> tuple[OwnedWeapon, Fighter, Item]:
    """The named weapon, then the actor and the weapon's state with the opening options applied."""
    owned = own(referee, setup.main, setup.catalog)
    actor = owned.opened(scene.actor)
    return owned, actor, owned.item(actor)


def finished(play: Play, scene: Scene, actor: Fighter, outcome: str) -> Scene:
    play.verdict("begun" if actor.task else outcome)
    return scene.with_actor(actor)


@procedure("Load a weapon for as long as the turn allows.", "revolver --dex 1", follows=True)
def reload(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    """Or draw another to throw."""
    (owned, actor, item), situation = taken_up(play, setup, scene), setup.situation
    play.begin(f"Load {item.id}")
    if item.place is Location.GONE and AttackMode.THROWN in owned.arm.weapon.attacks:
        play.effect("equipped-slots", "Another is drawn.")
        return finished(play, scene, perform(play, Preparation.DRAW_ANOTHER, owned, actor).played(play), "drawn")
    if item.loaded and actor.item(item.id) is None and situation.loaded is None:
        item = assumed_empty(play, item)
    actor = load(play, actor, item, owned.supply, situation.dex, situation.shots or ENDLESS).played(play)
    return finished(play, scene, actor, "loaded")


@procedure(
    "Pick up thrown weapons.",
    "dagger --state fight.json",
    follows=True,
    lead_in="attack aether dagger --thrown --state fight.json",
)
def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    owned, actor, item = taken_up(play, setup, scene)
    refuse(play, unable(actor))
    weapon, to_hand = owned.arm.weapon, item.place is Location.GONE
    if not item.lying and (weapon.single_use or not to_hand):
        nothing_to_recover(play, "ammunition", weapon.name)
        return scene
    found = item.lying or 1
    actor = procedures.recover(play, "ammunition", actor, weapon.name, found, (found - to_hand) * weapon.has_spares)
    return scene.with_actor(actor.with_item(replace(item, lying=0, place=Location.HAND if to_hand else item.place)))


@procedure("Equip a weapon, change its grip, or dual-wield.", "sword --off-hand dagger --proficiency 2")
def wield(setup: kernel.Setup[Weapon, Equipping], scene: Scene, play: Play) -> Scene:
    """Equip the weapon if it needs that, then set its grip and any weapon in the other hand."""
    owned, actor, item = taken_up(play, setup, scene)
    readied = ready(play, owned, None)
    pair = pair_of(play, setup, readied)
    refuse(play, [*unable(actor), *not_in_hand(item), *hand_taken(readied, actor)])
    actor = _stowing(actor, setup.situation.stow)
    play.begin(f"Wield {item.id}")
    if not is_equipped(owned, actor):
        actor = perform(play, Preparation.EQUIP, owned, actor).played(play)
        if actor.task:
            play.verdict("begun")
            return scene.with_actor(actor)
    actor = take_up(play, actor.unpaired(), readied, pair)
    play.effect("equipped-slots", f"{item.id} is in {('one hand', 'both hands')[readied.hands - 1]}.")
    tell_guard(play, actor)
    play.verdict("wielded")
    return scene.with_actor(actor.with_item(replace(readied.item(actor), grip=setup.situation.grip)))


def _stowing(actor: Fighter, names: Sequence[str]) -> Fighter:
    """A name with a comma in it arrives in parts, so any part of an equipped name will do."""
    equipped = [item.id for item in actor.items if item.slots and not item.stowed] + list(actor.pouches or ())
    gone = set()
    for name in names:
        whole = [each for each in equipped if each.lower() == name.lower()]
        part = [each for each in equipped if set(name.lower().split()) <= set(each.lower().replace(",", "").split())]
        if not (whole or part):
            hint = f" The slots hold {'; '.join(equipped)}." if equipped else ""
            raise BadInput(Message("{stow}: {} is not equipped.{}", quoted(name), hint), field="stow")
        gone.add((whole or part)[0])
    items = tuple(replace(item, stowed=True) if item.id in gone else item for item in actor.items)
    actor = replace(actor, items=items, pouches=actor.pouches and tuple(p for p in actor.pouches if p not in gone))
    return actor if gone.isdisjoint(actor.paired) else actor.unpaired()
