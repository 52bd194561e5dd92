"""Messages mention options as data, and each front end words them in its own terms."""

import ast
import copy
import inspect
import json
import pickle
import re
import shlex
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import click
import pytest
from starlette.testclient import TestClient

import pommel
from pommel import cli, games
from pommel.app.prepared import procedures
from pommel.app.reference import Filter
from pommel.cli.wording import as_flag, flag
from pommel.errors import Question
from pommel.kernel.options import fields
from pommel.kernel.referee import House, Referee
from pommel.kernel.steps import Note
from pommel.messages import Mention, Message, as_keyword, worded
from pommel.web.server import application
from pommel.web.wording import as_label
from tests.support.shell import pommel_says

SOURCE = Path(pommel.__file__).parent
PARTS = sorted(
    {
        "/".join(path.relative_to(SOURCE).parts[: 1 + (path.parts[len(SOURCE.parts)] == "games")])
        for path in SOURCE.rglob("*.py")
    }
)
SHARED = {"catalog", "replace", "profile", "rulings", "overrule", "also", "state", "attacker", "versus"}

COMMAND_OR_BUILD = re.compile(r"`pommel [^`]*`|'\w[^']* --[^']*'")
"""A whole command, or a weapon with flags of its own, which every front end takes as it is written."""


def flags_in(text):
    return re.findall(r"(?<![\w-])--(?:[a-z][\w-]*|\{)", COMMAND_OR_BUILD.sub("", text))


@cache
def options_of(game):
    return {
        name: field for each in procedures(games.load(game)).values() for name, field in fields(each.options).items()
    }


@cache
def keywords():
    functions = [each for holder in (pommel, pommel.Table) for _, each in inspect.getmembers(holder, inspect.isroutine)]
    named = {name for each in functions if each.__name__[0] != "_" for name in inspect.signature(each).parameters}
    return named | SHARED | {*Filter.__struct_fields__}


# A message


@pytest.mark.parametrize(
    ("mention", "command", "python", "page"),
    [
        (Mention("target_size"), "--target-size", "target_size=", "Target size"),
        (Mention("grip", "two"), "--grip two", "grip='two'", "Grip “two”"),
        (Mention("bab", "6"), "--bab 6", "bab=6", "BAB 6"),
        (Mention("str", "-1.5"), "--str -1.5", "str=-1.5", "Str -1.5"),
        (Mention("hp", "N"), "--hp N", "hp=N", "Hit points"),
        (Mention("dr", "5 fire"), "--dr '5 fire'", "dr='5 fire'", "DR “5 fire”"),
        (Mention("thrown", True), "--thrown", "thrown=True", "Thrown"),
        (Mention("proficient", False), "--no-proficient", "proficient=False", "Proficient “no”"),
        (Mention("class"), "--class", "class_=", "Class"),
        (Mention("attacker"), "--as", "attacker=", "Attacker"),
    ],
)
def test_each_front_end_has_its_own_wording(mention, command, python, page):
    message = Message("{}", mention)
    assert [worded(message, each) for each in (as_flag, as_keyword, as_label)] == [command, python, page]
    assert message == python


def test_a_users_words_are_never_mentions():
    message = Message("{}: leave out {grip}.", Message("No {}", "{hp} --bab str="))
    assert (worded(message, as_flag), message.options) == ("No {hp} --bab str=: leave out --grip.", ("grip",))


def test_wording_reaches_every_message_and_copies_nothing_else():
    rows = ({"weapon": "Katana", "value": 1.5},)
    result = {"rows": rows, "notes": [(Note("assumed", "hp", Message("{hp:3}")),)]}
    found = worded(result, as_flag)
    assert found["notes"] == [(Note("assumed", "hp", "--hp 3", ("hp",)),)]
    assert found["rows"] is rows
    assert result["notes"][0][0].text == "hp=3"


def test_errors_notes_and_questions_name_their_options():
    text = Message("{grip:two} does not go with {off_hand}.")
    assert pommel.BadInput(text, field="off_hand").options == ("off_hand", "grip")
    assert pommel.TooLarge("Too large.").options == ()
    assert Note("assumed", "grip", text).options == ("grip", "off_hand")
    assert Note("assumed", "grip", text, ("grip",)).options == ("grip",)
    assert Question("choice", text, option="maneuver").options == ("maneuver", "grip", "off_hand")
    assert Question("dice", "Roll 1d20").options == ("dice",)


@pytest.mark.parametrize("game", games.names())
def test_the_note_of_a_ruling_keeps_its_mentions(game):
    rulings = games.load(game).rulings_by_id
    for id, ruling in rulings.items():
        for choice, meaning in ruling.choices.items():
            referee = Referee(House(rulings, {id: choice}))
            referee.ruling(id)
            assert [worded(note.text, as_flag) for note in referee.notes] == [
                f"{id}={choice}: {worded(meaning, as_flag)}"
            ]


def copies(value):
    return copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))


def test_a_result_is_copied_compared_and_encoded_like_plain_text():
    result = pommel.attack("celesia", "katana", wis=2, seed=1)
    for each in copies(result):
        assert each == result == worded(result, as_keyword)
        assert worded(each, as_flag) == worded(result, as_flag) != result
    expected = json.loads(pommel.to_json(result))
    assert json.loads(json.dumps(result.notes[0].text)) == expected["notes"][0]["text"]
    assert "wis=2" in pommel.to_markdown(result)


@pytest.mark.parametrize("options", [{"bab": 99}, {"distance": 30}, {"dice": [15]}])
def test_an_error_is_copied_with_all_that_it_says(options):
    with pytest.raises(pommel.PommelError) as caught:
        pommel.attack("celesia", "dagger", **options)
    error = caught.value
    for each in copies(error):
        assert (type(each), str(each), vars(each), each.options) == (
            type(error),
            str(error),
            vars(error),
            error.options,
        )
        assert worded(each.message, as_flag) == worded(error.message, as_flag)


# The source


def trees(part):
    paths = [SOURCE / part] if part.endswith(".py") else sorted((SOURCE / part).rglob("*.py"))
    return [(path.relative_to(SOURCE).as_posix(), ast.parse(path.read_text("utf-8"))) for path in paths]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", None)


def holds_command_lines(node):
    match node:
        case ast.Call(func=function):
            return name_of(function) in ("procedure", "Procedure", "Stance")
        case ast.Assign(targets=[named]) | ast.AnnAssign(target=named) | (ast.keyword() as named):
            return name_of(named) in ("example", "lead_in")
    return False


def texts(node):
    """Each string but docstrings and command lines, with its line. An f-string has `{}` for its values."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return
        case ast.Constant(value=str(text)):
            yield node.lineno, text
        case ast.JoinedStr(values=parts):
            yield node.lineno, "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            yield from (text for part in parts if isinstance(part, ast.FormattedValue) for text in texts(part))
        case _ if not holds_command_lines(node):
            yield from (text for child in ast.iter_child_nodes(node) for text in texts(child))


def mentions(tree):
    """Those in the templates of messages, and those made by name, each with its line."""
    constants = {name_of(each.targets[0]): each.value for each in ast.walk(tree) if isinstance(each, ast.Assign)}
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("Mention"), args=[ast.Constant(name), *_]):
                yield node.lineno, Mention(name)
            case ast.Call(func=ast.Name("Message"), args=[template, *_]) | ast.keyword("refusal", template):
                for line, text in texts(
                    constants.get(template.id, template) if isinstance(template, ast.Name) else template
                ):
                    parts = Message(text, *[""] * text.count("{}")).parts
                    yield from ((line, part) for part in parts if isinstance(part, Mention))


@pytest.mark.parametrize("part", [part for part in PARTS if part != "cli"])
def test_only_the_command_spells_flags(part):
    assert [f"{path}:{line}" for path, tree in trees(part) for line, text in texts(tree) if flags_in(text)] == []


@pytest.mark.parametrize("part", PARTS)
def test_every_mention_is_of_a_real_option(part):
    own = [game for game in games.names() if part == f"games/{game}"] or games.names()
    known = keywords().union(*map(options_of, own))
    found = [(f"{path}:{line}", mention) for path, tree in trees(part) for line, mention in mentions(tree)]
    assert [(where, mention.name) for where, mention in found if mention.name not in known] == []


def test_every_keyword_that_is_mentioned_has_a_flag():
    commands = [cli.pommel.get_command(None, name) for name in cli.pommel.list_commands(None)]
    commands += [each for group in commands if isinstance(group, click.Group) for each in group.commands.values()]
    flags = {each for command in commands for param in command.params for each in param.opts}
    mentioned = {mention.name for part in PARTS for _, tree in trees(part) for _, mention in mentions(tree)}
    assert {flag(name) for name in mentioned.difference(*map(options_of, games.names()))} <= flags


# What users are shown


def values_of(field):
    """Some that will do, and one that cannot be read."""
    if field.kind == "flag":
        return [not field.default]
    if field.kind in ("whole", "number"):
        return [str(min(max(field.option.low, 0) + 3, field.option.high)), "?"]
    return [*field.choices, "?"] if field.choices else ["2", "dagger", "1d6 fire"]


def requests(game):
    """A command, its words and its options: every option and procedure, and options by the handful."""
    random, rules = Random(game), games.load(game)
    weapons = [each.name for each in pommel.weapons(game).weapons]
    own = list(fields(rules.situation).values())

    def some(declared, count):
        return {field.name: random.choice(values_of(field)) for field in random.sample(declared, count)}

    for field in own:
        for value in values_of(field)[-3:]:
            yield "attack", [random.choice(weapons)], {field.name: value}
    for command in ["attack"] * 80 + ["odds", "check", "weapons", "compare"] * 10:
        yield command, [random.choice(weapons)], some(own, random.randrange(4))
    for procedure in procedures(rules).values():
        for count in 0, 1, 2:
            weapon = [random.choice(weapons)] * (procedure.weapon != "none")
            yield "resolve", [procedure.name, *weapon], some(list(fields(procedure.options).values()), count)
    yield "rules", [], {}
    yield "balance", [], {"max_price": "1"}


def typed(options):
    return [word for each in options.items() for word in shlex.split(as_flag(Mention(*each)))]


def strings(value):
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in strings(each)]
    return [value] * isinstance(value, str)


def keywords_in(game, text):
    """Less a ruling's choice, and what is quoted as a further target's options."""
    rulings = "|".join(f"{each.id}={choice}" for each in games.load(game).rulings for choice in each.choices)
    named = re.findall(r"(?<![\w'-])([a-z][a-z0-9_]*?)_?=", re.sub(rf"{rulings}|'\w+=[^']*'", "", text))
    return [name for name in named if name in options_of(game) or name in keywords()]


@pytest.mark.parametrize("game", games.names())
def test_the_command_shows_no_keywords(game):
    lines = [["resolve", game, name, "--help"] for name in procedures(games.load(game))]
    for at, (command, words, options) in enumerate(requests(game)):
        forms = [[], ["--json"], *[["--markdown"]] * (command in ("attack", "odds", "resolve", "compare"))]
        seed = ["--seed", str(at)] * (command in ("attack", "resolve"))
        lines.append([command, game, *words, *typed(options), *seed, *forms[at % len(forms)]])
    lines += [["table", "new", "t.pommel", "--game", game, "--seed", "1"], ["table", "add", "orc", "--hp", "999"]]
    for at, (_, (weapon,), options) in enumerate(islice(requests(game), 0, 90, 3)):
        lines.append(["table", "add", f"elf{at}", "--attack", weapon, *(typed(options) if at % 2 else ())])
        lines.append(["table", "attack", f"elf{at}", "orc", "--overrule", "all", *typed(options)])
    lines.append(["table", "log", "--last", "99"])
    shown = {line for ran in map(pommel_says, lines) for line in (ran.out + ran.err).splitlines()}
    assert [line[:200] for line in shown if keywords_in(game, line)] == []


@pytest.mark.parametrize("game", games.names())
def test_python_shows_no_flags(game):
    shown = set()
    for at, (command, words, options) in enumerate(requests(game)):
        seed = {"seed": at} if command in ("attack", "resolve") else {}
        try:
            shown.update(strings(json.loads(pommel.to_json(getattr(pommel, command)(game, *words, **options, **seed)))))
        except pommel.PommelError as error:
            shown.add(str(error))
    assert list(filter(flags_in, shown)) == []


@pytest.mark.parametrize("game", games.names())
def test_the_api_shows_neither_flags_nor_keywords(game):
    with TestClient(application(), "http://127.0.0.1") as client:
        shown = set(strings(client.post("/api/describe", json={"game": game}).json()))
        for at, (command, words, options) in enumerate(requests(game)):
            body = dict(zip(["procedure", "weapon"][command != "resolve" :], words, strict=False))
            body = {"weapons": words} if command == "compare" else body
            body |= {"game": game, "options": options, "seed": at if command in ("attack", "resolve") else None}
            shown.update(strings(client.post(f"/api/{command}", json=body).json()))
    assert [text for text in shown if flags_in(text) or keywords_in(game, text)] == []
