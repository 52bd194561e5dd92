"""The weapons that the chapter describes. Each one's behaviour is a trait, which homebrew can borrow."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether.harm import BLUNT
from pommel.games.aether.hooks import Asked, Definition, Feed, Folding, Form
from pommel.games.aether.measures import STANDARD_REACH_M, ticks
from pommel.games.aether.situation import Grip, Use
from pommel.games.aether.weapon import Range, Score
from pommel.kernel import Term

SPLIT = "split"
TETHER_M = 6


def _sword(form: Form, asked: Asked) -> Form:
    finesse = asked.situation.finesse and form.use is Use.MELEE and form.score is Score.STR
    return replace(form, score=Score.EITHER, dex_rule="sword") if finesse else form


def _trident(form: Form, _: Asked) -> Form:
    if form.type != BLUNT:
        return form
    dice = Formula(tuple(Pool(pool.count, 6) for pool in form.dice.pools), form.dice.flat)
    return replace(form, rule="trident", dice=dice, time=ticks(2))


def _unhindered(form: Form) -> Form:
    return replace(form, edges=tuple(edge for edge in form.edges if edge.rule != "long"))


def _hook_blades(form: Form, asked: Asked) -> Form:
    at_stake = asked.situation.narrow or (asked.situation.distance or 0) > STANDARD_REACH_M
    if asked.situation.off_hand or not at_stake or asked.referee.ruling("hook-reach") == "always":
        return form
    return replace(_unhindered(form), reach_m=STANDARD_REACH_M, reach_rule="hook-blades")


def _kyoketsu_shoge(form: Form, asked: Asked) -> Form:
    return _unhindered(form) if (asked.situation.distance or 0) <= STANDARD_REACH_M else form


def _rope_dart(form: Form, asked: Asked) -> Form:
    if form.use is Use.MELEE:
        return replace(form, reach_m=asked.situation.cord, reach_rule="rope-dart")
    return replace(form, tethered=(asked.situation.distance or 0) <= TETHER_M)


def _bladebow(form: Form, asked: Asked) -> Form:
    if form.use is Use.SHOT:
        return form
    both = not asked.situation.one_blade and asked.situation.grip is not Grip.TWO
    return replace(form, rule="bladebow", shifted=SPLIT, two_hands="", guards=both)


def _gun_blade(rule: str, form: Form, use: Use) -> Form:
    if form.use is Use.MELEE:
        return form if form.type == BLUNT else replace(form, lodges=rule)
    if use is Use.WOUND:
        form = form.given(rule, "a shot inside the wound", 1)
        return replace(form, rule=rule, time=ticks("0.5"), after_stab=rule, ignores_defense=True, range=None)
    return replace(form, rule=rule, time=ticks("1.5"), after_stab=rule) if use is Use.BEHIND else form


def _gunsword(form: Form, asked: Asked) -> Form:
    form = _gun_blade("gunsword", form, asked.use)
    return replace(form, two_hands="gunsword") if form.use is Use.SHOT else form


def _piston_sword(form: Form, asked: Asked) -> Form:
    if asked.use is Use.DRAW:
        return replace(form, primed=True, extra=(Term("piston-sword", "piston", Pool(1, 6)),))
    if asked.use is not Use.LAUNCH:
        return form
    form = replace(form, use=Use.LAUNCH, primed=True, range=Range(3, 3), reach_rule="piston-sword")
    dice = Formula((Pool(1, 4),))
    return replace(form, rule="piston-sword", dice=dice, scales=False, score=Score.DEX, dex_rule="piston-sword")


NORMAL = (
    Definition(
        "boomerang",
        "Thrown, it comes back if it hits nothing.",
        shape=lambda form, _: replace(form, returns=True),
    ),
    Definition(
        "long-range-rifle",
        "It holds one shot, and its bulk gives every attack disadvantage, which firing prone cancels.",
        shape=lambda form, _: form.given("long-range-rifle", "the rifle's bulk", -1),
        trial={},
    ),
    Definition(
        "repeater",
        "It holds 6 bullets, loaded at 1 s each. Each round is chambered by hand, in 1.5 s.",
        feed=lambda *_: Feed("repeater", ticks(1), singly=True, chamber=ticks("1.5")),
        trial={},
    ),
    Definition(
        "revolver",
        "It holds 6 bullets, loaded at 1 s each, and needs no chambering.",
        feed=lambda *_: Feed("revolver", ticks(1), singly=True),
        trial={},
    ),
    Definition(
        "sword",
        "A katana, a rapier or the like (--finesse) may add DEX. Held by the blade (--blunt), it bludgeons.",
        shape=_sword,
        trial={"use": Use.MELEE, "finesse": True, "str": 4, "dex": 5},
    ),
    Definition(
        "trident",
        "Its points take 3 s. Swung like a staff (--blunt) it takes 2 s, and rolls d6s.",
        shape=_trident,
        trial={"blunt": True},
    ),
)

EXOTIC = (
    Definition("bladed-fan", "Two can be dual-wielded.", pairs=True),
    Definition("chakram", "It serves in melee or thrown, and a throw may use Throwing proficiency."),
    Definition("double-bladed-staff", "Though it has two blades, it is one weapon and gives one attack."),
    Definition(
        "hook-blades",
        "Two can be dual-wielded, and linked to reach. What the hooks can catch hold of is up to the GM.",
        shape=_hook_blades,
        pairs=True,
    ),
    Definition("krull", "It serves in melee or thrown, and a throw may use Throwing proficiency."),
    Definition(
        "kyoketsu-shoge",
        "It reaches 5 m, and a narrow space does not hinder it against a target within 2 m.",
        shape=_kyoketsu_shoge,
        trial={"narrow": True, "distance": 2},
    ),
    Definition(
        "meteor-hammer",
        "One of its dice always counts at its maximum.",
        shape=lambda form, _: replace(form, maximised=1),
        trial={},
    ),
    Definition("nunchaku", "Two can be dual-wielded.", pairs=True),
    Definition(
        "rope-dart",
        "It reaches as far as its cord. Thrown within 6 m, it is pulled back in 1.5 s. It pulls in a loose "
        "object of under 5 lb. in the same time. It has no spares unless they are counted.",
        shape=_rope_dart,
    ),
    Definition("tonfa", "Two can be dual-wielded.", pairs=True),
)

MECHANICAL = (
    Definition(
        "auto-crossbow",
        "One reload readies all its bolts: 3 in the hand model, 4 in the light and 5 in the heavy.",
        feed=lambda feed, _: replace(feed, rule="auto-crossbow"),
    ),
    Definition(
        "bladebow",
        "It is a longbow that splits in 1.5 s into two swords, or a shortbow that splits into two daggers. "
        "They are dual-wielded. Joining them again takes as long, and both blades.",
        shape=_bladebow,
        folding=Folding("a bow", SPLIT, ticks("1.5")),
    ),
    Definition(
        "bracer-blade",
        "It takes no slot, stabs from its bracer or is thrown, and cannot be detected while withdrawn.",
        folding=Folding("extended", "withdrawn"),
        slotless=True,
    ),
    Definition(
        "collapsing-krull",
        "It is a krull whose blades retract, and spring out again, in no time.",
        folding=Folding("open", "retracted"),
    ),
    Definition(
        "collapsing-shield",
        "It does not attack. Unfurled it is a shield; furled it frees both hands. Either takes 1 s.",
        read=lambda size: f"{size or 'medium'} shield",
        folding=Folding("furled", "unfurled", ticks(1)),
        slotless=True,
    ),
    Definition(
        "gundagger",
        "It is a dagger and a hammerlock pistol (--use shot). Straight after a stab it can fire inside the "
        "wound (--use wound), in 0.5 s, with advantage and past all defense.",
        shape=lambda form, asked: _gun_blade("gundagger", form, asked.use),
        opens={Use.WOUND: Use.SHOT},
        trial={"use": Use.WOUND},
    ),
    Definition(
        "gunsword",
        "It is a sword and a hammerlock rifle, fired in two hands. After a stab it fires inside the wound as "
        "a gundagger does, or in 1.5 s makes a plain shot at someone behind (--use behind).",
        shape=_gunsword,
        opens={Use.WOUND: Use.SHOT, Use.BEHIND: Use.SHOT},
        trial={"use": Use.WOUND},
    ),
    Definition(
        "piston-sword",
        "It is a sword whose sheath is primed in 1 s, whatever the DEX. That adds 1d6 to a strike (--use draw), "
        "or fires the sword up to 3 m for 1d4 + DEX (--use launch).",
        shape=_piston_sword,
        opens={Use.DRAW: Use.MELEE, Use.LAUNCH: Use.MELEE},
        trial={"use": Use.DRAW},
    ),
    Definition(
        "semi-automatic-repeater",
        "It is a weaker repeater that chambers its own rounds. Its 6 bullets load at 1 s each.",
        feed=lambda *_: Feed("semi-automatic-repeater", ticks(1), singly=True),
        trial={},
    ),
    Definition(
        "single-shot-pistol",
        "It is a hammerlock pistol that takes a bullet and no powder, and reloads in 3.5 s.",
        feed=lambda feed, _: replace(feed, rule="single-shot-pistol"),
    ),
)
