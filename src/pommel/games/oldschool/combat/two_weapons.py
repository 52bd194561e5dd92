"""Fighting with a second weapon, and which are in hand where a table keeps track."""

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.oldschool.combat.prepare import ReadiedWeapon, ready
from pommel.games.oldschool.combat.wielding import is_claw
from pommel.games.oldschool.conditions import DISARMED
from pommel.games.oldschool.equipment.weapon import Arm, Kind, Setup
from pommel.games.oldschool.options import Grip
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import Referee
from pommel.messages import Mention, Message


def second_arm(setup: Setup, text: str) -> Arm:
    """Another weapon of the round. It pummels if the round is a pummel, unless its own options say."""
    arm = setup.other_arm(text)
    return with_options(arm, pummel=arm.own.get("pummel", setup.situation.pummel))


def with_options(arm: Arm, **options: object) -> Arm:
    return replace(arm, situation=replace(arm.situation, **options))


def as_targets(setup: Setup, arm: Arm) -> Arm:
    """One of the target's weapons, wielded with the scores that the options give the target."""
    given = setup.situation
    scores = {
        "classes": given.target_class or arm.situation.classes,
        "level": given.target_level,
        "aac0": given.target_aac0,
        "strength": given.target_str,
        "dex": given.target_dex,
        "size": given.target_size,
    }
    return with_options(arm, **scores | arm.own)


def armed(referee: Referee, setup: Setup) -> tuple[ReadiedWeapon, ReadiedWeapon | None]:
    """The main weapon, and the secondary hand's if there is one. A claw or a bite takes no hand, and no penalty."""
    situation, catalog = setup.situation, setup.catalog
    if not situation.off_hand:
        return ready(referee, setup.main, catalog, situation.grip), None
    second = second_arm(setup, situation.off_hand)
    if is_claw(second.weapon, second.situation):
        return ready(referee, setup.main, catalog, situation.grip), ready(referee, second, catalog, None)
    if situation.grip in (Grip.TWO, Grip.OFF):
        grip = Mention("grip", situation.grip.value)
        referee.forbid("two-weapons", Message("{} leaves no hand for {}.", grip, second.id))
    if situation.wielder_shield and not second.weapon.traits.permit(Way.IN_SHIELD_HAND):
        why = Message("A shield is in the hand that {} needs. Add {wielder_shield:False}.", second.id)
        referee.forbid("two-weapons", why)
    main = ready(referee, setup.main, catalog, Grip.ONE, paired=True)
    if not main.melee:
        referee.forbid("off-hand-throw", f"With two weapons the primary must strike in melee, and {main.id} does not.")
    return main, ready(referee, second, catalog, Grip.OFF, paired=True)


def ready_to_throw(referee: Referee, setup: Setup, main: ReadiedWeapon) -> ReadiedWeapon:
    """What the iterative attacks throw."""
    arm = with_options(second_arm(setup, setup.situation.then_throw), thrown=True)
    if arm.own.get("thrown") is False:
        raise BadInput(Message("{then_throw} throws {}, so leave out {thrown:False}.", arm.id), field="then_throw")
    if not main.iteratives.count:
        why = Message("Throwing {} as well takes an iterative attack. Give {multi_attack}.", arm.id)
        referee.forbid("multi-attack", why)
    if not main.melee or arm.weapon.kind is Kind.LAUNCHED:
        referee.forbid("multi-attack", "An iterative attack can be a throw, and only after a melee attack.")
    if main.wielding.hands_full:
        referee.forbid("multi-attack", f"Throwing {arm.id} needs a free hand, and both are full.")
    return replace(ready(referee, arm, setup.catalog, Grip.ONE), iteratives=main.iteratives)


def take_up(actor: Fighter, *weapons: ReadiedWeapon) -> Fighter:
    """At a table, with just these in hand. The chapter puts no cost on changing weapons."""
    ids = tuple([each.id for each in weapons if each.arm.weapon.kind is not Kind.NATURAL])
    if actor.held is None or (set(ids) <= set(actor.held) and all(each.wielding.hands == 1 for each in weapons)):
        return actor
    return replace(DISARMED.end(actor), held=ids)
