"""Which of several targets each attack is made at."""

from collections.abc import Sequence
from enum import StrEnum

from pommel.app.campaign.groups import Seated
from pommel.app.campaign.session import TableSession
from pommel.errors import BadInput, quoted
from pommel.kernel.encounter import Status
from pommel.messages import Message


class Targeting(StrEnum):
    FOCUS = "focus"
    """The first who is standing."""
    SPREAD = "spread"
    """Each in turn: one for each attacker of a group, or for each attack of a lone one."""


def read_targeting(given: str | None, attackers: int) -> Targeting:
    if given is None:
        return Targeting.SPREAD if attackers > 1 else Targeting.FOCUS
    if (word := str(given).strip().lower()) not in tuple(Targeting):
        raise BadInput(Message("{targeting}: {} is not focus or spread.", quoted(given)), field="targeting")
    return Targeting(word)


class Targets:
    """With no words, they are the attackers' foes. Someone who is down is attacked only if it is named by itself,
    and first."""

    def __init__(
        self, session: TableSession, names: Seated, words: Sequence[str], attackers: Sequence[str], targeting: Targeting
    ) -> None:
        self._session, self._by_name = session, bool(words) and all(map(names.is_single, words))
        named = names.groups(words) if words else self._foes(attackers)
        if self._by_name and (len(set(named)) < len(named) or (len(attackers) == 1 and attackers[0] in named)):
            raise BadInput("Someone is named twice. No one is their own target.", field="target")
        self._named, self._chosen_by_side = list(dict.fromkeys(named)), not words
        self._alone, self._at = len(attackers) == 1, 0
        self._spread, self.were_chosen = targeting is Targeting.SPREAD, False
        self.alternate = self._spread and self._alone

    def _foes(self, attackers: Sequence[str]) -> list[str]:
        combatants = self._session.encounter.combatants
        sides = {combatants[name].side for name in attackers}
        foes = [name for name, each in combatants.items() if each.side not in sides and not each.creature.down]
        if not (self._session.has_sides and foes):
            why = "No foe is standing." if self._session.has_sides else "No one has a side, so its foes are not known."
            raise BadInput(f"Name a target for {attackers[0]}. {why}", field="target")
        return foes

    def peek(self, attacker: str) -> str | None:
        encounter, count = self._session.encounter, len(self._named)
        rotated = (self._named[(self._at + step) % count] for step in range(count))
        return next((name for name in rotated if name != attacker and not encounter.creature(name).down), None)

    def next(self, attacker: str, *, opening: bool = False) -> str | None:
        """`opening` says that it is for the command's first attack."""
        named = [name for name in self._named[:2] if name != attacker]
        if not named:
            raise BadInput("No one is their own target.", field="target")
        fallen = named[0] if opening and self._by_name else None
        target = named[0] if opening and self.are_listed else self.peek(attacker) or fallen
        if target and self._spread:
            self._at = self._named.index(target) + 1
        return target

    @property
    def are_several(self) -> bool:
        return len(self._named) > 1

    @property
    def are_listed(self) -> bool:
        """Whether a lone attacker has been given each by name, so that none is there merely as one of a group."""
        return self._by_name and self._alone

    def beside(self, attacker: str, target: str) -> list[str]:
        """The further targets of an attack that has some. Only a lone attacker's has, and only among those named."""
        if self._chosen_by_side or not self._alone:
            return []
        others = [name for name in self._named if name not in (attacker, target)]
        if self._by_name:
            return others
        return [name for name in others if self._session.encounter.status(name) is not Status.OUT]

    def switches(self, reaches_others: bool) -> bool:
        """Whether an attack may be at another. Names that an area catches are its further targets, and no more."""
        switches = self.are_several and not (reaches_others and self.are_listed)
        self.were_chosen |= switches
        return switches
