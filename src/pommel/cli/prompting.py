"""Asking the player for dice and choices. Each answer runs the action again, just as a bot would."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from os import urandom
from typing import Any, TypeVar

import click

from pommel.cli.wording import as_flag
from pommel.dice.source import Entry, read_entries
from pommel.errors import BadInput, Question, Unanswered
from pommel.messages import Message, worded
from pommel.render.text import harmless

R = TypeVar("R")


def answering(run: Callable[..., R], options: dict[str, Any]) -> R:
    """Run with these options, asking for whatever is missing if there is someone to ask."""
    ask = options.pop("ask", False)
    if ask:
        options.setdefault("dice", [])
    answered: dict[str, object] = {}
    while True:
        try:
            return run(**options | answered)
        except BadInput as error:
            if error.field not in answered:
                raise
            click.echo(_printable(error.message), err=True)
            answered = {}
        except Unanswered as unanswered:
            question = unanswered.question
            options |= answered
            if not (ask or sys.stdin.isatty()) or question.option in options:
                raise
            if question.kind == "choice" and "dice" not in options:
                options |= {"dice": question.rolled, "seed": options.get("seed", urandom(8).hex())}
            try:
                with redirect_stdout(sys.stderr):  # Some versions of click print the end of a prompt there.
                    answered = _answer(question)
            except (click.Abort, OSError):
                if sys.stdin.isatty():
                    raise
                click.echo(err=True)
                ended = Message("The input ended with no answer. {}", unanswered.message)
                raise Unanswered(ended, question) from None


def _printable(text: str) -> str:
    return harmless(worded(text, as_flag))


def _answer(question: Question) -> dict[str, object]:
    if question.kind == "choice":
        choices = click.Choice(list(map(str, question.choices)), case_sensitive=False) if question.choices else None
        return {question.option: click.prompt(_printable(question.text), type=choices, err=True)}

    def dice(text: str) -> list[Entry]:
        try:
            entries = read_entries(text)
        except BadInput as error:
            raise click.UsageError(_printable(error.message)) from None
        is_total = len(entries) == 1 < question.count and isinstance(entries[0], int)
        return [f"={entries[0]}"] if is_total else entries

    hint = " (each die, or the total)" * (question.count > 1)
    return {"dice": [*question.rolled, *click.prompt(_printable(question.text) + hint, value_proc=dice, err=True)]}
