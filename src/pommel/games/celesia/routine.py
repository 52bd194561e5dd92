"""A stat line of several attacks, such as `bite +8 (1d8+5), 2 claws +8 (1d6+5)`."""

from collections.abc import Iterator

from msgspec.structs import replace

from pommel.errors import PommelError
from pommel.games.celesia.attack import Hand, hindrance
from pommel.games.celesia.hands import is_drawn
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.state import Fighter
from pommel.games.celesia.use import Use, ready
from pommel.kernel.referee import Referee
from pommel.kernel.state import weapon_of
from pommel.parsing.statline import StatLine, other_attack


def with_routine(cells: dict[str, str]) -> dict[str, str]:
    return cells | {"traits": ", ".join(filter(None, (cells.get("traits"), "routine")))}


def further_attacks(referee: Referee, setup: Setup, line: StatLine) -> Iterator[Use]:
    """Each is an item of its own, so that a second claw has its own use in a turn."""
    situation, ids = setup.situation, [setup.main.id]
    for text in line.further:
        if situation.plan or situation.off_hand or situation.double or situation.opportunity:
            referee.not_applied("stat-line", f"{other_attack(text)}: only the usual turn with one weapon makes it")
            continue
        try:
            arm = setup.other_arm(text)
            id = f"{weapon_of(arm.id)}#{len(ids) + 1}" if arm.id in ids else arm.id
            use = ready(referee, replace(arm, id=id), setup.catalog, None)
        except PommelError as refusal:
            referee.not_applied("stat-line", f"{other_attack(text)}: {refusal}")
        else:
            ids.append(id)
            yield use


def next_in_routine(hands: tuple[Hand, ...], actor: Fighter, acts_left: int) -> Hand | None:
    """The first attack that has not had its turn, and can be made without changing weapons."""
    for hand in hands:
        use = hand.use
        due = actor.turn.swings.count(use.arm.id) < max(use.limit, 1)
        at_hand = actor.held is None or use.arm.id in actor.held or not is_drawn(use) or hand is hands[0]
        if due and at_hand and use.acts <= acts_left and not hindrance(hand, actor):
            return hand
    return None
