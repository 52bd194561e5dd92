"""What stands between a wielder and its next attack, and the actions that clear each thing away."""

from collections.abc import Iterator

from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import (
    CHANGE_EQUIPMENT,
    PRIMING,
    PULLING,
    Effort,
    Obstacle,
    Preparation,
    labour,
    out_of_time,
    refuse,
    unable,
)
from pommel.games.aether.combat.ammunition import chamber, load
from pommel.games.aether.combat.prepare import OwnedWeapon, ReadiedWeapon
from pommel.games.aether.combat.reactions import out_of_reactions
from pommel.games.aether.combat.wielding import unusable
from pommel.games.aether.options import AttackMode
from pommel.games.aether.state import AMMUNITION_SLOTS, SPLIT, WEAPON_SLOTS, Fighter, Item, Location
from pommel.games.aether.traits.exotic import TETHER_M
from pommel.kernel import Amount, Referee, reused
from pommel.messages import Message
from pommel.toolkit.magazines import note_uncounted


@reused
def obstacles(_: Referee, readied: ReadiedWeapon, actor: Fighter) -> tuple[Obstacle, ...]:
    form, item, folding = readied.form, readied.item(actor), readied.arm.weapon.features.folding
    found = [*unable(actor), *_stab_wanted(readied, actor), *hand_taken(readied, actor), *unusable(item)]
    if item.place in (Location.TETHERED, Location.GONE):
        found.append(_out_of_hand(readied, item, readied.spares(actor)))
    if item.lacks_blade and not form.shifted:
        found.append(Obstacle("bladebow", f"{item.id} is a bow only with both its blades. Recover the other first."))
    if folding and item.shifted != form.shifted:
        reason = f"{item.id} is {item.shifted or folding.usual}. Transform it first."
        found.append(Obstacle(folding.rule, reason, Preparation.TRANSFORM, free=not folding.time))
    if form.primed and not item.primed:
        found.append(Obstacle("piston-sword", f"{item.id}'s sheath is slack. Prime it first.", Preparation.PRIME))
    if form.mode is AttackMode.SHOT and readied.supply:
        found += readied.supply.unready(actor, item)
    return *found, *(out_of_reactions if readied.arm.situation.opportunity else out_of_time)(actor)


def _stab_wanted(readied: ReadiedWeapon, actor: Fighter) -> Iterator[Obstacle]:
    """A shot in the wound needs the blade to be in this very target."""
    arm, (blade, body) = readied.arm, actor.lodged or ("", "")
    lodged = blade == arm.id and (readied.mode is not AttackMode.WOUND or body == arm.situation.target_name)
    if readied.form.after_stab and not lodged:
        reason = Message("This shot must come straight after a stab with {}. Attack with {use:melee} first.", arm.id)
        yield Obstacle(readied.form.after_stab, reason)


def hand_taken(readied: ReadiedWeapon, actor: Fighter) -> Iterator[Obstacle]:
    if (readied.hands > 1 or readied.arm.situation.off_hand) and (shield := actor.shield):
        yield Obstacle("collapsing-shield", f"{shield.id} takes a hand while unfurled. Transform it first.")


def _out_of_hand(owned: OwnedWeapon, item: Item, spares: int | None) -> Obstacle:
    if item.place is Location.TETHERED and not (spares and owned.free_spares):
        return Obstacle("rope-dart", f"{item.id} is out on its cord. Pull it.", Preparation.PULL_BACK)
    if AttackMode.THROWN not in owned.arm.weapon.attacks:
        return Obstacle("piston-sword", f"{item.id} has been launched. Recover it first.")
    if spares == 0:
        advice = "Recover it, or buy more." if owned.arm.weapon.has_spares else "Recover it first."
        return Obstacle("ammunition", f"{item.id} has been thrown, and there is no other. {advice}")
    reason = f"{item.id} has been thrown. Reload to draw another."
    return Obstacle("equipped-slots", reason, Preparation.DRAW_ANOTHER, owned.free_spares)


@reused
def perform(referee: Referee, preparation: Preparation, owned: OwnedWeapon, actor: Fighter) -> Effort:
    """As far as the turn allows. Each refuses when it cannot be done, or is not needed."""
    item, dex = owned.item(actor), owned.arm.situation.dex
    match preparation:
        case Preparation.EQUIP:
            return _equip(referee, owned, actor, item)
        case Preparation.DRAW_ANOTHER:
            return _draw_another(referee, owned, actor, item)
        case Preparation.PULL_BACK:
            return _pull_back(referee, actor, item, dex)
        case Preparation.TRANSFORM:
            return _transform(referee, owned, actor, item)
        case Preparation.PRIME:
            return _prime(referee, owned, actor, item)
        case Preparation.LOAD:
            return load(referee, actor, item, owned.supply, dex)
        case Preparation.CHAMBER:
            return chamber(referee, actor, item, owned.supply, dex)


def is_equipped(owned: OwnedWeapon, actor: Fighter) -> bool:
    return not owned.item(actor).stowed and (owned.supply is None or owned.supply.pouched(actor))


def _equip(referee: Referee, owned: OwnedWeapon, actor: Fighter, item: Item) -> Effort:
    free, pouches = max(WEAPON_SLOTS - actor.slots_used, 0), actor.pouches
    if is_equipped(owned, actor):
        referee.forbid("equipped-slots", f"{item.id} is equipped already.")
    if item.stowed and item.slots > free:
        full = f"{item.id} takes {item.slots} of the {WEAPON_SLOTS} weapon slots, with {free} free."
        referee.forbid("equipped-slots", Message("{} Make room with {stow}.", full))
    if pouches is not None and owned.supply and not owned.supply.pouched(actor):
        if len(pouches) >= AMMUNITION_SLOTS:
            full = f"Both ammunition slots are taken, by {' and '.join(pouches)}."
            referee.forbid("equipped-slots", Message("{} Make room with {stow}.", full))
        pouches += (owned.supply.stock,)
    effort = labour(referee, actor, "equipped-slots", "equipping", item.id, CHANGE_EQUIPMENT, owned.arm.situation.dex)
    if effort.actor.task:
        return effort
    return replace(effort, actor=replace(effort.actor, pouches=pouches)).with_item(replace(item, stowed=False))


def _draw_another(referee: Referee, owned: OwnedWeapon, actor: Fighter, item: Item) -> Effort:
    name, spares, dex = owned.arm.weapon.name, owned.spares(actor), owned.arm.situation.dex
    refuse(referee, [*unable(actor), *unusable(item)])
    if item.place in (None, Location.HAND):
        referee.forbid("ammunition", f"{item.id} is still in hand.")
    if spares == 0:
        referee.forbid("ammunition", f"There is no other {name}. Recover it first.")
    effort = Effort(actor)
    if referee.ruling("thrown-spares") == "equip":
        effort = labour(referee, actor, "equipped-slots", "drawing another", item.id, CHANGE_EQUIPMENT, dex)
        if effort.actor.task:
            return effort
    if spares == 0:
        return effort
    if spares is None:
        note_uncounted(referee)
    if item.place is Location.TETHERED:
        effort = replace(effort.saying("rope-dart", "Its cord is dropped, and a spare is drawn."), lost=1)
        item = replace(item, lying=item.lying + 1)
    return replace(effort, actor=effort.actor.take_stock(name, 1)[0]).with_item(replace(item, place=Location.HAND))


def _pull_back(referee: Referee, actor: Fighter, item: Item, dex: Amount) -> Effort:
    if item.place is not Location.TETHERED:
        referee.forbid(
            "rope-dart", Message("{} is not out within {} m. For an object, give {weight}.", item.id, TETHER_M)
        )
        return Effort(actor)
    effort = labour(referee, actor, "rope-dart", "pulling back", item.id, PULLING, dex)
    return effort if effort.actor.task else effort.with_item(replace(item, place=Location.HAND))


def _transform(referee: Referee, owned: OwnedWeapon, actor: Fighter, item: Item) -> Effort:
    folding, situation = owned.arm.weapon.features.folding, owned.arm.situation
    if folding is None:
        referee.forbid("mechanics-check", f"{item.id} has no mechanism that transforms it.")
        return Effort(actor)
    refuse(referee, [*unable(actor), *unusable(item)])
    if item.lacks_blade or (item.shifted == SPLIT and situation.one_blade):
        referee.forbid("bladebow", f"{item.id} is a bow only with both its blades. Find the other first.")
    effort = Effort(actor)
    if folding.time:
        effort = labour(referee, actor, folding.rule, "transforming", item.id, folding.time, situation.dex)
        if effort.actor.task:
            return effort.with_item(item)
        effort = replace(effort, actor=effort.actor.unpaired())
    item = owned.shift(item, not item.shifted)
    return effort.with_item(item).saying(folding.rule, f"{item.id} is now {item.shifted or folding.usual}.")


def _prime(referee: Referee, owned: OwnedWeapon, actor: Fighter, item: Item) -> Effort:
    if item.primed or not owned.fresh.primed:
        referee.forbid("piston-sword", f"{item.id} has no sheath that needs priming.")
    refuse(referee, unusable(item))
    effort = labour(referee, actor, "piston-sword", "priming", item.id, PRIMING, dex=0)
    return effort.with_item(replace(item, primed=effort.actor.task is None))
