"""Asking the player for dice and choices."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from pommel.dice.pool import Pool
from pommel.dice.source import Source, Typed, read_entries, source_for
from pommel.errors import BadInput, Unanswered
from pommel.render.layout import harmless

R = TypeVar("R")


class Prompted:
    """Asks for each roll as it is needed. One number for several dice is their total."""

    def roll(self, pool: Pool, purpose: str, *, summed: bool = True) -> tuple[int, ...] | int:
        hint = "" if pool.count == 1 else " (each die, or the total)" if summed else " (each die)"
        while True:
            answer = click.prompt(harmless(f"Roll {pool} for {purpose}{hint}"), err=True)
            try:
                entries = read_entries(answer)
                if len(entries) == 1 < pool.count and isinstance(entries[0], int):
                    entries = [f"={entries[0]}"]
                typed = Typed(entries)
                throw = typed.roll(pool, purpose, summed=summed)
                typed.finish()
                return throw
            except (BadInput, Unanswered) as error:
                click.echo(harmless(str(error)), err=True)

    def finish(self) -> None:
        pass


def answering(run: Callable[[Source | None, dict[str, Any]], R], given: dict[str, Any]) -> R:
    """Take `--seed`, `--dice` and `--ask` out of the options, and run with those dice (None if there are
    none), asking for whatever else is needed if there is someone to ask."""
    seed, dice, ask = given.pop("seed", None), given.pop("dice", None), given.pop("ask", False)
    can_ask = ask or sys.stdin.isatty()
    rest = source_for(seed, None) if seed is not None else Prompted() if ask or (dice and can_ask) else None
    typed = None if dice is None else read_entries(dice)
    source = rest if typed is None else Typed(typed, rest)
    while True:
        try:
            return run(source, dict(given))
        except Unanswered as unanswered:
            question = unanswered.question
            if question.kind != "choice" or not can_ask or question.option in given:
                raise
            choices = click.Choice(question.choices, case_sensitive=False) if question.choices else None
            given[question.option] = click.prompt(harmless(question.text), type=choices, err=True)
            rolled = [*question.rolled, *(typed or [])[len(question.rolled) :]]
            source = Typed(rolled, rest or source_for(None, None))
