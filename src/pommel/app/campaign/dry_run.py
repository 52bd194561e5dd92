"""Trying an action with fixed dice, to learn what a game makes of it. Nothing is kept."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.app.campaign.session import TableSession
from pommel.app.prepared import Start, start_of
from pommel.app.request import Request
from pommel.catalog.library import shipped_library
from pommel.dice.pool import Pool
from pommel.errors import BadInput, PommelError
from pommel.kernel.character import Character
from pommel.kernel.game import AnyGame, Procedure
from pommel.kernel.referee import OVERRULE_ALL
from pommel.kernel.rolling import Event, Rolling
from pommel.kernel.state import Creature, Scene

_STAT_LINE = "blow +0 (1d6)"


class _FixedDice(Struct, frozen=True):
    high: bool

    def roll(self, pool: Pool, purpose: str, *, summed: bool = True) -> tuple[int, ...]:
        return (pool.sides if self.high else 1,) * pool.count

    def finish(self) -> None:
        pass


def rehearsed(start: Start, *, high: bool) -> tuple[list[Event], Scene[Any]]:
    """What the action does when every die shows its highest face, or its lowest."""
    play = Rolling(start.prepared.house, _FixedDice(high))
    scene = start.prepared.run(start.scene, play)
    play.begin("")
    return play.events, scene


def flaw_in(at: TableSession, sheet: Character, creature: Creature[Any]) -> BadInput | None:
    """What in a sheet its game cannot use. Only the game knows which words it looks up, and when, so the character
    is tried in each part with every rule overruled. A failure counts if it goes away with the character's options."""
    blank = Character(sheet.name, weapons=tuple(replace(each, options={}) for each in sheet.weapons))
    for (request, procedure), (control, _) in zip(
        _parts(at, sheet, creature), _parts(at, blank, creature), strict=True
    ):
        if (error := _failure(request, procedure)) and not _failure(control, procedure):
            return error
    return None


def _parts(
    at: TableSession, sheet: Character, creature: Creature[Any]
) -> Iterator[tuple[Request, Procedure[Any] | None]]:
    lenient = at.request(overrule=(OVERRULE_ALL,))
    wielding, attacked = replace(lenient, attacker=replace(sheet, weapons=())), replace(lenient, versus=sheet)
    for each in sheet.weapons:
        yield replace(lenient, weapon=each.id, attacker=sheet, scene=Scene(creature, at.game.creature())), None
    # Where an import hides the shipped weapons, only its own first one and the stat line are left to try.
    for weapon in _STAT_LINE, *islice(at.library.rows(at.game.weapons), 1), *_one_of_each_type(at.game):
        yield replace(wielding, weapon=weapon), None
        yield replace(attacked, weapon=weapon), None
    for procedure in at.game.procedures:
        if procedure.targeted:
            yield replace(attacked, weapon=procedure.example.partition("--")[0].strip(" '")), procedure


@cache
def _one_of_each_type(game: AnyGame) -> list[str]:
    return [*{each.type: each.name for each in reversed(shipped_library(game).facts.values())}.values()]


def _failure(request: Request, procedure: Procedure[Any] | None) -> BadInput | None:
    with suppress(PommelError):
        try:
            rehearsed(start_of(request, procedure), high=True)
        except BadInput as error:
            return error
    return None
