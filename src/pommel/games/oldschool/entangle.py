"""Catching a target with a line or a net. Getting out again is in `escape`."""

from pommel.games.oldschool.blow import OSRIC_20_BONUS, Blow
from pommel.games.oldschool.classes import target_save
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Bond, Scene, Tie
from pommel.games.oldschool.use import Use
from pommel.kernel import Play, Roll, Step

SNAG_MARGIN = 5
HAND_NET_FT = 5


def line_bond(use: Use, facing: Situation, *more: str) -> Bond:
    return Bond(
        Tie.LINE,
        use.id,
        facing.target_name,
        ("restrained", "entangled", *more),
        held="pull" in use.arm.weapon.traits,
        material=use.arm.weapon.traits["snag"] or "rope",
        distance_ft=facing.distance,
    )


def net_bond(use: Use, facing: Situation) -> Bond:
    situation, big = use.situation, is_big_net(use)
    return Bond(
        Tie.NET,
        use.id,
        facing.target_name,
        ("hindered", "entangled", *["restrained"] * (situation.line or big)),
        held=situation.line,
        distance_ft=facing.distance,
        big=big,
        binding=situation.binding,
    )


def is_big_net(use: Use) -> bool:
    return "envelop" in use.weapon.traits and use.situation.net_size > HAND_NET_FT


def needs_roll(use: Use) -> bool:
    return not is_big_net(use) or bool(use.situation.throwers)


def caught(scene: Scene, bond: Bond, at: int = 0) -> Scene:
    """The scene with the bond in place. A bola's thrower keeps nothing of it."""
    if bond.held or bond.tie is Tie.NET:
        scene = scene.with_actor(scene.actor.altering(bond.item, on=bond.on))
    return scene.with_target(scene.who(at).rebound(None, bond), at)


def _wraps(play: Play, roll: Roll) -> bool:
    twenty = roll.natural_at_least(20)
    margin = SNAG_MARGIN - OSRIC_20_BONUS * (twenty and play.house.choice("naturals") == "osric")
    if not roll.beats_by(margin):
        return twenty and play.decide("snag-on-20", no=False, yes=True)
    if twenty and play.house.choice("snag-on-20") == "yes":
        return True
    return play.decide("snag-margin", five_or_more=True, exactly_five=not roll.beats_by(margin + 1))


def _untrained(play: Play, use: Use) -> bool:
    if not use.training.proficient:
        play.effect("entangling-weapons", "In untrained hands it catches nothing.")
    return not use.training.proficient


def snag(play: Play, use: Use, facing: Situation, roll: Roll, scene: Scene, at: int) -> tuple[Scene, str]:
    """What follows a hit, and a word for it."""
    if _untrained(play, use):
        return scene, "hit"
    if not _wraps(play, roll):
        play.effect("snag", f"The hit is not {SNAG_MARGIN} over the number required, so it does not snag.")
        return scene, "hit"
    if facing.size_bonus is None and facing.target_size != facing.size:
        sizes = f"a {facing.target_size} target's save against a {facing.size} wielder"
        play.ask("size_bonus", f"What does size add to {sizes}?")
    size = Step("snag", "size", facing.size_bonus or 0)
    if play.check(target_save(play, use.catalog, facing, "petrify", "Strength", size)).succeeds():
        play.effect("snag", "It snags, but the target pulls away.")
        return scene, "pulled away"
    play.effect("snag", "It snags: the target is restrained and entangled.")
    wrapped = _wrapped(play, use, facing) if roll.natural_at_least(20) else ()
    outcome = "snagged" + (" by the neck" if "choking" in wrapped else " by a limb" * bool(wrapped))
    return caught(scene, line_bond(use, facing, *wrapped), at), outcome


def _wrapped(play: Play, use: Use, facing: Situation) -> tuple[str, ...]:
    at_neck = facing.neck and not facing.headless
    if at_neck and not play.check(target_save(play, use.catalog, facing, "poison", "Dexterity")).succeeds():
        play.effect("snag", "It binds the neck: the target suffocates once it can hold its breath no longer.")
        return "hindered", "choking"
    play.effect("snag", "The natural 20 wraps a limb, so the target is hindered too.")
    return ("hindered",)


def envelop(play: Play, use: Use, facing: Situation, blow: Blow, scene: Scene, at: int) -> tuple[Scene, str]:
    """What follows once a net has come down on a target, and a word for it."""
    if _untrained(play, use):
        return scene, "hit"
    if play.check(target_save(play, use.catalog, facing, "petrify", "Dexterity")).succeeds():
        play.effect("envelop", "The target ducks out from under the net.")
        return scene, "avoided"
    for damage in blow.damages:
        play.deal(damage, at)
    if blow.harmless:
        play.effect(*blow.harmless)
    bond = net_bond(use, facing)
    play.effect("envelop", f"The target is enveloped: {', '.join(bond.conditions)}, and unable to use missiles.")
    return caught(scene, bond, at), "enveloped"
