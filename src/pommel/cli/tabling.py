"""`table`: making one, and looking after who is at it."""

import os
from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from typing import Any

import click

from pommel.app.campaign.current import make_current
from pommel.app.campaign.roster import has_file_ending
from pommel.app.campaign.table import Table
from pommel.app.campaign.views import TableView
from pommel.app.prepared import procedures
from pommel.catalog.writing import write_file
from pommel.cli import flags, tableplay
from pommel.cli.output import show
from pommel.cli.prompting import answering
from pommel.cli.tableflags import TableCommand, chosen_table, common, table_game, table_option
from pommel.errors import BadInput, BadSave, PommelError, quoted
from pommel.render.homebrew import imported_lines
from pommel.render.table import entry_lines, log_lines, table_lines

_OTHER_NAMES = {"end": "end-turn", "next": "end-turn", "grip": "wield", "do": "resolve"}


class _TableGroup(click.Group):
    """Each of the game's procedures is a command too."""

    command_class = flags.Command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name = _OTHER_NAMES.get(args[0], args[0])
        if name not in self.commands and (game := table_game(args)) and name in procedures(game):
            return name, tableplay.procedure_command(procedures(game)[name]), args[1:]
        return super().resolve_command(ctx, [name, *args[1:]])


@click.group(
    "table",
    cls=_TableGroup,
    commands=tableplay.COMMANDS,
    epilog="""Each procedure of the game (reload, recharge, buy, repair, wield and the rest) is a command too.

\b
Example:
  pommel table new fight.pommel --game GAME
  pommel table add rogue.toml
  pommel table add orc --count 4 --hp 15 --defense 14 --attack "axe +4 (2d4+3)"
  pommel table attack rogue orc1 --turn
  pommel table reload musketeer""",
)
@table_option
def table_command() -> None:
    """Run a game: characters, ammunition and weapon state that last, with undo."""


def _command(name: str, example: str, **settings: Any) -> Callable[[Callable[..., Any]], click.Command]:
    epilog = f"pommel table {name} {example}"
    return table_command.command(name, epilog=epilog if settings else f"\b\nExample:\n  {epilog}", **settings)


def _check_no_other_table(file: str) -> None:
    ctx = click.get_current_context()
    if "table" in ctx.meta:
        message = f"`table {ctx.info_name}` works on {quoted(file)}, so leave out --table {quoted(ctx.meta['table'])}."
        raise BadInput(message, field="table")


def _show_current(table: Table, view: TableView, form: str | None) -> None:
    show(view, lambda _: [f"{table.path.name} is now the current table, for {view.game}."], form)


@_command("new", "fight.pommel --game GAME")
@click.argument("file")
@click.option("--game", help="The rules that the table plays by.")
@click.option("--from", "exported", metavar="FILE", help="Start from what `table export` wrote.")
@click.option("--seed", type=int, help="Make the table's dice repeatable.")
@click.option("--profile", metavar="FILE", help="Your group's profile, if the game has one.")
@flags.together(flags.own_figures, flags.as_json)
def new(file: str, game: str | None, exported: str | None, form: str | None, **options: Any) -> None:
    """Make a table, with your kept imports in it, and make it the current one."""
    _check_no_other_table(file)
    if exported is not None:
        table = _restored(file, exported, flags.given({"game": game, **options}))
    elif game:
        table = Table.create(file, game, **flags.for_api(game, options))
    else:
        raise BadInput("Say which rules the table plays by, with --game GAME.")
    try:
        view = table.show()
        make_current(table)
    except PommelError as error:
        # Were it kept, the commands that follow would act on the table that was current before.
        table.path.unlink()
        raise type(error)(f"{error} No table was made.") from None
    _show_current(table, view, form)


def _restored(file: str, exported: str, options: dict[str, Any]) -> Table:
    from pommel.catalog.files import read_file

    if clashing := [each.opts[0] for each in new.params if each.name in options]:
        message = "--from brings the table's own game, dice, rulings and figures"
        raise BadInput(f"{message}, so leave out {' and '.join(clashing)}.")
    return Table.restore(file, read_file(exported).text)


@_command("use", "fight.pommel")
@click.argument("file")
@flags.as_json
def use(file: str, form: str | None) -> None:
    """Make an existing table the current one."""
    _check_no_other_table(file)
    table = Table(file)
    view = table.show()
    make_current(table)
    _show_current(table, view, form)


@_command("show", "--json")
@common
def show_table(form: str | None) -> None:
    """Everyone's hit points, weapons, ammunition and conditions."""
    show(chosen_table().show(), table_lines, form)


_kit = flags.together(
    click.option("--attack", "--weapon", "attack", multiple=True, metavar="LINE", help="A weapon, or an attack line."),
    click.option("--ammunition", multiple=True, metavar="NAME=COUNT", help="Spare ammunition."),
    common,
)


@_command("add", 'orc --count 4 --hp 15 --defense 14 --attack "axe +4 (2d4+3)"', cls=TableCommand)
@click.argument("words", nargs=-1, metavar="[NAME] [FILE]... [LINE]...")
@click.option("--count", type=int, default=1, help="Add this many of each, numbered.")
@click.option("--file", "--as", "file", multiple=True, metavar="FILE", help="A character file, whatever it is called.")
@_kit
def add(words: tuple[str, ...], file: tuple[str, ...], count: int, form: str | None, **flagged: Any) -> None:
    """Seat characters from files, or a monster from its attack line."""
    options, files, rest = flags.given(flagged), [*filter(_is_path, words)], [*filterfalse(_is_path, words)]
    if not (words or file):
        raise BadInput("Say whom to add: a name, or character files.")
    if files and file:
        raise BadInput(f"Both {quoted(files[0])} and --file {quoted(file[0])} are given. Give all files one way.")
    name = rest.pop(0) if words and not _is_path(words[0]) else ""
    if not (files or file or rest or options) and (meant := next(filter(os.path.isfile, (name, f"{name}.toml")), "")):
        message = f"{quoted(name)} alone would seat someone with no figures. For the file, give --file {quoted(meant)}."
        raise BadInput(message, field="name")
    options["attack"] = (*rest, *options.get("attack", ()))
    show(chosen_table().add(name, file=files or file, count=count, **options), entry_lines, form)


def _is_path(word: str) -> bool:
    """By its looks, so that a mistyped file is missed and not taken for a name."""
    return has_file_ending(word) or os.path.isdir(os.path.dirname(word)) or word.startswith(("./", "../", "/", "~/"))


@_command(
    "edit",
    "orc1 --hp 30 --attack WEAPON\npommel table edit musketeer --weapon musket --loaded 0 --broken",
    cls=TableCommand,
)
@click.argument("name")
@click.option("--drop", multiple=True, metavar="WEAPON", help="Take a weapon away.")
@_kit
def edit(name: str, form: str | None, **options: Any) -> None:
    """Change a character's options, weapons or ammunition.

    --hp sets both present and full hit points. --weapon adds a weapon, unless a weapon's options come with it and
    the character has one of that name."""
    show(chosen_table().edit(name, **flags.given(options)), entry_lines, form)


@_command("remove", "orc1 orc2")
@click.argument("names", nargs=-1, required=True)
@common
def remove(names: tuple[str, ...], form: str | None) -> None:
    """Take characters off the table."""
    show(chosen_table().remove(*names), entry_lines, form)


@_command("order", "musketeer rogue orc1")
@click.argument("names", nargs=-1, required=True)
@common
def order(names: tuple[str, ...], form: str | None) -> None:
    """Set the turn order: these first, then the rest as they were."""
    show(chosen_table().order(*names), entry_lines, form)


@_command("heal", "rogue 8")
@click.argument("name")
@click.argument("amount")
@flags.together(flags.own_dice, common)
def heal(name: str, amount: str, form: str | None, **options: Any) -> None:
    """Restore hit points: a number, or dice."""
    show(answering(partial(chosen_table().heal, name, amount), flags.given(options)), entry_lines, form)


@_command("condition", "orc1 bleeding --damage 1d4")
@click.argument("name")
@click.argument("condition")
@click.option("--rounds", type=int, help="How long it lasts; else until cleared.")
@click.option("--damage", default="", metavar="DICE", help="The dice of lingering damage.")
@click.option("--clear", is_flag=True, help="End the condition.")
@common
def condition(name: str, condition: str, clear: bool, form: str | None, **options: Any) -> None:
    """Set or clear a condition."""
    if clear and (typed := [f"--{name}" for name, value in options.items() if value not in (None, "")]):
        raise BadInput(f"--clear ends the condition, so leave out {' and '.join(typed)}.", field="clear")
    table = chosen_table()
    entry = table.clear_condition(name, condition) if clear else table.set_condition(name, condition, **options)
    show(entry, entry_lines, form)


@_command("ruling", "ID=CHOICE")
@click.argument("rulings", nargs=-1, required=True)
@common
def ruling(rulings: tuple[str, ...], form: str | None) -> None:
    """Change the table's rulings."""
    show(chosen_table().set_rulings(rulings), entry_lines, form)


@_command("undo", "")
@common
def undo(form: str | None) -> None:
    """Take back the last action."""
    show(chosen_table().undo(), partial(entry_lines, prefix="Undid: "), form)


@_command("redo", "")
@common
def redo(form: str | None) -> None:
    """Do again what was just taken back."""
    show(chosen_table().redo(), partial(entry_lines, prefix="Redid: "), form)


@_command("log", "--last 50")
@click.option("--last", type=click.IntRange(1), default=20, help="How many entries; 20 unless given.")
@common
def log(last: int, form: str | None) -> None:
    """What has happened."""
    show(chosen_table().log(last), log_lines, form)


@_command("import", "homebrew.csv")
@click.argument("files", nargs=-1, required=True)
@click.option("--replace", is_flag=True, help="Hide the shipped rows of each table that the files have.")
@common
def import_files(files: tuple[str, ...], replace: bool, form: str | None) -> None:
    """Add weapons, figures or a profile to this table."""
    show(chosen_table().import_files(*files, hide_shipped=replace), imported_lines, form)


@_command("export", "backup.json")
@click.argument("file", required=False)
@click.option("--force", is_flag=True, help="Write over FILE if it exists.")
@common
def export(file: str | None, force: bool, form: str | None) -> None:
    """Write the whole table as JSON, to FILE or to the screen; `table new FILE --from` reads it back."""
    table = chosen_table()
    text = table.export()
    if file is None:
        if force:
            raise BadInput("--force writes over a file, so name one.", field="force")
        click.echo(text)
        return
    if os.path.isfile(file) and os.path.samefile(file, table.path):
        raise BadSave(f"{quoted(file)} is the table itself. Choose another name.")
    if os.path.isfile(file) and not force:
        raise BadSave(f"{quoted(file)} exists already. Choose another name, or write over it with --force.")
    write_file(file, text.encode())
    show({"written": [file]}, lambda _: [f"Wrote {file}"], form)
