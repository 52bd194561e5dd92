"""What happened, in lines for the log."""

from collections.abc import Sequence

from pommel.encounter.state import Encounter
from pommel.kernel.game import AnyCreature, AnyGame
from pommel.kernel.rolling import Rolling
from pommel.kernel.steps import Amount, shown
from pommel.messages import Message, as_clause

_LISTED = 6


def listed(names: Sequence[str]) -> str:
    if len(names) > _LISTED:
        return f"{', '.join(names[:3])} and {len(names) - 3} more"
    return ", ".join(names)


def points_left(game: AnyGame, name: str, creature: AnyCreature) -> str:
    """In words; empty if they are not known."""
    if creature.hp is None:
        return ""
    before = [f"{shown(left)} {pool}" for pool in game.pools[:-1] if (left := getattr(creature, pool))]
    bruises = f", with {shown(creature.nonlethal)} nonlethal" if creature.nonlethal else ""
    points = " and ".join([*before, f"{shown(creature.hp)} hp"])
    return f"{name} {'is down, at' if creature.down else 'has'} {points}{bruises}"


def damage_told(game: AnyGame, name: str, creature: AnyCreature, amount: Amount) -> str:
    return f"{shown(amount)} damage, {points_left(game, name, creature) or f'to {name}'}"


def happenings(play: Rolling, encounter: Encounter) -> list[str]:
    """What was rolled and told as turns passed, with where it left whoever was hurt."""
    play.begin("")
    lines, last_hurt = list[str](), {event.by: event for event in play.events if event.harm}
    for event in play.events:
        lines += [f"{event.title}: {event.by} takes {shown(harm.amount)}." for harm in event.harm]
        lines += [
            f"{event.by or event.title}: {each.title} {shown(each.total)} against {each.against_name} {each.against}."
            for each in event.tallies
            if each.against is not None
        ]
        lines += [effect.text for effect in event.effects]
        if event is last_hurt.get(event.by) and event.by in encounter.combatants:
            left = points_left(encounter.game, event.by, encounter.creature(event.by))
            lines += [f"{left}."] * bool(left)
    return lines + _noted(play, "assumed", "Assumed") + _noted(play, "ruling", "Ruling")


def stand_ins(play: Rolling) -> list[str]:
    return _noted(play, "stand-in", "Stand-in")


def _noted(play: Rolling, kind: str, heading: str) -> list[str]:
    return [Message("{}: {}.", heading, as_clause(note.text)) for note in play.notes if note.kind == kind]


def whose_turn(encounter: Encounter) -> str:
    label = encounter.present.label if encounter.present and encounter.game.encounter.each_round else ""
    return f"{encounter.turn} is next, in {encounter.round_name}" + f" ({label})" * bool(label)
