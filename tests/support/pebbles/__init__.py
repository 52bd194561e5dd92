"""A whole game in one file: throw a pebble, and hit on a d6 that reaches the target's defense."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.dice.pool import Formula
from pommel.kernel import (
    Action,
    Check,
    Damage,
    Facts,
    Finding,
    Line,
    ListedTrait,
    Macro,
    Outcome,
    Ruling,
    Step,
    counted,
    notation,
    plain_damage,
    terms,
)
from pommel.kernel.options import scene, target, wielder
from pommel.parsing import cells, tables
from pommel.toolkit.conditions import Conditions


class Pebble(Struct, frozen=True):
    name: str
    dice: Formula
    price: Fraction | None
    traits: tuple[str, ...]


def read_pebble(row):
    dice = row.need("damage", cells.damage, "1").dice
    return Pebble(row.text("name"), dice, row.get("price", cells.price_gp), tuple(cells.listed(row.text("traits"))))


class Situation(kernel.Situation, frozen=True, kw_only=True):
    attack_bonus: Annotated[int, wielder("Added to the d6.", -6, 6)] = 0
    damage_bonus: Annotated[int, wielder("Added to the damage.", -6, 6)] = 0
    defense: Annotated[int, target("What the d6 must reach.", 1, 20, common=True)] = 4
    distance: Annotated[int, scene("Paces to the target.", 0, 100)] = 0


class Harm(Situation, frozen=True, kw_only=True):
    amount: Annotated[int, scene("The damage.", 0, 1_000)] = 0
    harm_type: Annotated[str, scene("Its type.")] = ""


class Thrower(kernel.Creature[kernel.Item], frozen=True):
    has_thrown: bool = False


class Throwing(kernel.Matchup):
    def __init__(self, setup, referee):
        given, pebble = setup.situation, setup.main.weapon
        if given.distance > 10:
            referee.forbid("throw", "A pebble carries 10 paces.")
        edge = referee.decide("edge", one=1, two=2) if "sharp" in pebble.traits else 0
        aim = counted(Step("throw", "bonus", given.attack_bonus))
        self.check = Check("throw", "throw", aim, given.defense, "defense", sides=6)
        bonuses = counted(Step("sharp", "sharp", edge), Step("throw", "bonus", pebble.dice.flat + given.damage_bonus))
        self.damage = Damage(terms("throw", "pebble", pebble.dice), bonuses)
        self.actions, self.umpire = [Action("throw", self.attack)], referee.house.strict()

    def attack(self, scene, play):
        if scene.actor.has_thrown:
            play.forbid("throw", "A turn allows one throw.")
        play.begin("Throw")
        hit = play.check(self.check).succeeds()
        play.verdict(Outcome.HIT if hit else Outcome.MISS)
        if hit:
            play.deal(self.damage)
        return scene.with_actor(replace(scene.actor, has_thrown=True))

    def macro(self, scene, referee):
        return Macro(attack_bonus=None, damage=((notation(self.damage), ""),), lost=("throw",))


def harm(setup, scene, play):
    play.deal(plain_damage("throw", "damage", Formula(flat=setup.situation.amount)))
    play.verdict("harmed")
    return scene


class Pebbles(kernel.Game):
    id, title, sweep, example = "pebbles", "Pebbles", range(1, 7), "flint --defense 3"
    situation, creature, conditions = Situation, Thrower, Conditions()
    weapons = tables.DataTable("weapons", (tables.NAME, tables.DAMAGE, tables.PRICE, tables.TRAITS), read_pebble)
    rulings = (Ruling("edge", "How much does Sharp add?", {"one": "1 damage", "two": "2 damage"}),)
    procedures = (kernel.Procedure("damage", "Take harm.", harm, Harm, "--amount 3", "none", targeted=True),)

    def matchup(self, setup, referee):
        return Throwing(setup, referee)

    def begin_turn(self, creature):
        return replace(creature, has_thrown=False)

    def facts(self, weapon, catalog):
        traits = tuple(ListedTrait(text, text if text in self.rules else None) for text in weapon.traits)
        return Facts(name=weapon.name, type="pebble", damage=str(weapon.dice), price=weapon.price, traits=traits)

    def card(self, setup, referee):
        return [Line("Damage", str(setup.main.weapon.dice))]

    def check(self, setup, arms, referee):
        return [Finding("throw", "Anyone can throw it.", arm.id) for arm in arms]

    def trial(self, weapon, trait):
        return replace(weapon, traits=tuple(each for each in weapon.traits if each != trait.text)), {}
