"""Critical effects. Each is one entry: its words, how its figure is read, and what it does to a victim."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool, formula
from pommel.errors import BadInput, quoted
from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.harm import Impact, Types, defenses
from pommel.games.starfinder.lingering import BURNS, bleeding, burning
from pommel.games.starfinder.situation import Pick, Situation
from pommel.games.starfinder.state import Fighter, plural
from pommel.kernel import cells
from pommel.kernel.damage import plain_damage
from pommel.kernel.play import Check, Play
from pommel.kernel.state import Condition
from pommel.kernel.steps import TARGET

ARC_FT = 10
ROUNDS_A_MINUTE = 10
D4, D20 = Pool(1, 4), Pool(1, 20)


class Blow(Struct, frozen=True):
    """A hit that has landed on `foe`. `dose_bonus` is what a critical adds to an injected dose's DC."""

    play: Play
    situation: Situation
    foe: Foe
    foes: tuple[Foe, ...]
    level: int
    types: Types
    melee: bool
    dc: int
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
    measures it."""

    id: str
    text: str
    read: Callable[[str], Any] | None = None
    shape: Callable[[Any], Mapping[str, object]] | None = None
    afflict: Afflict | None = None
    trial: Callable[[Any], Mapping[str, object]] | None = None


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
        return max(abs(other.apart_ft - blow.foe.apart_ft), 1)

    near = [other for other in blow.foes if other is not blow.foe and gap(other) <= ARC_FT]
    if not near:
        blow.play.effect("arc", f"Arc {dice} leaps to the nearest other creature within {ARC_FT} ft., if any.")
        return victim
    other, types = min(near, key=gap), blow.types
    stages = defenses(blow.play, types, other.guard, Impact())
    damage = plain_damage("arc", f"arc to {other.situation.target_name}", dice, stages, " & ".join(types))
    blow.play.deal(damage, other.index)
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
    return victim.suffering(Condition("deafened", minutes * ROUNDS_A_MINUTE))


def _knockdown(blow: Blow, victim: Fighter, _: None) -> Fighter:
    blow.tell("knockdown", "is knocked prone")
    return victim.suffering(Condition("prone"))


def _staggered(blow: Blow, victim: Fighter, _: None) -> Fighter:
    if not blow.play.narrating or blow.resisted("staggered", "Fortitude", "staggered for 1 round"):
        return victim
    return victim.suffering(Condition("staggered", 1))


def _stunned(blow: Blow, victim: Fighter, _: None) -> Fighter:
    blow.tell("stunned", "is stunned for 1 round")
    return victim.suffering(Condition("stunned", 1)) if blow.hampers else victim


_WOUNDS = (
    (20, "Fortitude", "stunned for 1 round", Condition("stunned", 1)),
    (18, "Fortitude", "wounded in the vitals", Condition("constitution damage")),
    (16, "Reflex", "left without an arm", Condition("lost arm")),
    (14, "Fortitude", "left without a leg", Condition("lost leg")),
    (11, "Reflex", "left without an eye", Condition("lost eye")),
)
"""From each face up: the save, the fate in words, and its condition. Lower faces bleed."""


def _wound(blow: Blow, victim: Fighter, rule: str, rolls: int) -> Fighter:
    reaches = _wound_roll(blow, rule, rolls)
    row = next((row for row in _WOUNDS if reaches(row[0])), None)
    if row is None:
        blow.tell(rule, "takes a bleeding wound")
        return _bleed(blow, victim, formula("1d6"))
    _, save, fate, condition = row
    matters = blow.hampers if condition.rounds else blow.play.narrating
    if not matters or blow.resisted(rule, save, fate):
        return victim
    if condition.rounds:
        return victim.suffering(condition)
    old, more = victim.condition(condition.name), 1
    if condition.name == "constitution damage":
        more = blow.play.roll(rule, "Constitution damage", D4)
        blow.tell(rule, f"takes {plural(more, 'point')} of Constitution damage")
    count = more + (old.count if old else 0)
    return victim.suffering(replace(condition, count=count, dice=str(count) * (count > 1)))


def _wound_roll(blow: Blow, rule: str, rolls: int) -> Callable[[int], bool]:
    """Whether the roll that the attacker keeps reaches a face."""
    play, pick = blow.play, blow.situation.wound_pick
    if rolls > 1 and pick is None:
        play.assume("wound-pick", "a severe wound keeps the lower roll, unless --wound-pick is higher")
    if not play.narrating:
        advantage = (rolls - 1) * (1 if pick is Pick.HIGHER else -1)
        return play.check(Check(rule, "wound", (), 0, advantage=advantage)).natural_at_least
    kept = (max if pick is Pick.HIGHER else min)([play.roll(rule, "wound", D20) for _ in range(rolls)])
    return lambda face: kept >= face


_DEFINITIONS = (
    Definition(
        "arc",
        "The listed damage leaps to the nearest other creature within 10 ft. of the target.",
        read_dice,
        afflict=_arc,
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
    ),
    Definition("corrode", "As burn, in acid.", read_dice, afflict=_burns("corroding"), trial=when()),
    Definition("deafen", "The victim makes a Fortitude save or is deaf for 1d4 minutes.", afflict=_deafen),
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
    ),
    Definition("stunned", "The victim takes no actions for 1 round.", afflict=_stunned),
    Definition(
        "wound",
        "Roll d20. Up to 10 is bleed 1d6. Unless the victim saves, 11-13 takes an eye (Reflex), 14-15 a leg "
        "(Fortitude), 16-17 an arm (Reflex), 18-19 1d4 Constitution (Fortitude), and 20 stuns for 1 round "
        "(Fortitude).",
        afflict=lambda blow, victim, _: _wound(blow, victim, "wound", 1),
        trial=when(),
    ),
    Definition(
        "severe-wound",
        "Roll twice for a wound, and the attacker picks.",
        afflict=lambda blow, victim, _: _wound(blow, victim, "severe-wound", 2),
        trial=when(),
    ),
)
CRITICALS = {each.id: each for each in _DEFINITIONS}
