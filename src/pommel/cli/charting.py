"""`--csv` and `--plot`."""

from os.path import splitext
from typing import Any

import click

from pommel.catalog.writing import write_file
from pommel.errors import BadInput, quoted


def chart_format(path: str) -> str:
    format = splitext(path)[1][1:].lower()
    if format not in ("png", "svg"):
        raise BadInput(f"--plot: {quoted(path)} should end in .png or .svg.")
    return format


def draw(result: Any, path: str) -> None:
    from pommel.render.charts import chart

    write_file(path, chart(result, chart_format(path)))


def print_csv(result: Any) -> None:
    from pommel.render.comparison import as_csv

    click.echo(as_csv(result), nl=False)
