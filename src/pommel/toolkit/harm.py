"""Damage from outside a fight's weapons, as the GM calls it out."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.errors import BadInput, TooLarge, quoted
from pommel.kernel.damage import Damage, DamageStage, terms
from pommel.kernel.options import MAX_HIT_POINTS
from pommel.kernel.play import Dealt, Play
from pommel.kernel.steps import Amount, Step, shown
from pommel.parsing import cells


class GivenDamage(Struct, frozen=True):
    """The `amount` of a `damage` procedure: dice, a number, or both."""

    dice: Formula = Formula()
    flat: Amount = 0

    def __str__(self) -> str:
        return str(Formula(self.dice.pools, int(self.flat))) if self.dice.pools else shown(self.flat).replace(",", "")

    def damage(self, rule: str, label: str, stages: tuple[DamageStage, ...] = (), type: str = "") -> Damage:
        flat = (Step(rule, label, self.flat),) if self.flat or not self.dice.pools else ()
        return Damage(terms(rule, label, self.dice), flat, stages, type)


def read_amount(text: str, parts: int = 1) -> GivenDamage:
    """`12`, or `3d6+2`. A plain number may have the `parts` of a point that its game counts in."""
    flat: Amount
    if "d" in text.lower():
        rolled = formula(text)
        dice, flat = Formula(rolled.pools), rolled.flat
    else:
        dice, flat = Formula(), cells.number(text)
    if dice.maximum + flat < 0 or Fraction(flat * parts).denominator != 1:
        points = "whole points" if parts == 1 else "whole or half points"
        raise BadInput(f"{quoted(text)} is not damage; give {points} from 0 up, or dice such as 3d6")
    if flat > MAX_HIT_POINTS:
        raise TooLarge(f"{quoted(text)} is past the limit of {MAX_HIT_POINTS:,}")
    return GivenDamage(dice, flat if flat % 1 else int(flat))


def amount_given(play: Play, amount: GivenDamage | None) -> GivenDamage:
    return play.ask("amount", "How much damage?") if amount is None else amount


def take_harm(
    play: Play, rule: str, amount: GivenDamage, type: str, stages: tuple[DamageStage, ...] = (), *, lethal: bool = True
) -> Dealt:
    """The `damage` procedure, once its game has said what the target's defenses take off."""
    play.begin(" ".join(filter(None, (str(amount), type, "damage"))))
    dealt = play.deal(replace(amount.damage(rule, "damage", stages, type), lethal=int(lethal)))
    play.verdict("harmed" if dealt.got_through() else "unharmed")
    return dealt
