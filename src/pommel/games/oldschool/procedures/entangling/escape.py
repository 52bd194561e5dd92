"""What a caught target can do with a blade: cut a line, saw a net, or strike at a strangler."""

from contextlib import suppress
from typing import Annotated

from pommel import kernel
from pommel.errors import BadInput, Illegal
from pommel.games.oldschool.combat.attack import check_usable, strike_at
from pommel.games.oldschool.combat.bonds import change_bond, end_bond
from pommel.games.oldschool.combat.prepare import ReadiedWeapon, ready
from pommel.games.oldschool.combat.to_hit import Strike, attack_check, hits
from pommel.games.oldschool.combat.two_weapons import as_targets, with_options
from pommel.games.oldschool.combat.wielding import is_natural
from pommel.games.oldschool.equipment.gear import ITEM_SAVES
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.weapon import Arm, Setup, Weapon, size_of
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.procedures.entangling.finding import find_bond, follow_up
from pommel.games.oldschool.state import Bond, Fighter, Scene, Tie, Wear
from pommel.kernel import Check, Damage, Play, Referee, Step, total
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import report

LINE_AC = 4
CRUSHING_FROM = 4
SAWING_ROUNDS = {Size.SMALL: 2, Size.MEDIUM: 3}


class Cutting(Situation, frozen=True, kw_only=True):
    surface: Annotated[bool, option("There is something to chop the line against.", common=True)] = False
    normal_blow: Annotated[int | None, option("The line's save against a Normal Blow.", 1, 20, True)] = None


class Sawing(Situation, frozen=True, kw_only=True):
    stowed: Annotated[bool, option("The blade is not yet in hand.", common=True)] = False
    helpers: Annotated[int, option("Others who saw too, each doing a round's work.", 0, 20, True)] = 0
    sawing_rounds: Annotated[int | None, option("The rounds that it takes, if the GM says.", 1, 100)] = None


def small_blade(arm: Arm) -> bool:
    return size_of(arm.weapon, arm.situation) is Size.SMALL and "slashing" in arm.weapon.types


def _has(target: Fighter, id: str) -> bool:
    item = target.item(id)
    return item is not None and item.wear is Wear.SOUND and not item.dropped and target.spares(item.stock) != 0


def arms_of(referee: Referee, setup: Setup, target: Fighter, *, in_hand: bool = True) -> list[Arm]:
    """The target's melee weapons: the one that `blade` names, its own at a table, or else a dagger."""
    if named := setup.situation.blade:
        if named.lower() == "none":
            return []
        arm = setup.target_arm(named)
        if target.at_table and target.items and not (_has(target, arm.id) or is_natural(arm.weapon, arm.situation)):
            referee.forbid("wear", f"The target has no {arm.id} to hand.")
        return [arm]
    if target.held is None:
        referee.assume("blade", Message("the target has a dagger (see {blade})"))
        return [setup.target_arm("dagger")]
    arms = []
    for item in target.items:
        if _has(target, item.id) and (item.id in target.held or not in_hand):
            # A stat line that was typed for one attack leaves an item that no longer resolves.
            with suppress(BadInput):
                arms.append(setup.target_arm(item.id))
    return [arm for arm in arms if arm.weapon.melee and arm.weapon.dice]


def target_attack(
    referee: Referee, setup: Setup, arm: Arm, scene: Scene, **facing: object
) -> tuple[ReadiedWeapon, Strike]:
    """The target's own melee attack, on whatever these options describe. That is the `scene`'s target."""
    if arm.weapon.dice is None:
        raise Illegal(Message("{} deals no damage. Name another weapon with {blade}.", arm.id))
    given = {"thrown": False, "lethal_fists": True, "prone_penalty": setup.situation.prone_penalty}
    arm = with_options(as_targets(setup, arm), **given | facing)
    readied = ready(referee, arm, setup.catalog, arm.situation.grip)
    check_usable(referee, readied, scene.actor)
    return readied, strike_at(referee, readied, arm.situation, scene)


@follow_up(
    "The target cuts the line, or untangles one that no one holds.",
    example="lasso --blade scimitar --target-str 18/51",
    by_target=True,
)
def cut_line(setup: kernel.Setup[Weapon, Cutting], scene: Scene, play: Play) -> Scene:
    scene, bond = find_bond(play, setup, scene, "cut-line", Tie.LINE)
    scene = scene.with_target(scene.target.busy(play, "cut-line", "target", "getting free of a line"))
    if not bond.held:
        text = "No one controls it, so a round's work frees the target without a roll."
        report(play, f"Get free of {bond.item}", "cut-line", text, "freed")
        return end_bond(play, scene, bond)
    blade = _line_cutter(play, setup, scene.target)
    _, made = target_attack(play, setup, blade, Scene(scene.target, Fighter()), defense=LINE_AC)
    line = Step("cut-line", f"the line's AC {LINE_AC}", -LINE_AC)
    check = attack_check(play, made.check.modifiers, (made.check.against_steps[0], line))
    play.begin(f"Cut {bond.item} with {blade.id}")
    if not hits(play, play.check(check)):
        play.verdict("miss")
        return scene
    if play.check(_line_save(play, setup, bond, _damage_to_line(play, made.damages[0]))).succeeds():
        play.verdict("line holds")
        return scene
    play.effect("cut-line", f"The line parts and the target is free. {bond.item} needs repair.")
    play.verdict("line cut")
    return end_bond(play, scene, bond, Wear.BROKEN)


def _line_cutter(play: Play, setup: kernel.Setup[Weapon, Cutting], target: Fighter) -> Arm:
    arms = arms_of(play, setup, target)
    edges = {"slashing", "chopping"} if setup.situation.surface else {"slashing"}
    if blade := next((arm for arm in arms if not edges.isdisjoint(arm.weapon.types)), None):
        return blade
    why = Message("Cutting a line takes a slashing weapon, or a chopping one and a {surface}. Name one with {blade}.")
    play.forbid("cut-line", why)
    return arms[0] if arms else setup.target_arm("dagger")


def _damage_to_line(play: Play, damage: Damage) -> int:
    """Rolled, not dealt, since the line has no hit points."""
    rolled = sum(play.roll("cut-line", "weapon's roll", pool) for pool in damage.pools)
    return max(rolled + int(total(damage.bonuses)), 1)


def _line_save(play: Play, setup: kernel.Setup[Weapon, Cutting], bond: Bond, damage: int) -> Check:
    saves, crushing = setup.catalog.find(ITEM_SAVES, bond.material, play), damage >= CRUSHING_FROM
    needed = saves.crushing_blow if crushing else setup.situation.normal_blow or saves.normal_blow
    if needed is None:
        play.ask(
            "normal_blow", f"Under {CRUSHING_FROM} damage is a Normal Blow. What does {bond.material} need to save?"
        )
    blow = "Crushing Blow" if crushing else "Normal Blow"
    play.effect("cut-line", f"{damage} damage is a {blow}.")
    return Check("saves", f"the {bond.material}'s save", (), needed, blow)


@follow_up("The target saws at the net.", example="net --helpers 1", by_target=True)
def cut_net(setup: kernel.Setup[Weapon, Sawing], scene: Scene, play: Play) -> Scene:
    scene, bond = find_bond(play, setup, scene, "cut-net", Tie.NET)
    situation, target = setup.situation, scene.target
    if not any(map(small_blade, arms_of(play, setup, target, in_hand=False))):
        play.forbid("cut-net", Message("Sawing at a net takes a small slashing weapon. Name one with {blade}."))
    scene = scene.with_target(target.busy(play, "cut-net", "target", "cutting at a net"))
    play.begin(f"Cut {bond.item}")
    if not bond.blade_out and (situation.stowed or not any(map(small_blade, arms_of(play, setup, target)))):
        play.effect("cut-net", "Getting the blade out takes this round. The sawing can begin in the next.")
        play.verdict("blade drawn")
        return change_bond(scene, bond, blade_out=True)
    needed = situation.sawing_rounds or SAWING_ROUNDS.get(situation.target_size, 0) * (1 + bond.big)
    if not needed:
        play.ask("sawing_rounds", f"How many rounds does it take to cut a {situation.target_size} creature free?")
    sawn = bond.sawn + 1 + situation.helpers
    if sawn < needed:
        play.effect("cut-net", f"{sawn} of the {needed} rounds of sawing are done.")
        play.verdict("sawing")
        return change_bond(scene, bond, sawn=sawn, blade_out=True)
    play.effect("cut-net", f"The target is free, and {bond.item} is destroyed.")
    play.verdict("net cut")
    return end_bond(play, scene, bond, Wear.DESTROYED)


@follow_up("The target lifts the net off.", example="net", by_target=True)
def remove_net(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = find_bond(play, setup, scene, "remove-net", Tie.NET)
    if bond.binding:
        play.forbid("remove-net", f"{bond.item} binds its victim, so it has to be cut.")
    # A delaying activity needs an unspent round, but leaves the rest of it free.
    scene.target.busy(play, "remove-net", "target", "")
    scene = scene.with_target(scene.target.noting(delayed=scene.target.at_table))
    text = "The target lifts the net off, which delays its action to LOW initiative."
    report(play, f"Remove {bond.item}", "remove-net", text, "net removed")
    return end_bond(play, scene, bond)
