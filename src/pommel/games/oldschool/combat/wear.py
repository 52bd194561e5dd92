"""Silver that wears and iron that shatters."""

from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.combat.stacks import LYING_WEAR, with_strikes
from pommel.games.oldschool.equipment.materials import tarnishes
from pommel.games.oldschool.state import SILVER_STRIKES, Fighter, Scene, Wear
from pommel.kernel import Play, Roll


def worn(play: Play, readied: ReadiedWeapon, scene: Scene, roll: Roll | None, hit: bool) -> Fighter:
    """The wielder after one attack."""
    shatters = readied.brittle and roll is not None and not roll.natural_at_least(2)
    if not (shatters or tarnishes(readied.arm.weapon, readied.situation)):
        return scene.actor
    actor, item = scene.actor, scene.actor.state_of(readied.id)
    thrown = readied.supply.stacks and not readied.melee
    which = f"the {item.id} that was thrown" if thrown else item.id
    if shatters:
        play.effect("primitive", f"The natural 1 destroys {which}.")
        if thrown:
            return actor.altering(item.id, strikes=0, lying=max(item.lying - 1, 0))
        return _replaced(play, readied, actor.altering(item.id, wear=Wear.DESTROYED))
    strikes = item.strikes + hit
    if strikes == SILVER_STRIKES:
        play.effect("silver", f"After its third strike {which} is broken, until a weapon-smith repairs it.")
    elif hit:
        play.effect("silver", f"That is strike {strikes} of the {SILVER_STRIKES} that its silver will take.")
    if thrown and item.lying and scene.target.follows(LYING_WEAR):
        return actor.altering(item.id, strikes=0, lying_strikes=with_strikes(item.lying_strikes, strikes))
    if thrown or strikes < SILVER_STRIKES:
        return actor.altering(item.id, strikes=0 if thrown else strikes)
    return _replaced(play, readied, actor.altering(item.id, strikes=0, wear=Wear.BROKEN))


def _replaced(play: Play, readied: ReadiedWeapon, actor: Fighter) -> Fighter:
    actor = readied.supply.in_hand(actor)
    wear = actor.state_of(readied.id).wear
    if wear is Wear.SOUND:
        play.effect("wear", "The wielder draws another.")
    return actor.dropping(readied.id) if wear is Wear.DESTROYED else actor
