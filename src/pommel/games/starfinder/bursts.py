"""What an explosion does, as the tables print it: `1d6 F; burn 1d4; 5 ft.`."""

import re

from msgspec import Struct

from pommel.dice.pool import Formula, formula
from pommel.errors import BadInput
from pommel.games.starfinder.criticals import CRITICALS, ROUNDS_A_MINUTE, Blow
from pommel.games.starfinder.harm import Types, damage_types
from pommel.games.starfinder.state import Fighter, plural
from pommel.kernel import Condition
from pommel.parsing import cells

_DICE = r"[0-9]{1,3}(?:d[0-9]{1,3})?"
_BURN = re.compile(rf"(?:({_DICE}) )?(burn|corrode|bleed)(?:ing)?(?(1)| ({_DICE}))")
_TIMED = re.compile(
    rf"(blinded|deafened|entangled|staggered|stunned|smoke)(?: cloud)?"
    rf"(?: (?:for )?({_DICE}) (round|minute)s?)?"
)
_RADIUS = re.compile(r"([0-9]{1,4})[ -]?(?:ft\.?|feet|foot|')(?: radius)?")


class Timed(Struct, frozen=True):
    """A condition, or smoke, that lasts so many rounds or minutes."""

    name: str
    length: Formula
    unit: str

    def __str__(self) -> str:
        return f"{self.name} for {self.length} {self.unit}{'s' * (self.length != Formula(flat=1))}"


class Burst(Struct, frozen=True):
    """`lingering` pairs a critical effect's id with its dice. `unread` are clauses that mean nothing here."""

    radius_ft: int = 0
    dice: Formula | None = None
    types: Types = ()
    lingering: tuple[tuple[str, Formula], ...] = ()
    timed: tuple[Timed, ...] = ()
    smoke: Timed | None = None
    unread: tuple[str, ...] = ()


def read_burst(text: str) -> Burst:
    radius_ft, dice, types, smoke = 0, None, Types(), None
    lingering, timed, unread = [], [], []
    for clause in filter(None, re.split(r" ?[;,] ?| plus | and (?=[0-9])", cells.plain(text))):
        if found := _RADIUS.fullmatch(clause):
            radius_ft = int(found[1])
        elif found := _BURN.fullmatch(clause):
            lingering.append((found[2], formula(found[1] or found[3])))
        elif found := _TIMED.fullmatch(clause):
            effect = Timed(found[1], formula(found[2] or "1"), found[3] or "round")
            if effect.name == "smoke":
                smoke = effect
            else:
                timed.append(effect)
        elif dice is not None:
            unread.append(clause)
        else:
            try:
                damage = cells.damage(clause)
                dice, types = damage.dice, damage_types(damage.words)
            except BadInput:
                unread.append(clause)
    return Burst(radius_ft, dice, types, tuple(lingering), tuple(timed), smoke, tuple(unread))


def caught(blow: Blow, victim: Fighter, burst: Burst) -> Fighter:
    """A victim who has failed its save, with all that the burst does besides damage."""
    for id, dice in burst.lingering:
        afflict = CRITICALS[id].afflict
        assert afflict is not None
        victim = afflict(blow, victim, dice)
    for effect in burst.timed if blow.hampers else ():
        title = f"{effect.unit}s {effect.name}"
        length = effect.length.flat + sum(
            [blow.play.roll("grenade-effects", title, pool) for pool in effect.length.pools]
        )
        blow.tell("grenade-effects", f"is {effect.name} for {plural(length, effect.unit)}", blow.dc)
        rounds = length * (ROUNDS_A_MINUTE if effect.unit == "minute" else 1)
        old = victim.condition(effect.name)
        if old is None or (old.rounds is not None and old.rounds < rounds):
            count = blow.escape_dc if effect.name == "entangled" else 0
            victim = victim.with_condition(Condition(effect.name, rounds, count=count))
    return victim
