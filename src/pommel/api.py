"""The documented functions. They mirror the commands, never print, and return frozen results.

Each takes a game's options as keyword arguments, and also:

    catalog     a file or files of the user's weapons, or what `load_catalog` returned
    replace     hide the shipped rows behind `catalog`
    profile     a profile file, for a game that has one
    rulings     {"id": "choice"}
    overrule    the ids of rules that the GM sets aside, or "all"
    also        further targets, each a mapping of the options that differ
    attacker    a character file, or its contents as a mapping
    versus      the same, for the target
    state       a result's `state`, to carry on from
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pommel import games
from pommel.app.acting import Result, act
from pommel.app.sources import request_for
from pommel.app.stage import Stage, find_procedure
from pommel.dice.source import Entry, Source, source_for
from pommel.kernel import codec

if TYPE_CHECKING:
    from random import Random

    from pommel.app.odds import Odds
    from pommel.app.reference import Checked, Rules, Weapons
    from pommel.app.rolls import Roll, RollOdds

    Seed = int | str | Random | None
    Dice = str | Iterable[Entry] | Source | None

_FILES = frozenset(["catalog", "profile", "attacker", "versus"])


@lru_cache(maxsize=64, typed=True)
def _remembered(game: str, weapon: str, /, **options: Any) -> Stage:
    return Stage(request_for(game, weapon, options))


def _stage(game: str, weapon: str, options: dict[str, Any]) -> Stage:
    """A bot asks the same thing again and again. A file may change in between, so it is read anew."""
    if _FILES.isdisjoint(options) or all(hasattr(options[key], "layers") for key in _FILES & options.keys()):
        try:
            hash((game, weapon, *options.values()))
        except TypeError:
            pass
        else:
            return _remembered(game, weapon, **options)
    return Stage(request_for(game, weapon, options))


def _source(seed: Seed, dice: Dice) -> Source:
    return dice if hasattr(dice, "finish") else source_for(seed, dice)  # type: ignore[return-value]


def attack(
    game: str, weapon: str = "", *, turn: bool = False, seed: Seed = None, dice: Dice = None, **options: Any
) -> Result:
    """Roll one attack, or a whole `turn`, and explain it.

    `dice` are the player's own, in the order rolled; `seed` repeats a roll, or rolls what `dice` lacks.
    """
    stage = _stage(game, weapon, options)
    return act(stage, _source(seed, dice), turn=turn or stage.bout.whole_turn)[0]


def odds(
    game: str, weapon: str = "", *, turn: bool = False, rounds: int | None = None, **options: Any
) -> Odds:
    """Exact odds of one attack or `turn`. With `hp`, rounds to kill too, for at most `rounds`."""
    from pommel.app.odds import odds

    stage = Stage(request_for(game, weapon, options))
    return odds(stage, turn=turn or stage.bout.whole_turn, rounds=rounds)


def _staged(game: str, procedure: str, weapon: str, options: dict[str, Any]) -> tuple[Stage, str]:
    found = find_procedure(games.load(game), procedure)
    return Stage(request_for(game, weapon, options, found.options), found), found.name


def resolve(
    game: str, procedure: str, weapon: str = "", *, seed: Seed = None, dice: Dice = None, **options: Any
) -> Result:
    """Play one of the game's other procedures."""
    return act(_staged(game, procedure, weapon, options)[0], _source(seed, dice))[0]


def resolve_odds(game: str, procedure: str, weapon: str = "", **options: Any) -> Odds:
    """The chance of each way that a procedure can end, and its damage."""
    from pommel.app.odds import odds

    stage, name = _staged(game, procedure, weapon, options)
    return odds(stage, procedure=name)


def weapons(game: str, weapon: str = "", **options: Any) -> Weapons:
    """One weapon's card, or a search. Filters: `type`, `trait`, `max_price`, `max_item_level`, `max_hands`."""
    from pommel.app import reference

    wanted = reference.Filter.read(options)
    return reference.weapons(request_for(game, weapon, options), wanted)


def check(game: str, *weapons: str, **options: Any) -> Checked:
    """Whether a character can wield these together, how, and at what penalty."""
    from pommel.app import reference

    return reference.check(request_for(game, "", options), weapons)


def rules(game: str, term: str = "", **options: Any) -> Rules:
    """The game's rules, rulings, stand-ins and procedures, or those that mention `term`."""
    from pommel.app import reference

    return reference.rules(request_for(game, "", options), term)


def roll(expression: str, *, seed: Seed = None, dice: Dice = None) -> Roll:
    """Roll dice notation."""
    from pommel.app import rolls

    return rolls.roll(expression, _source(seed, dice))


def roll_odds(expression: str) -> RollOdds:
    """The exact distribution of dice notation."""
    from pommel.app import rolls

    return rolls.roll_odds(expression)


def to_json(result: object) -> str:
    """Any result as the JSON that `--json` prints."""
    return codec.dumps(result).decode()
