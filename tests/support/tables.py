"""Setting a table up, and reading it, through the command."""

import shlex

from tests.support.shell import json_of, refusal_of, text_of


def seat(game, *characters, hp=100):
    """A new table. Each character is what follows `table add`, and has these hit points unless it gives its own."""
    text_of(f"table new fight.pommel --game {game} --seed 1")
    for each in characters:
        text_of(f"table add {each}" + f" --hp {hp}" * ("--hp" not in shlex.split(each)))


def do(*lines):
    """Run these `table` commands, and give what the last one prints."""
    return [text_of(f"table {line}") for line in lines][-1]


def played(line):
    return json_of(f"table {line}")


def refused(line):
    return refusal_of(f"table {line}")


def who(name):
    [character] = json_of(f"table show {shlex.quote(name)}")["characters"]
    return character


def conditions(name):
    return set(who(name)["condition_names"])


def turn():
    """The round, and whose turn it is."""
    view = json_of("table show")
    return view["round"], view["turn"]


def order():
    """Whose the present place is, and then each that is still to come in this round."""
    view = json_of("table show")
    return [view["turn"], *view["waiting"]]
