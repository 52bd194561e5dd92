"""`import` and `export`."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from pommel import api
from pommel.catalog.writing import check_writable, is_stdout, write_file
from pommel.cli import flags
from pommel.cli.looking import NoOptionsCommand
from pommel.cli.output import show, write
from pommel.errors import BadInput, BadSave, quoted
from pommel.render.homebrew import imported_lines, imports_lines

if TYPE_CHECKING:
    from pommel.catalog.library import Library
    from pommel.render.macros import Exported

_DIALECTS = ("roll20", "foundry", "avrae")
_OTHER_FORMATS = ("xlsx", "xls", "ods", "tsv", "json", "md", "html", "htm")
_BYTE_ORDER_MARK = "\ufeff"
"""Without it Excel does not read a CSV file as UTF-8."""


@click.command(
    "import",
    cls=NoOptionsCommand,
    epilog="pommel import GAME homebrew.xlsx\npommel import GAME --list\npommel import GAME --remove homebrew.xlsx",
)
@click.argument("game")
@click.argument("files", nargs=-1)
@click.option("--name", help="What to keep it as, in place of any import of that name; else the first file's name.")
@click.option("--replace", is_flag=True, help="Hide the shipped rows of each table that the files have.")
@click.option("--list", "listing", is_flag=True, help="Show what has been imported.")
@click.option("--remove", metavar="NAME", help="Forget an import.")
@flags.as_json
def import_command(
    game: str,
    files: tuple[str, ...],
    name: str | None,
    replace: bool,
    listing: bool,
    remove: str | None,
    form: str | None,
) -> None:
    """Keep your own weapons and figures for later runs.

    FILES are CSV, TSV, XLSX, ODS, Markdown, HTML, wiki text, TOML or JSON files, or folders of them."""
    _refuse_empty({"--name": name, "--remove": remove})
    _refuse_beside("--list", listing, {"--remove": remove, "--name": name, "--replace": replace, "files": files})
    _refuse_beside("--remove", remove, {"--name": name, "--replace": replace, "files": files})
    if not files and (name or replace):
        raise BadInput(f"{'--name' if name else '--replace'} goes with files to import, and none is named.")
    if files:
        show(api.import_files(game, *files, name=name, replace=replace), imported_lines, form)
    else:
        show(api.remove_import(game, remove) if remove else api.imports(game), imports_lines, form)


@click.command(
    "export",
    cls=flags.GameCommand,
    epilog="pommel export GAME --format toml\npommel export GAME --stand-ins my-book\n"
    "pommel export GAME EXAMPLE --macro roll20",
)
@click.argument("game")
@click.argument("weapon", nargs=-1)
@click.option("--format", metavar="FORMAT", help="csv or toml; else by the ending of --output, or csv.")
@click.option("--output", "-o", metavar="FILE", help="Write to a new file, not to standard output.")
@click.option("--template", is_flag=True, help="A starter sheet for homebrew.")
@click.option("--stand-ins", metavar="DIR", help="Write each stand-in table there, to edit and import.")
@click.option("--macro", metavar="DIALECT", help="WEAPON's attack for roll20, foundry or avrae.")
@click.option("--force", is_flag=True, help="Write over files that exist.")
@flags.together(flags.characters, flags.own_figures, flags.as_json)
def export_command(game: str, weapon: tuple[str, ...], form: str | None, **flagged: Any) -> None:
    """Write the catalog, a template or the stand-in tables, or an attack as a macro."""
    options = flags.given(flagged)
    output, folder, dialect, format = (options.pop(name, None) for name in ("output", "stand_ins", "macro", "format"))
    template, force = options.pop("template", False), options.pop("force", False)
    _refuse_empty({"--output": output, "--stand-ins": folder, "--macro": dialect, "--format": format})
    _refuse_beside("--macro", dialect, {"--template": template, "--stand-ins": folder, "--format": format})
    _refuse_beside(
        "--stand-ins", folder, {"--template": template, "--format": format, "--output": output, "a weapon": weapon}
    )
    if format and format.lower() in _DIALECTS:
        _refuse_beside(f"--format {format}", True, {"--template": template})
        dialect = format
    if weapon and template and not output:
        output, weapon = " ".join(weapon), ()
    _refuse_beside("--template", template, {"a weapon": weapon})
    if force and not (output or folder):
        raise BadInput("--force lets --output or --stand-ins write over a file, and neither is given.")
    if output and is_stdout(output):
        output = None
    if dialect:
        _export_macro(api.macro(game, " ".join(weapon), dialect, **flags.for_api(game, options)), output, force, form)
    elif weapon:
        raise BadInput("Say which macro to write: --macro roll20, foundry or avrae.")
    elif folder:
        _export_stand_ins(game, options, folder, force, form)
    else:
        format = _format_for(format, output)
        text = api.export(game, format=format, template=template, catalog=_library(game, options))
        mark = _BYTE_ORDER_MARK * (format == "csv")
        if output:
            _save({output: mark + text}, force, form)
        elif form:
            show({"format": format, "text": text}, list, form)
        else:
            click.echo(mark * _stdout_starts_a_file() + text, nl=False)


def _refuse_empty(given: Mapping[str, str | None]) -> None:
    for flag, text in given.items():
        if text == "":
            raise BadInput(f"{flag} needs a value, and it is empty.")


def _refuse_beside(flag: str, is_given: object, others: Mapping[str, object]) -> None:
    if is_given and (other := next(filter(others.get, others), None)):
        raise BadInput(f"{flag} does not go with {other}. Give one or the other.")


def _library(game: str, options: dict[str, Any], *, stand_ins: bool = False) -> Library:
    from pommel.app.files.exporting import library_to_export

    return library_to_export(game, options, stand_ins=stand_ins, kept=True)


def _format_for(format: str | None, output: str | None) -> str:
    ending = os.path.splitext(output or "")[1][1:].lower()
    if ending in _OTHER_FORMATS:
        raise BadInput(f"--output {quoted(output)} should end in .csv or .toml, the two that --format offers.")
    if ending not in ("csv", "toml"):
        return (format or "csv").lower()
    if format and format.lower() != ending:
        raise BadInput(f"--format {format} does not go with --output {quoted(output)}, which ends in .{ending}.")
    return ending


def _stdout_starts_a_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def _export_macro(exported: Exported, output: str | None, force: bool, form: str | None) -> None:
    if output:
        _save({output: exported.macro + "\n"}, force, form, lost=exported.lost)
    else:
        show(exported, lambda each: [each.macro], form)
    if exported.lost and not form:
        write([f"Not carried, and so left to the table: {', '.join(exported.lost)}"], err=True)
    if exported.note and not form:
        write([exported.note], err=True)


def _export_stand_ins(game: str, options: dict[str, Any], folder: str, force: bool, form: str | None) -> None:
    texts = api.stand_ins(game, catalog=_library(game, options, stand_ins=True))
    if not texts:
        raise BadInput(f"{game} has no stand-in tables. `pommel export {game}` writes its catalog.")
    files = {
        os.path.join(folder, name): _BYTE_ORDER_MARK * name.endswith(".csv") + text for name, text in texts.items()
    }
    _save(files, force, form)


def _save(files: dict[str, str], force: bool, form: str | None, **more: object) -> None:
    for path in files:
        check_writable(path)
        if os.path.isfile(path) and not force:
            raise BadSave(f"{quoted(path)} exists, and may hold your edits. Add --force to write over it.")
    for path, text in files.items():
        write_file(path, text.encode(), with_folders=True)
    show({"written": list(files), **more}, lambda _: [f"Wrote {path}" for path in files], form)
