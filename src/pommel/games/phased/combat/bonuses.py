"""What the properties and features of all that is wielded add to one figure."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.phased.combat.wielding import Wielding
from pommel.games.phased.traits.hooks import Figure, When
from pommel.kernel import Referee, Step, whole_total


class _Offer(Struct, frozen=True):
    """What one trait of one weapon would add. A `rival` is a benefit that an identical one can displace."""

    source: Wielding
    key: str
    step: Step
    rival: bool


def bonuses(referee: Referee, figure: Figure, wielded: Sequence[Wielding], used: Wielding | None) -> tuple[Step, ...]:
    """With the reason for any that does not count. No weapon is `used` for defense, which needs no attack."""
    offers = list(_offers(figure, wielded, used))
    if len(wielded) < 2:
        return tuple([offer.step for offer in offers])
    by_effect, by_name = _unstacked(offers, lambda _: ""), _unstacked(offers, lambda offer: offer.key)
    return referee.decide("identical-benefits", effect=by_effect, name=by_name)


def _offers(figure: Figure, wielded: Sequence[Wielding], used: Wielding | None) -> Iterator[_Offer]:
    for source in wielded:
        for trait, listed in source.traits:
            if (amount := trait.adds.get(figure)) is None:
                continue
            rule, why_not = listed.rule, source.locked(trait)
            if not why_not and source is not used:
                if used is None or trait.when is When.WIELDED:
                    rule = "wielded-features"
                else:
                    rule, why_not = "two-weapon-choice", "that weapon is not the one used"
            label = listed.name if source is used else f"{listed.name} ({source.arm.id})"
            rival = not why_not and figure.is_benefit(amount) and not trait.stacks
            yield _Offer(source, listed.key, Step(rule, label, amount, why_not=why_not), rival)


def _unstacked(offers: Sequence[_Offer], kind: Callable[[_Offer], str]) -> tuple[Step, ...]:
    """Among benefits of one kind, only the weapon that gives the most counts."""
    worth: dict[str, Counter[Wielding]] = {}
    for offer in offers:
        if offer.rival:
            worth.setdefault(kind(offer), Counter())[offer.source] += abs(int(offer.step.value))
    return tuple(
        replace(offer.step, rule="wielded-features", why_not="identical benefits do not stack")
        if offer.rival and worth[kind(offer)].most_common(1)[0][0] is not offer.source
        else offer.step
        for offer in offers
    )


def speed_of(referee: Referee, wielded: Sequence[Wielding], used: Wielding) -> int:
    return max(used.arm.weapon.speed + whole_total(bonuses(referee, Figure.SPEED, wielded, used)), 0)
