"""`import` and `export`."""

import os
from typing import Any

import click

from pommel import api
from pommel.catalog.writing import write_file
from pommel.cli import flags
from pommel.cli.looking import NoOptionsCommand
from pommel.cli.output import show, write
from pommel.errors import BadInput, BadSave, quoted
from pommel.render.homebrew import imported_lines, imports_lines


@click.command(
    "import",
    cls=NoOptionsCommand,
    epilog="pommel import GAME homebrew.xlsx\npommel import GAME --list\npommel import GAME --remove homebrew.xlsx",
)
@click.argument("game")
@click.argument("files", nargs=-1)
@click.option("--name", help="What to keep it as; else the first file's name. The same name again replaces it.")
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
    if files and (listing or remove):
        raise BadInput("--list and --remove take no files.")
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
    options = flags.for_api(game, flagged)
    output, folder, dialect, force = (options.pop(name, None) for name in ("output", "stand_ins", "macro", "force"))
    if options.get("format", "").lower() in ("roll20", "foundry", "avrae"):
        dialect = options.pop("format")
    if weapon and options.get("template") and not output:
        output, weapon = " ".join(weapon), ()
    if weapon or dialect:
        if not dialect:
            raise BadInput("Say which macro to write: --macro roll20, foundry or avrae.")
        exported = api.macro(game, " ".join(weapon), dialect, **options)
        if output:
            _save({output: exported.macro + "\n"}, force, form)
        else:
            show(exported, lambda each: [each.macro], form)
        if exported.lost and not form:
            write([f"Not carried, and so left to the table: {', '.join(exported.lost)}"], err=True)
    elif folder:
        files = api.stand_ins(game, **options)
        if not files:
            raise BadInput(f"{game} has no stand-in tables. `pommel export {game}` writes its catalog.")
        _save({os.path.join(folder, name): text for name, text in files.items()}, force, form)
    else:
        options.setdefault("format", "toml" if (output or "").lower().endswith(".toml") else "csv")
        text = api.export(game, **options)
        if output:
            _save({output: text}, force, form)
        elif form:
            show({"format": options["format"], "text": text}, list, form)
        else:
            click.echo(text, nl=False)


def _save(files: dict[str, str], force: bool, form: str | None) -> None:
    for path in files:
        if os.path.isfile(path) and not force:
            raise BadSave(f"{quoted(path)} exists, and may hold your edits. Add --force to write over it.")
    for path, text in files.items():
        write_file(path, text.encode(), with_folders=True)
    show({"written": list(files)}, lambda _: [f"Wrote {path}" for path in files], form)
