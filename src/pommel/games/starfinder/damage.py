"""A hit's damage: its portions by type, rolled twice for a critical, once for a crowd, and dealt."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.harm import Guard, Impact, Types, defenses
from pommel.kernel import (
    HALF,
    Amount,
    AtLeast,
    Damage,
    DamageStage,
    Dealt,
    Play,
    Reduce,
    Referee,
    Scale,
    Step,
    Term,
    total,
)

ARCHAIC = 5
_MINIMUM = AtLeast("minimum-damage", "minimum of 1, nonlethal", 1, nonlethal=True)
_HALVED = Scale("explode", "halved by the save", HALF)


class Portion(Struct, frozen=True):
    """Damage of one set of types. `rolled` are the totals of its dice, if they have been rolled already, and
    `again` those of a critical's second roll."""

    types: Types
    dice: tuple[Term, ...]
    bonuses: tuple[Step, ...]
    rolled: tuple[Step, ...] = ()
    again: tuple[Step, ...] = ()

    def thrown(self, play: Play) -> "Portion":
        if self.rolled:
            return self
        rolled = [
            Step(each.rule, f"{each.label} dice", play.roll(each.rule, "damage dice", each.pool)) for each in self.dice
        ]
        return replace(self, rolled=tuple(rolled))

    def thrown_again(self, play: Play) -> "Portion":
        again = [
            Step("critical", f"{each.label} dice again", play.roll("critical", "damage dice again", each.pool))
            for each in self.dice
        ]
        return replace(self, again=tuple(again))

    def once(self) -> "Portion":
        return Portion(self.types, (), self.rolled + self.bonuses) if self.rolled else self

    def second(self) -> "Portion":
        """A critical's second roll by itself."""
        return Portion(self.types, self.dice, self.bonuses, self.again).once()

    def twice(self) -> "Portion":
        bonuses = tuple([replace(each, label=f"{each.label}, twice", value=each.value * 2) for each in self.bonuses])
        if self.again:
            return Portion(self.types, (), self.rolled + self.again + bonuses)
        if self.rolled:
            again = [Term("critical", f"{each.label} again", each.pool) for each in self.dice]
            return Portion(self.types, tuple(again), self.rolled + bonuses)
        dice = [Term("critical", f"{each.label} dice twice:", each.pool.times(2)) for each in self.dice]
        return Portion(self.types, tuple(dice), bonuses)


class Payload(Struct, frozen=True, cache_hash=True):
    """The weapon's own portion comes first, then riders of other types. With none, it deals nothing."""

    portions: tuple[Portion, ...]
    lethal: bool
    archaic: bool
    impact: Impact

    def thrown(self, play: Play, critical: bool = False) -> "Payload":
        portions = [each.thrown(play) for each in self.portions]
        return replace(self, portions=tuple([each.thrown_again(play) for each in portions] if critical else portions))


class SharedRoll:
    """The one damage roll of an attack on several creatures, made when it is first needed."""

    def __init__(self) -> None:
        self.payload: Payload | None = None

    def of(self, play: Play, payload: Payload) -> Payload:
        self.payload = self.payload or payload.thrown(play)
        return self.payload


def deal(play: Play, payload: Payload, foe: Foe, critical: bool, halved: bool = False) -> list[Dealt]:
    dealt = []
    for portions, limits, coupled in play.recall(_rolls, payload, foe.guard, critical):
        main, *riders = portions
        extra: tuple[tuple[Types, Amount], ...] = ()
        if coupled:
            # A defense that counts once across portions must see them together, so the riders become numbers.
            main = main.thrown(play).once() if play.narrating else main
            totals = [(each.types, int(total(each.thrown(play).once().bonuses))) for each in riders]
            extra, riders = tuple([(types, max(each, 0) // (1 + halved)) for types, each in totals]), []
        for portion, stages, more in (main, limits, extra), *[(each, (), ()) for each in riders]:
            damage = play.recall(_damage, portion, stages + (_HALVED,) * halved, more, payload, foe.guard)
            dealt.append(play.deal(damage, foe.index))
    if dealt and not payload.lethal:
        play.effect("nonlethal", "The damage is nonlethal.")
    return dealt


def is_blunted(referee: Referee, payload: Payload, guard: Guard) -> bool:
    """Whether archaic's penalty applies."""
    if not payload.archaic:
        return False
    return referee.ruling("target-armor") == "modern" if guard.modern_armor is None else guard.modern_armor


def _rolls(
    referee: Referee, payload: Payload, guard: Guard, critical: bool
) -> list[tuple[list[Portion], tuple[DamageStage, ...], bool]]:
    """Each damage roll of a hit: its portions, the limits on the first, and whether they share a defense."""
    if not payload.portions:
        return []
    main, *riders = payload.portions
    limits: tuple[DamageStage, ...] = (_MINIMUM,)
    if is_blunted(referee, payload, guard):
        if referee.ruling("archaic-penalty") == "penalty":
            main = replace(main, bonuses=(*main.bonuses, Step("archaic", "archaic, against modern armor", -ARCHAIC)))
        else:
            limits += (Reduce("archaic", "archaic, against modern armor", ARCHAIC),)
    portions = [main, *riders]
    pools = [pool for each in portions for pool in guard.pools(each.types)]
    coupled = len(set(pools)) < len(pools)
    if not critical:
        return [([each.once() for each in portions], limits, coupled)]
    if any(guard.alters(each.types) for each in portions) and referee.ruling("critical-rolls") == "apart":
        again = [each.second() for each in portions]
        return [([each.once() for each in portions], limits, coupled), (again, limits, coupled)]
    return [([each.twice() for each in portions], limits, coupled)]


def _damage(
    referee: Referee,
    portion: Portion,
    stages: tuple[DamageStage, ...],
    extra: tuple[tuple[Types, Amount], ...],
    payload: Payload,
    guard: Guard,
) -> Damage:
    type = " & ".join(portion.types)
    stages += defenses(referee, portion.types, guard, payload.impact, extra)
    return Damage(portion.dice, portion.bonuses, stages, type, int(payload.lethal), f"{type} damage".lstrip())
