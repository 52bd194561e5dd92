"""Celesia's commands, and the parts of their answers that the tests look at. DV is 15 unless given."""

from tests.support.shell import json_of, refusal_of
from tests.support.tables import played, who


def attack(arguments):
    return json_of(f"attack celesia {arguments}")


def resolve(arguments):
    return json_of(f"resolve celesia {arguments}")


def odds(arguments):
    return json_of(f"odds celesia {arguments}")


def refused(arguments, command="attack"):
    return refusal_of(f"{command} celesia {arguments}")


def damage(arguments):
    return attack(arguments)["damage"]


def tallies(result, title):
    return [tally for event in result["events"] for tally in event["tallies"] if tally["title"] == title]


def totals(result, title):
    return [tally["total"] for tally in tallies(result, title)]


def bonuses(arguments):
    """What is added to each attack's d20."""
    rolls = tallies(attack(arguments if "--dice" in arguments else f"{arguments} --seed 1"), "attack")
    return [roll["total"] - roll["steps"][0]["value"] for roll in rolls]


def bonus(arguments):
    (only,) = bonuses(arguments)
    return only


def d20s(arguments):
    """How many d20s the attack keeps the best of or, below zero, the worst of; 0 for a single die."""
    die = tallies(attack(f"{arguments} --seed 1"), "attack")[0]["steps"][0]
    return {"d20": 0, "best": 1, "worst": -1}[die["label"].split()[0]] * len(die["faces"])


def effect(result, rule):
    return " ".join(each["text"] for each in result["effects"] if each["rule"] == rule)


def dc(result, rule):
    return next(each["dc"] for each in result["effects"] if each["rule"] == rule)


def harm(result):
    """Damage by who took it: -1 for the wielder, 0 for the target, then the further targets."""
    taken = {}
    for event in result["events"]:
        for each in event["harm"]:
            taken[each["to"]] = taken.get(each["to"], 0) + each["amount"]
    return taken


def state_of(result, who):
    return result["state"].get(who, {})


def conditions(result, who="target"):
    return {each["name"] for each in state_of(result, who).get("conditions", ())}


def item(result, who="actor"):
    return next(iter(state_of(result, who).get("items", ())), {})


def acts(result):
    return state_of(result, "actor").get("turn", {}).get("acts", 0)


def card(arguments):
    lines = json_of(f"weapons celesia {arguments}")["card"]["lines"]
    return {
        label: " | ".join(line["text"] for line in lines if line["label"] == label)
        for label in {line["label"] for line in lines}
    }


def names(filters):
    return {weapon["name"] for weapon in json_of(f"weapons celesia {filters}")["weapons"]}


def swing(line):
    """The first roll of a command at a table: its d20s as `d20s` counts them, its bonus, and what it is against."""
    roll = next(tally for event in played(line)["events"] for tally in event["tallies"])
    die = roll["steps"][0]
    count = {"d20": 0, "best": 1, "worst": -1}[die["label"].split()[0]] * len(die["faces"])
    return count, roll["total"] - die["value"], roll["against"]


def attacks_made(line):
    """In a whole turn at a table."""
    return len(tallies(played(f"attack {line} --turn --seed 1"), "attack"))


def acts_used(name):
    return who(name)["state"].get("turn", {}).get("acts", 0)


def hp(name):
    return who(name)["hp"]


def dv(name):
    return who(name)["armor_class"]["DV"]
