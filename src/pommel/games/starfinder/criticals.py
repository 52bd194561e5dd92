"""Critical effects. Each is one entry: its words, how its figure is read, and what it does to a victim."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool, formula
from pommel.errors import BadInput, quoted
from pommel.games.starfinder.damage import Payload
from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.harm import defenses
from pommel.games.starfinder.lingering import BURNS, bleeding, burning
from pommel.games.starfinder.situation import Pick, Situation
from pommel.games.starfinder.state import Fighter, plural
from pommel.kernel import TARGET, Check, Condition, Play, plain_damage
from pommel.parsing import cells

ARC_FT = 10
ROUNDS_A_MINUTE = 10
D4, D20 = Pool(1, 4), Pool(1, 20)


class Blow(Struct, frozen=True):
    """A hit that has landed on `foe`. `dose_bonus` is what a critical adds to an injected dose's DC."""

    play: Play
    situation: Situation
    foe: Foe
    foes: tuple[Foe, ...]
    payload: Payload
    melee: bool
    dc: int
    escape_dc: int
    dose_bonus: int

    @property
    def lingers(self) -> bool:
        """Whether lingering damage is worth keeping: the odds follow only the first target's."""
        return self.play.narrating or self.foe.index == TARGET

    @property
    def hampers(self) -> bool:
        """Whether a condition that at most lowers armor class is worth keeping."""
        return self.play.narrating or self.play.house.choice("condition-penalties") == "automatic"

    def tell(self, rule: str, what: str, dc: int | None = None) -> None:
        self.play.effect(rule, f"{self.foe.name} {what}.", dc)

    def resisted(self, rule: str, save: str, fate: str) -> bool:
        saved = self.foe.saves(self.play, rule, save, self.dc)
        self.tell(rule, f"saves, and is not {fate}" if saved else f"is {fate}", self.dc)
        return saved


Afflict = Callable[[Blow, Fighter, Any], Fighter]


class Definition(Struct, frozen=True, eq=False):
    """A property or critical effect. `read` parses the figure after its name, and `afflict` is given it.
    `shape` gives the fields of the weapon's form that it sets. `trial` gives options under which damage
    measures it. `reads` names the options that `afflict` looks at, and `inflicts` the kind of burn that it
    starts."""

    id: str
    text: str
    read: Callable[[str], Any] | None = None
    shape: Callable[[Any], Mapping[str, object]] | None = None
    afflict: Afflict | None = None
    trial: Callable[[Any], Mapping[str, object]] | None = None
    reads: tuple[str, ...] = ()
    inflicts: str = ""


def when(**options: object) -> Callable[[object], Mapping[str, object]]:
    return lambda _: options


def read_dice(text: str) -> Formula:
    return cells.damage(text).dice


def _dc_bonus(text: str) -> int:
    if text and not re.fullmatch(r"\+? ?[0-9]{1,2}", text):
        raise BadInput(f"{quoted(text)} is not a bonus")
    return cells.whole(text or "2")


def _arc(blow: Blow, victim: Fighter, dice: Formula) -> Fighter:
    def gap(other: Foe) -> int:
        return max(abs(other.beyond_ft - blow.foe.beyond_ft), 1)

    near = [other for other in blow.foes if other is not blow.foe and gap(other) <= ARC_FT]
    if not near:
        blow.play.effect("arc", f"Arc {dice} leaps to the nearest other creature within {ARC_FT} ft., if any.")
        return victim
    other, payload = min(near, key=gap), blow.payload
    types = payload.portions[0].types if payload.portions else ()
    stages = defenses(blow.play, types, other.guard, payload.impact)
    damage = plain_damage("arc", f"arc to {other.situation.target_name}", dice, stages, " & ".join(types))
    blow.play.deal(replace(damage, lethal=int(payload.lethal)), other.index)
    return victim


def _bleed(blow: Blow, victim: Fighter, dice: Formula) -> Fighter:
    blow.tell("bleed", f"takes bleed {dice} as each of its turns starts, unless it already bleeds worse")
    return bleeding(victim, dice) if blow.lingers else victim


def _burns(name: str) -> Afflict:
    rule, type = BURNS[name]

    def afflict(blow: Blow, victim: Fighter, dice: Formula) -> Fighter:
        if type in blow.foe.guard.immune:
            blow.tell(rule, f"is immune to {type}, and so to {rule} {dice}")
            return victim
        blow.tell(rule, f"takes {rule} {dice} as each of its turns starts, until it saves")
        return burning(victim, name, dice) if blow.lingers else victim

    return afflict


def _deafen(blow: Blow, victim: Fighter, _: None) -> Fighter:
    if not blow.play.narrating or blow.resisted("deafen", "Fortitude", "deafened"):
        return victim
    minutes = blow.play.roll("deafen", "minutes deafened", D4)
    return victim.with_condition(Condition("deafened", minutes * ROUNDS_A_MINUTE))


def _knockdown(blow: Blow, victim: Fighter, _: None) -> Fighter:
    blow.tell("knockdown", "is knocked prone")
    return victim.with_condition(Condition("prone"))


def _staggered(blow: Blow, victim: Fighter, _: None) -> Fighter:
    if not blow.play.narrating or blow.resisted("staggered", "Fortitude", "staggered for 1 round"):
        return victim
    return victim.with_condition(Condition("staggered", 1))


def _stunned(blow: Blow, victim: Fighter, _: None) -> Fighter:
    blow.tell("stunned", "is stunned for 1 round")
    return victim.with_condition(Condition("stunned", 1)) if blow.hampers else victim


class _Wound(Struct, frozen=True):
    """What a roll of `face` or more does to a victim who fails the save."""

    face: int
    name: str
    save: str = ""
    fate: str = ""
    condition: Condition | None = None


_WOUNDS = (
    _Wound(20, "the brain", "Fortitude", "stunned for 1 round", Condition("stunned", 1)),
    _Wound(18, "the vitals", "Fortitude", "wounded in the vitals", Condition("constitution damage")),
    _Wound(16, "an arm", "Reflex", "left without an arm", Condition("lost arm")),
    _Wound(14, "a leg", "Fortitude", "left without a leg", Condition("lost leg")),
    _Wound(11, "an eye", "Reflex", "left without an eye", Condition("lost eye")),
    _Wound(1, "bleeding"),
)


def _wound_rolled(play: Play, rule: str) -> _Wound:
    roll = play.roll(rule, "wound", D20)
    return next(each for each in _WOUNDS if roll >= each.face)


def _wound(blow: Blow, victim: Fighter, _: None) -> Fighter:
    return _wounded(blow, victim, "wound", blow.play.part(_wound_rolled, "wound"))


def _severe_wound(blow: Blow, victim: Fighter, _: None) -> Fighter:
    picked = _wound_picked if blow.play.narrating else _wound_kept
    return _wounded(blow, victim, "severe-wound", picked(blow.play, blow.situation.wound_pick))


def _wound_picked(play: Play, pick: Pick | None) -> _Wound:
    lower, higher = sorted([_wound_rolled(play, "severe-wound") for _ in range(2)], key=lambda each: each.face)
    if lower == higher:
        return lower
    offer = f"{lower.name} (lower) or {higher.name} (higher)"
    if pick is None and play.ruling("severe-wound-pick") == "ask":
        play.ask("wound_pick", f"Which wound does the attacker pick: {offer}?", tuple(Pick))
    kept = higher if pick is Pick.HIGHER else lower
    how = "as --wound-pick is not given" if pick is None else "as picked"
    play.effect("severe-wound", f"The attacker may pick {offer}. It is {kept.name}, {how}.")
    return kept


def _wound_kept(play: Play, pick: Pick | None) -> _Wound:
    """The odds ask nobody, and so need only the roll that is kept."""
    if pick is None:
        play.assume("wound-pick", "a severe wound keeps the lower roll, unless --wound-pick is higher")
    roll = play.check(Check("severe-wound", "wound", (), 0, advantage=1 if pick is Pick.HIGHER else -1))
    return next(each for each in _WOUNDS if roll.natural_at_least(each.face))


def _wounded(blow: Blow, victim: Fighter, rule: str, wound: _Wound) -> Fighter:
    if (condition := wound.condition) is None:
        blow.tell(rule, "takes a bleeding wound")
        return _bleed(blow, victim, formula("1d6"))
    matters = blow.hampers if condition.rounds else blow.play.narrating
    if not matters or blow.resisted(rule, wound.save, wound.fate):
        return victim
    if condition.rounds:
        return victim.with_condition(condition)
    old, more = victim.condition(condition.name), 1
    if condition.name == "constitution damage":
        more = blow.play.roll(rule, "Constitution damage", D4)
        blow.tell(rule, f"takes {plural(more, 'point')} of Constitution damage")
    count = more + (old.count if old else 0)
    return victim.with_condition(replace(condition, count=count, dice=str(count) * (count > 1)))


_FORTITUDE_SAVE = ("save_dc", "fortitude")
_DEFINITIONS = (
    Definition(
        "arc",
        "The listed damage leaps to the nearest other creature within 10 ft. of the target.",
        read_dice,
        afflict=_arc,
        reads=("apart",),
    ),
    Definition(
        "bleed",
        "The victim takes the listed damage as each of its turns starts. Only its worst bleed counts. "
        "Healing ends it, and so does Medicine at DC 15.",
        read_dice,
        afflict=_bleed,
        trial=when(),
    ),
    Definition(
        "burn",
        "The victim takes the listed fire damage as each of its turns starts, and burns add up. It then "
        "makes one Reflex save at DC 10 + the roll to end them all, with +2 for each failed try so far.",
        read_dice,
        afflict=_burns("burning"),
        trial=when(),
        inflicts="burning",
    ),
    Definition(
        "corrode", "As burn, in acid.", read_dice, afflict=_burns("corroding"), trial=when(), inflicts="corroding"
    ),
    Definition(
        "deafen",
        "The victim makes a Fortitude save or is deaf for 1d4 minutes.",
        afflict=_deafen,
        reads=_FORTITUDE_SAVE,
    ),
    Definition("injection-dc", "The dose that the hit injects is harder to resist by 2.", _dc_bonus),
    Definition(
        "knockdown",
        "The victim falls prone: -4 AC against melee attacks and +4 against ranged ones.",
        afflict=_knockdown,
        trial=when(),
    ),
    Definition(
        "staggered",
        "The victim makes a Fortitude save or has only a move or a standard action for 1 round.",
        afflict=_staggered,
        reads=_FORTITUDE_SAVE,
    ),
    Definition("stunned", "The victim takes no actions for 1 round.", afflict=_stunned),
    Definition(
        "wound",
        "Roll d20. Up to 10 is bleed 1d6. Unless the victim saves, 11-13 takes an eye (Reflex), 14-15 a leg "
        "(Fortitude), 16-17 an arm (Reflex), 18-19 1d4 Constitution (Fortitude), and 20 stuns for 1 round "
        "(Fortitude).",
        afflict=_wound,
        trial=when(),
        reads=(*_FORTITUDE_SAVE, "reflex"),
    ),
    Definition(
        "severe-wound",
        "Roll twice for a wound, and the attacker picks.",
        afflict=_severe_wound,
        trial=when(),
        reads=(*_FORTITUDE_SAVE, "reflex", "wound_pick"),
    ),
)
CRITICALS = {each.id: each for each in _DEFINITIONS}
