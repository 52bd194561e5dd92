"""Traits that catch a target with a line, a net or a garrote. Getting out again is in `procedures/entangling`."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.oldschool.combat.bonds import caught, stranglehold
from pommel.games.oldschool.combat.classes import Training
from pommel.games.oldschool.combat.saves import saves
from pommel.games.oldschool.conditions import CHOKING, ENTANGLED, HINDERED, RESTRAINED, ConditionType
from pommel.games.oldschool.equipment.gear import Make
from pommel.games.oldschool.equipment.tables import Save
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.rulings import OSRIC_20_BONUS
from pommel.games.oldschool.state import Bond, Fighter, Scene, Tie
from pommel.games.oldschool.traits.hooks import Aftermath, Approach, Form, Hit, Remark, Trait, Way, having
from pommel.kernel import Outcome, Play, Referee, Roll, Step
from pommel.messages import Message

SNAG_MARGIN = 5
HAND_NET_FT = 5
NET_HOOKS = Formula((Pool(1, 4),))
_NO_SIZE_BONUS = Message("size adds nothing to the save against a snag (see {size_bonus})")
_UNARMORED = Message("the target is unarmored (see {armor})")


def _untrained(play: Play, now: Approach) -> bool:
    if not now.form.proficient:
        play.effect("entangling-weapons", "In untrained hands it catches nothing.")
    return not now.form.proficient


def _line(form: Form, facing: Situation, *more: ConditionType) -> Bond:
    names, features = tuple([kind.id for kind in (RESTRAINED, ENTANGLED, *more)]), form.features
    return Bond(Tie.LINE, form.item, facing.target_name, names, features.held_line, features.line, facing.distance)


def _wraps(play: Play, roll: Roll) -> bool:
    twenty = roll.natural_at_least(20)
    margin = SNAG_MARGIN - OSRIC_20_BONUS * (twenty and play.house.choice("naturals") == "osric")
    if not roll.beats_by(margin):
        return twenty and play.decide("snag-on-20", no=False, yes=True)
    if twenty and play.house.choice("snag-on-20") == "yes":
        return True
    return play.decide("snag-margin", five_or_more=True, exactly_five=not roll.beats_by(margin + 1))


def _snag(play: Play, hit: Hit, scene: Scene) -> Aftermath | None:
    now, facing, target = hit.now, hit.now.situation, scene.who(hit.at)
    if _untrained(play, now):
        return None
    if hit.roll and not _wraps(play, hit.roll):
        play.effect("snag", f"The hit is not {SNAG_MARGIN} over the number required, so it does not snag.")
        return None
    if facing.size_bonus is None and facing.target_size != facing.size:
        sizes = f"a {facing.target_size} target's save against a {facing.size} wielder"
        play.ask_or_assume("size_bonus", f"What does size add to {sizes}?", (), _NO_SIZE_BONUS)
    if saves(play, now.catalog, facing, target, Save.PETRIFY, "Strength", Step("snag", "size", facing.size_bonus or 0)):
        play.effect("snag", "It snags, but the target pulls away.")
        return scene, "pulled away"
    play.effect("snag", "It snags: the target is restrained and entangled.")
    if not hit.natural_at_least(20):
        return caught(scene, _line(now.form, facing), hit.at), "snagged"
    if facing.neck and not facing.headless and not saves(play, now.catalog, facing, target, Save.POISON, "Dexterity"):
        play.effect("snag", "It binds the neck: the target suffocates once it can hold its breath no longer.")
        return caught(scene, _line(now.form, facing, HINDERED, CHOKING), hit.at), "snagged by the neck"
    play.effect("snag", "The natural 20 wraps a limb, so the target is hindered too.")
    return caught(scene, _line(now.form, facing, HINDERED), hit.at), "snagged by a limb"


def _lash(_: Referee, now: Approach) -> Remark | None:
    if now.armor and now.armor.metal:
        return "lash", f"{now.form.name} does no damage through {now.armor.name}."
    return None


def _spread(_: Referee, form: Form, __: None) -> Form:
    hooks = NET_HOOKS if form.situation.fitted else None
    return replace(form, contact=True, area=form.situation.net_size > HAND_NET_FT, fitting_dice=hooks)


def _hooks_stopped(referee: Referee, now: Approach) -> Remark | None:
    fitted, armor = now.form.situation.fitted, now.armor
    if fitted and armor is None:
        referee.assume("armor", _UNARMORED)
    if fitted and armor and armor.make is not Make.BARE:
        return "entangling-weapons", f"The net's {fitted} do no damage through {armor.name}."
    return None


def _ducked(play: Play, now: Approach, target: Fighter) -> str:
    if _untrained(play, now):
        return Outcome.HIT
    if not saves(play, now.catalog, now.situation, target, Save.PETRIFY, "Dexterity"):
        return ""
    play.effect("envelop", "The target ducks out from under the net.")
    return "avoided"


def _net(form: Form, facing: Situation) -> Bond:
    own = form.situation
    names = (HINDERED.id, ENTANGLED.id, *[RESTRAINED.id] * (own.line or form.area))
    bond = Bond(Tie.NET, form.item, facing.target_name, names, held=own.line, distance_ft=facing.distance)
    return replace(bond, big=form.area, binding=own.binding)


def _envelop(play: Play, hit: Hit, scene: Scene) -> Aftermath:
    bond = _net(hit.now.form, hit.now.situation)
    effects = ", ".join([kind.id for kind in bond.inflicted])
    play.effect("envelop", f"The target is enveloped: {effects}, and unable to use missiles.")
    return caught(scene, bond, hit.at), "enveloped"


FAMILY = (
    Trait(
        "envelop",
        spellings=("entangle",),
        permits=(Way.ENVELOPING,),
        refusal="{} does not envelop. A net does.",
        features=having(hauled_back=True, takes_fittings=True),
        shape=_spread,
        harmless=_hooks_stopped,
        avoided=_ducked,
        on_hit=_envelop,
        bond=_net,
        options=("target_dex", "save"),
    ),
    Trait(
        "garrote-grapple",
        spellings=("garrote",),
        permits=(Way.STRANGLING,),
        refusal="{} is not a garrote. Leave the weapon out.",
        hands=lambda _: 2,
        training=lambda *_: Training(fixed=True),
        bond=lambda form, facing: stranglehold(form.item, facing.target_name, behind=facing.behind),
    ),
    Trait(
        "lash",
        "It reaches only melee range, stays in the hand, and does no damage through metal armor. Spikes or "
        "blades change its damage type.",
        features=having(hauled_back=True),
        harmless=_lash,
        options=("armor",),
    ),
    Trait("pull", spellings=("control",), features=having(hauled_back=True, held_line=True)),
    Trait("small-prey", "It has no effect on a Large creature.", features=having(affects_large=False)),
    Trait(
        "snag",
        read=str,
        permits=(Way.SNAGGING,),
        refusal="{} does not snag. A bola, chain, harpoon, lasso or whip does.",
        features=lambda features, line: replace(features, line=line or "rope", takes_fittings=line == "metal"),
        when=lambda now: not now.melee,
        on_hit=_snag,
        bond=_line,
        options=("target_str", "size_bonus", "neck", "save"),
    ),
)
