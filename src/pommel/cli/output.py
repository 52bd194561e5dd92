"""Printing results and errors."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from os.path import exists
from typing import Any, TypeVar

import click

from pommel.cli import charting
from pommel.cli.statefile import load_state
from pommel.cli.streams import OutputLost
from pommel.errors import BadInput, Illegal, PommelError, Unanswered, quoted
from pommel.kernel import codec
from pommel.messages import as_flag, worded
from pommel.render.layout import Line, harmless, leading_notes, spans

R = TypeVar("R")

_STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True},
    "dim": {"dim": True},
    "good": {"bold": True, "fg": "green"},
    "bad": {"bold": True, "fg": "red"},
    "warn": {"fg": "yellow"},
}


def write(lines: Iterable[Line], *, err: bool = False) -> None:
    styled = (
        "".join(click.style(text, **_STYLES[tone]) if tone and text else text for text, tone in spans(line))
        for line in lines
    )
    click.echo("\n".join(styled), err=err)


def _has_saved(ctx: click.Context) -> bool:
    """Whether this command, having done its work, has changed a file."""
    given = {name for name, value in ctx.params.items() if value}
    match ctx.command_path.split()[1:]:
        case ["odds" | "compare"] | ["table", "odds" | "show" | "log"]:
            return "plot" in given
        case ["attack" | "resolve"]:
            return "state" in given and "odds" not in given
        case ["import"]:
            return bool(given & {"files", "remove"})
        case ["export"]:
            return bool(given & {"output", "stand_ins"}) or given >= {"template", "weapon"}
        case ["table", "export"]:
            return "file" in given
        case ["table", _]:
            return True
    return False


@contextmanager
def _after_the_work() -> Iterator[None]:
    """Someone who sees only a failure would do it again, and so deal the damage twice."""
    try:
        yield
    except OutputLost as error:
        if _has_saved(click.get_current_context()):
            raise OutputLost(f"{error} The action stands: it was done and saved.") from None
        raise


def show(result: R, lines: Callable[[R], Iterable[Line]], form: str | None) -> None:
    """`form` is `json`, `markdown`, or None for text."""
    result = worded(result, as_flag)
    with _after_the_work():
        if form == "json":
            click.echo(codec.dumps(result).decode())
        elif form == "markdown":
            from pommel.render.markdown import markdown

            click.echo(markdown(result))
        else:
            write(lines(result))


def show_figures(
    compute: Callable[..., Any], options: dict[str, Any], lines: Callable[[Any], Iterable[Line]], form: str | None
) -> None:
    """Compute odds or a comparison, which read `--state` and never write it, and honour `--csv` and `--plot`."""
    csv, plot = options.pop("csv", False), options.pop("plot", None)
    if plot:
        charting.chart_format(plot)
    if "state" in options:
        if not exists(options["state"]):
            raise BadInput(f"--state: there is no file {quoted(options['state'])} to read. Only a roll starts one.")
        options["state"] = load_state(options["state"])
    result = compute(**options)
    if plot:
        charting.draw(result, plot)
    if csv:
        with _after_the_work():
            charting.print_csv(result)
        if notes := list(leading_notes(worded(result.notes, as_flag))):
            write(notes, err=True)
    else:
        show(result, lines, form)


def report(error: PommelError, *, as_json: bool = False) -> None:
    message = worded(error.message, as_flag)
    if isinstance(error, Illegal) and error.rule:
        message += f" (Rule {error.rule}; the GM can allow it with --overrule {error.rule}.)"
    if isinstance(error, Unanswered) and as_json:
        with suppress(OutputLost):
            click.echo(codec.dumps({"question": error.question}).decode())
    click.echo("pommel: " + "\n".join(map(harmless, message.split("\n"))), err=True)
