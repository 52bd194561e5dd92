"""Printing results and errors."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Literal, TypeVar

import click

from pommel.cli.streams import OutputLost
from pommel.cli.text.layout import Line, Tone, spans
from pommel.cli.wording import as_flag
from pommel.errors import Illegal, PommelError, Unanswered
from pommel.kernel import codec
from pommel.messages import worded
from pommel.render.text import harmless

R = TypeVar("R")

Form = Literal["json", "markdown"] | None
"""None is text for a terminal."""

_STYLES: dict[Tone, Callable[[str], str]] = {
    "": str,
    "strong": partial(click.style, bold=True),
    "dim": partial(click.style, dim=True),
    "good": partial(click.style, bold=True, fg="green"),
    "bad": partial(click.style, bold=True, fg="red"),
    "warn": partial(click.style, fg="yellow"),
}


def write(lines: Iterable[Line], *, err: bool = False) -> None:
    styled = ("".join(_STYLES[tone](text) for text, tone in spans(line) if text) for line in lines)
    click.echo("\n".join(styled), err=err)


@contextmanager
def printing(*, saved: bool) -> Iterator[None]:
    """If a file was `saved`, a failure to print says so. Otherwise the user would deal the same damage again."""
    try:
        yield
    except OutputLost as error:
        if saved:
            raise OutputLost(f"{error.message} The action stands: it was done and saved.") from None
        raise


def show(result: R, lines: Callable[[R], Iterable[Line]], form: Form, *, saved: bool = False) -> None:
    """`saved` says that the command has changed a file."""
    result = worded(result, as_flag)
    with printing(saved=saved):
        if form == "json":
            click.echo(codec.dumps(result).decode())
        elif form == "markdown":
            from pommel.render.markdown import markdown

            click.echo(markdown(result))
        else:
            write(lines(result))


def report(error: PommelError, *, as_json: bool = False) -> None:
    message = worded(error.message, as_flag)
    if isinstance(error, Illegal) and error.rule:
        message += f" (Rule {error.rule}; the GM can allow it with --overrule {error.rule}.)"
    if isinstance(error, Unanswered) and as_json:
        with suppress(OutputLost):
            click.echo(codec.dumps({"question": worded(error.question, as_flag)}).decode())
    click.echo("pommel: " + "\n".join(map(harmless, message.split("\n"))), err=True)
