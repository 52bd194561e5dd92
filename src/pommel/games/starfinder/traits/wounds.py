"""The critical effects that roll on the table of wounds."""

from msgspec import Struct

from pommel.dice.pool import Pool, formula
from pommel.games.starfinder.conditions import (
    ABILITY_DAMAGE,
    BLEEDING,
    LOST_ARM,
    LOST_EYE,
    LOST_LEG,
    STUNNED,
    ConditionType,
    Injury,
)
from pommel.games.starfinder.options import Ability, Pick, Save
from pommel.games.starfinder.state import Fighter
from pommel.games.starfinder.traits.criticals import FORTITUDE_SAVE, bleed
from pommel.games.starfinder.traits.hooks import Hit, Trait
from pommel.kernel import Condition, Play, reused
from pommel.messages import Message, plural

CONSTITUTION_DAMAGE = ABILITY_DAMAGE[Ability.CONSTITUTION]
_LOWER_KEPT = Message("a severe wound keeps the lower roll, unless {wound_pick} is higher")


class _Wound(Struct, frozen=True, eq=False):
    """What a roll of `face` or more does to a victim who fails the save."""

    face: int
    name: str
    kind: ConditionType
    save: Save = Save.FORTITUDE
    fate: str = ""


_WOUNDS = (
    _Wound(20, "the brain", STUNNED, Save.FORTITUDE, "stunned for 1 round"),
    _Wound(18, "the vitals", CONSTITUTION_DAMAGE, Save.FORTITUDE, "wounded in the vitals"),
    _Wound(16, "an arm", LOST_ARM, Save.REFLEX, "left without an arm"),
    _Wound(14, "a leg", LOST_LEG, Save.FORTITUDE, "left without a leg"),
    _Wound(11, "an eye", LOST_EYE, Save.REFLEX, "left without an eye"),
    _Wound(1, "bleeding", BLEEDING),
)


@reused
def _rolled(play: Play, rule: str) -> _Wound:
    face = play.roll(rule, "wound", Pool(1, 20))
    return next(each for each in _WOUNDS if face >= each.face)


@reused
def _picked(play: Play, pick: Pick | None) -> _Wound:
    lower, higher = sorted([_rolled(play, "severe-wound") for _ in range(2)], key=lambda each: each.face)
    if lower is higher:
        return lower
    offer = f"{lower.name} (lower) or {higher.name} (higher)"
    if pick is None and play.ruling("severe-wound-pick") == "ask":
        play.ask_or_assume("wound_pick", f"Which wound does the attacker pick: {offer}?", tuple(Pick), _LOWER_KEPT)
    kept = higher if pick is Pick.HIGHER else lower
    if play.narrating:
        how = Message("as {wound_pick} is not given") if pick is None else "as picked"
        play.effect("severe-wound", Message("The attacker may pick {}. It is {}, {}.", offer, kept.name, how))
    return kept


def _wounded(now: Hit, victim: Fighter, rule: str, wound: _Wound) -> Fighter:
    def save() -> Condition | None:
        if not now.succumbs(victim, rule, wound.save, wound.fate):
            return None
        if wound.kind is CONSTITUTION_DAMAGE:
            points = now.play.roll(rule, "Constitution damage", Pool(1, 4))
            now.tell(rule, f"takes {plural(points, 'point')} of Constitution damage")
            left = now.foe.situation.score(Ability.CONSTITUTION) - CONSTITUTION_DAMAGE.times_on(victim)
            return CONSTITUTION_DAMAGE.times(min(points, left)) if left > 0 else None
        return wound.kind.times(1) if isinstance(wound.kind, Injury) else wound.kind.of(1)

    if wound.kind is not BLEEDING:
        return wound.kind.inflict_by(victim, save)
    now.tell(rule, "takes a bleeding wound")
    return bleed(now, victim, formula("1d6"))


def _severe_wound(now: Hit, victim: Fighter, _: None) -> Fighter:
    return _wounded(now, victim, "severe-wound", _picked(now.play, now.form.situation.wound_pick))


FAMILY = (
    Trait(
        "wound",
        "Roll d20. Up to 10 is bleed 1d6. Unless the victim saves, 11-13 takes an eye (Reflex), 14-15 a leg "
        "(Fortitude), 16-17 an arm (Reflex), 18-19 1d4 Constitution (Fortitude), and 20 stuns for 1 round "
        "(Fortitude).",
        on_critical=lambda now, victim, _: _wounded(now, victim, "wound", _rolled(now.play, "wound")),
        options=(*FORTITUDE_SAVE, "reflex", "con"),
        trial={},
    ),
    Trait(
        "severe-wound",
        "Roll twice for a wound, and the attacker picks.",
        on_critical=_severe_wound,
        options=(*FORTITUDE_SAVE, "reflex", "con", "wound_pick"),
        trial={},
    ),
)
