"""The mechanical weapons that the chapter describes."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether.equipment.damage_types import BLUNT
from pommel.games.aether.equipment.units import Range, ticks
from pommel.games.aether.options import AttackMode, Grip, Score
from pommel.games.aether.state import SPLIT, Item
from pommel.games.aether.traits.hooks import Folding, Form, Readying, Throw, Trait
from pommel.games.aether.traits.normal import six_shooter
from pommel.kernel import Play, Term
from pommel.messages import Message

_BOW = Folding("bladebow", "a bow", SPLIT, ticks(1.5))
_BRACER = Folding("bracer-blade", "extended", "withdrawn", hides=True)
_KRULL = Folding("collapsing-krull", "open", "retracted")
_SHIELD = Folding("collapsing-shield", "furled", "unfurled", ticks(1))


def _reloading_as_listed(id: str, text: str) -> Trait:
    return Trait(id, text, features=lambda features, _: replace(features, feed=replace(features.feed, rule=id)))


def _bladebow(form: Form, now: Readying) -> Form:
    if form.mode is AttackMode.SHOT:
        return form
    both = not now.situation.one_blade and now.situation.grip is not Grip.TWO
    return replace(form, rule="bladebow", shifted=SPLIT, two_hands="", guards=both)


def _keep_other_blade(play: Play, throw: Throw) -> Item | None:
    if throw.item.lying or throw.situation.one_blade:
        return None
    play.effect("bladebow", "One blade is thrown, and the other is still in hand.")
    return replace(throw.item, lying=1)


def _gun_blade(id: str, text: str, *modes: AttackMode, two_handed: bool = False) -> Trait:
    def shape(form: Form, now: Readying) -> Form:
        if not form.ranged:
            return form if form.type == BLUNT else replace(form, lodges=id)
        if two_handed and form.mode is AttackMode.SHOT:
            form = replace(form, two_hands=id)
        if now.mode is AttackMode.WOUND:
            form = form.with_edge(id, "a shot inside the wound", 1)
            return replace(form, rule=id, time=ticks(0.5), after_stab=id, ignores_defense=True, range=None)
        return replace(form, rule=id, time=ticks(1.5), after_stab=id) if now.mode is AttackMode.BEHIND else form

    return Trait(
        id,
        Message(text),
        permits=modes,
        features=lambda features, _: replace(features, gun_blade=True),
        shape=shape,
        trial={"use": AttackMode.WOUND},
    )


def _piston_sword(form: Form, now: Readying) -> Form:
    if now.mode is AttackMode.DRAW:
        return replace(form, primed=True, extra=(Term("piston-sword", "piston", Pool(1, 6)),))
    if now.mode is not AttackMode.LAUNCH:
        return form
    form = replace(form, mode=AttackMode.LAUNCH, primed=True, range=Range(3, 3), reach_rule="piston-sword")
    form = replace(form, score=Score.DEX, dex_rule="piston-sword", finesse=False)
    return replace(form, rule="piston-sword", dice=Formula((Pool(1, 4),)), scales=False)


MECHANICAL = (
    _reloading_as_listed(
        "auto-crossbow", "One reload readies all its bolts: 3 in the hand model, 4 in the light and 5 in the heavy."
    ),
    Trait(
        "bladebow",
        "It is a longbow that splits in 1.5 s into two swords, or a shortbow that splits into two daggers. "
        "They are dual-wielded. Joining them again takes as long, and both blades.",
        features=lambda features, _: replace(features, folding=_BOW),
        shape=_bladebow,
        on_throw=_keep_other_blade,
        options=("one_blade",),
    ),
    Trait(
        "bracer-blade",
        "It takes no slot, stabs from its bracer or is thrown, and cannot be detected while withdrawn.",
        features=lambda features, _: replace(features, folding=_BRACER, slotless=True),
    ),
    Trait(
        "collapsing-krull",
        "It is a krull whose blades retract, and spring out again, in no time.",
        features=lambda features, _: replace(features, folding=_KRULL),
    ),
    Trait(
        "collapsing-shield",
        "It does not attack. Unfurled it is a shield; furled it frees both hands. Either takes 1 s.",
        read=lambda size: f"{size or 'medium'} shield",
        features=lambda features, shield: replace(features, folding=_SHIELD, shield=shield, slotless=True),
    ),
    _gun_blade(
        "gundagger",
        "It is a dagger and a hammerlock pistol ({use:shot}). Straight after a stab it can fire inside the "
        "wound ({use:wound}), in 0.5 s, with advantage and past all defense.",
        AttackMode.WOUND,
    ),
    _gun_blade(
        "gunsword",
        "It is a sword and a hammerlock rifle, fired in two hands. After a stab it fires inside the wound as "
        "a gundagger does, or in 1.5 s makes a plain shot at someone behind ({use:behind}).",
        AttackMode.WOUND,
        AttackMode.BEHIND,
        two_handed=True,
    ),
    Trait(
        "piston-sword",
        Message(
            "It is a sword whose sheath is primed in 1 s, whatever the DEX. That adds 1d6 to a strike ({use:draw}), "
            "or fires the sword up to 3 m for 1d4 + DEX ({use:launch})."
        ),
        permits=(AttackMode.DRAW, AttackMode.LAUNCH),
        shape=_piston_sword,
        options=("unprimed",),
        trial={"use": AttackMode.DRAW},
    ),
    six_shooter(
        "semi-automatic-repeater",
        "It is a weaker repeater that chambers its own rounds. Its 6 bullets load at 1 s each.",
    ),
    _reloading_as_listed(
        "single-shot-pistol", "It is a hammerlock pistol that takes a bullet and no powder, and reloads in 3.5 s."
    ),
)
