"""Weighing homebrew against the catalog. Every figure is damage a round, or a plain comparison."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import nsmallest
from math import log
from statistics import median
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.app.comparing import LeftOut, Progress
from pommel.app.gauge import SUSTAINED_ROUNDS, Gauge, Measure, sweep_in
from pommel.app.importing import Imported, Source, over, report, take_in
from pommel.app.odds import checked_rounds
from pommel.app.request import Request
from pommel.catalog.library import Library
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, PommelError, quoted
from pommel.kernel.options import field_named, key_of
from pommel.kernel.sheets import Facts
from pommel.kernel.steps import Note

OUTLIER = 0.25
"""How far from its peers' median, as a share of it, a weapon has to be to stand out."""
_FEW_PEERS = 5
_DEFENSE_STEPS = (-4, -2, 0, 2, 4)
_SAME = 1e-9


class Neighbour(Struct, frozen=True):
    weapon: str
    damage: float
    price: Fraction | None


class Worth(Struct, frozen=True):
    """What a trait adds to damage a round, under the options `when`. None means that it is not measured."""

    trait: str
    damage: float | None
    when: str = ""


class Weighed(Struct, frozen=True, kw_only=True):
    """`damage` is sustained, averaged over the targets. `rank` counts the weapon among its `peers`, 1 being
    the best, and so does `price_rank`, 1 being the cheapest. `beats` are the peers that it equals or betters
    in every respect; `blocked_by` the unmeasured traits that stop the same claim about others."""

    weapon: str
    verdict: str
    damage: float
    price: Fraction | None
    assumed: str
    peer_group: str
    peers: int
    peer_median: float | None
    against_median: float | None
    rank: int
    price_rank: int | None
    peer_price: Fraction | None
    nearest: tuple[Neighbour, ...]
    beats: tuple[str, ...]
    blocked_by: tuple[str, ...]
    traits: tuple[Worth, ...]


class Balance(Struct, frozen=True):
    """`weapons` has the outliers first. `read` is the import report, unless the catalog itself was audited."""

    game: str
    money: str
    rounds: int
    weapons: tuple[Weighed, ...]
    left_out: tuple[LeftOut, ...]
    read: Imported | None
    notes: tuple[Note, ...]


def balance(
    request: Request,
    sources: Sequence[Source],
    peers: Sequence[str],
    rounds: int | None,
    progress: Progress = iter,
) -> Balance:
    official = own = request.library
    read, keys = None, list(official.facts)
    if sources:
        intake = take_in(official.game, sources)
        own = over(official, intake.layer(False))
        read, keys = report(intake, own, ""), list(intake.tables[official.game.weapons.name])
    scales = _Scales(request, own, peers, rounds)
    weighed, left_out = [], []
    for key in progress(keys):
        try:
            weighed.append(scales.weigh(key))
        except PommelError as error:
            left_out.append(LeftOut(own.facts[key].name, str(error)))
    if not weighed:
        raise BadInput(f"No weapon could be weighed. {left_out[0].reason}" if left_out else "The file has no weapons.")
    weighed.sort(key=lambda each: (each.verdict == "in line", -abs(each.against_median or 0)))
    notes = {
        note: None
        for gauge in scales.gauges.values()
        for note in gauge.referee.notes
        if note.kind in ("stand-in", "skipped")
    }
    game = official.game
    return Balance(game.id, game.money, scales.rounds, tuple(weighed), tuple(left_out), read, tuple(notes))


class _Scales:
    def __init__(self, request: Request, own: Library, peers: Sequence[str], rounds: int | None) -> None:
        self.request = request
        self.official = request.library
        self.own = own
        self.game = own.game
        self.gauges: dict[tuple[Library, tuple[tuple[str, str], ...]], Gauge] = {}
        self.damages: dict[tuple[Gauge, str], tuple[float, ...] | None] = {}
        self.groups: dict[tuple[Any, ...], tuple[str, list[Facts]]] = {}
        self.named = [facts for word in peers for facts in self._matching(word)]
        self.rounds = checked_rounds(rounds, SUSTAINED_ROUNDS)
        self._gauge(own, self._options(next(own.values(self.game.weapons))))

    def _matching(self, word: str) -> list[Facts]:
        every, wanted = self.official.facts, key_of(word)
        found = [facts for facts in self.official.book() if wanted in ("all", *map(key_of, (facts.type, *facts.tags)))]
        if not found and name_key(word) not in every:
            raise BadInput(f"--peers: {quoted(word)} is not a weapon, a type of weapon or 'all'.", field="peers")
        return found or [every[name_key(word)]]

    def _options(self, weapon: Any) -> dict[str, Any]:
        """The game's usual wielder and target, under the user's; a defense becomes a spread around it."""
        request, situation = self.request, self.game.situation
        given = {
            field_named(situation, name).name: value for name, value in request.options.items() if value is not None
        }
        usual = {field_named(situation, name): value for name, value in self.game.typical(weapon).items()}
        own_target = request.versus or given.keys() & set(self.game.defenses)
        kept = {
            field.name: value
            for field, value in usual.items()
            if not (request.attacker and field.option.side == "wielder")
            and not (request.versus and field.option.side == "target")
            and not (own_target and field.name in self.game.defenses)
        }
        if isinstance(middle := kept.get("defense"), int):
            low = field_named(situation, "defense").option.low or 0
            kept["defense"] = f"{max(middle + _DEFENSE_STEPS[0], low)}..{middle + _DEFENSE_STEPS[-1]}..2"
        return kept | given

    def _gauge(self, library: Library, options: Mapping[str, Any]) -> Gauge:
        key = library, tuple((name, str(value)) for name, value in options.items())
        if key not in self.gauges:
            request = replace(self.request, library=library, options=options)
            self.gauges[key] = Gauge(request, Measure.SUSTAINED, sweep_in(request), self.rounds)
        return self.gauges[key]

    def _peer_damage(self, gauge: Gauge, name: str) -> tuple[float, ...] | None:
        if (gauge, name) not in self.damages:
            try:
                self.damages[gauge, name] = _damage(gauge, name)
            except PommelError:
                self.damages[gauge, name] = None
        return self.damages[gauge, name]

    def _peer_group(self, facts: Facts) -> tuple[str, list[Facts]]:
        """The narrowest likeness that still leaves a few: type, hands and level, then less of each."""
        if self.named:
            return "as named", self.named
        key = facts.type, facts.hands, facts.level, facts.single_use, facts.tags[:1]
        if key not in self.groups:
            usable = [each for each in self.official.book() if each.damage and each.single_use == facts.single_use]
            typed = [each for each in usable if each.type == facts.type]
            handed = [each for each in typed if each.hands == facts.hands]
            held = ("no", "one", "two")[min(facts.hands, 2)]
            alike = [each for each in handed if each.tags[:1] == facts.tags[:1]]
            groups = (
                [(f"{held}-handed {facts.type} ({facts.tags[0]})", alike)] if facts.tags and alike != handed else []
            )
            groups += [(f"{held}-handed {facts.type}", handed), (facts.type, typed), ("all", usable)]
            if (level := facts.level) is not None:
                groups = [
                    (
                        f"{name}, level {max(level - span, 0)} to {level + span}",
                        [each for each in group if abs((each.level or 0) - level) <= span],
                    )
                    for name, group in groups
                    for span in (1, 2, 3)
                ]
            self.groups[key] = next((group for group in groups if len(group[1]) > _FEW_PEERS), groups[-1])
        return self.groups[key]

    def weigh(self, key: str) -> Weighed:
        table, facts = self.game.weapons, self.own.facts[key]
        if not facts.damage:
            raise BadInput("It has no damage to weigh.")
        weapon = self.own.value(table, key, self.own.rows(table)[key])
        options = self._options(weapon)
        spread = _damage(self._gauge(self.own, options), facts.name)
        damage, gauge = _mean(spread), self._gauge(self.official, options)
        group, candidates = self._peer_group(facts)
        peers = [
            (each, found) for each in candidates if each is not facts and (found := self._peer_damage(gauge, each.name))
        ]
        damages, prices = (
            [_mean(found) for _, found in peers],
            [each.price for each, _ in peers if each.price is not None],
        )
        middle = median(damages) if damages else None
        against = damage / middle - 1 if middle else None
        traits = tuple(self._worth(facts, weapon, trait.text, trait.rule, options) for trait in facts.traits)
        bettered = [(each, _unmatched(traits, each)) for each, found in peers if _betters(facts, spread, each, found)]
        near = nsmallest(3, peers, key=lambda peer: _distance(facts, damage, peer[0], _mean(peer[1])))
        return Weighed(
            weapon=facts.name,
            verdict=_verdict(against),
            damage=damage,
            price=facts.price,
            assumed=_flags(options),
            peer_group=group,
            peers=len(peers),
            peer_median=middle,
            against_median=against,
            rank=1 + sum(other > damage + _SAME for other in damages),
            price_rank=None if facts.price is None else 1 + sum(price < facts.price for price in prices),
            peer_price=median(prices) if prices else None,
            nearest=tuple(Neighbour(each.name, _mean(found), each.price) for each, found in near),
            beats=tuple(each.name for each, unmatched in bettered if not unmatched),
            blocked_by=tuple(dict.fromkeys(trait for _, unmatched in bettered for trait in unmatched)),
            traits=traits,
        )

    def _worth(self, facts: Facts, weapon: Any, text: str, rule: str | None, options: dict[str, Any]) -> Worth:
        trial = self.game.trial(weapon, rule, text) if rule else None
        if trial is None:
            return Worth(text, None)
        lesser, when = trial

        def without(setup: Any) -> Any:
            return replace(setup, arm=replace(setup.arm, weapon=lesser))

        try:
            gauge = self._gauge(self.own, {**options, **when})
            having = _damage(gauge, facts.name)
            try:
                lacking = _damage(gauge, facts.name, without)
            except PommelError:
                lacking = _damage(self._gauge(self.own, options), facts.name, without)
        except PommelError:
            return Worth(text, None)
        worth = _mean(having) - _mean(lacking)
        return Worth(text, worth if abs(worth) > _SAME else None, _flags(when))


def _damage(gauge: Gauge, name: str, change: Any = None) -> tuple[float, ...]:
    """Damage a round against each target, with what lingers: a burn is part of what a weapon is worth."""
    figures = gauge.measure(name, change)
    return tuple((now or 0) + (later or 0) for now, later in zip(figures["value"], figures["lingering"], strict=True))


def _mean(spread: Sequence[float]) -> float:
    return sum(spread) / len(spread)


def _flags(options: Mapping[str, object]) -> str:
    flags = {f"--{'no-' * (value is False)}{key_of(name).replace('_', '-')}": value for name, value in options.items()}
    words = {
        flag: ",".join(map(str, value)) if isinstance(value, tuple | list) else value for flag, value in flags.items()
    }
    return " ".join(flag if isinstance(value, bool) else f"{flag} {value}" for flag, value in words.items())


def _verdict(against: float | None) -> str:
    if against is None:
        return "no peers"
    return "strong" if against > OUTLIER else "weak" if against < -OUTLIER else "in line"


def _betters(own: Facts, damage: Sequence[float], other: Facts, theirs: Sequence[float]) -> bool:
    """At least as good against every target, in price, hands, level and each merit, and better somewhere."""
    if own.price is None or other.price is None:
        return False
    pairs = [(own.merits[name], value) for name, value in other.merits.items() if name in own.merits]
    pairs += [(other.price, own.price), (other.hands, own.hands), (other.level or 0, own.level or 0)]
    gaps = [float(ours - others) for ours, others in pairs] + [a - b for a, b in zip(damage, theirs, strict=True)]
    return other.merits.keys() <= own.merits.keys() and min(gaps) > -_SAME and max(gaps) > _SAME


def _unmatched(traits: Sequence[Worth], other: Facts) -> list[str]:
    """Traits that stand in the way: the other's that this one lacks, and any of its own, lacking in the other,
    that are not measured to be a boon."""
    ours, theirs = {each.trait.lower(): each.damage for each in traits}, {each.text.lower() for each in other.traits}
    return sorted(name for name in ours.keys() ^ theirs if (ours.get(name) or 0) <= 0)


def _distance(own: Facts, damage: float, other: Facts, theirs: float) -> float:
    """Only orders neighbours: damage counts most, then shared traits, then price."""
    ours, others = ({trait.rule or trait.text for trait in each.traits} for each in (own, other))
    cost = 1 if own.price is None or other.price is None else abs(log((own.price + 1) / (other.price + 1)))
    return abs(log((damage + 0.1) / (theirs + 0.1))) + 0.03 * len(ours ^ others) + 0.02 * cost
