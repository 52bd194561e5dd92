"""Iron & Aether: no roll to hit, damage against defense in exact halves, and a turn of three seconds."""

from collections.abc import Mapping

from msgspec.structs import replace

from pommel.games.aether.combat.turn import Matchup
from pommel.games.aether.conditions import CONDITIONS
from pommel.games.aether.equipment.card import card, facts
from pommel.games.aether.equipment.check import check
from pommel.games.aether.equipment.gear import AMMUNITION, ARMOR, SIZES
from pommel.games.aether.equipment.outfit import outfit
from pommel.games.aether.equipment.reading import WEAPONS
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.options import DEFENSE_PARTS, Situation
from pommel.games.aether.procedures import PROCEDURES
from pommel.games.aether.rulings import RULINGS
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits import TRAITS
from pommel.games.aether.traits.properties import PROPERTIES
from pommel.kernel import Game, ListedTrait


class Aether(Game[Weapon, Situation, Fighter]):
    id = "aether"
    title = "Iron & Aether"
    money = "A"
    points = 2
    sweep = range(17)
    defenses = ("defense", "ranged_defense", *DEFENSE_PARTS)
    example = "sword --proficiency 3 --str 3.5 --dex 1 --defense 8"
    burn_lingers = False
    situation = Situation
    creature = Fighter
    conditions = CONDITIONS
    weapons = WEAPONS
    tables = (AMMUNITION, ARMOR, SIZES)
    trait_rules = TRAITS.rules
    rulings = RULINGS
    procedures = PROCEDURES
    matchup = staticmethod(Matchup)
    facts = staticmethod(facts)
    card = staticmethod(card)
    check = staticmethod(check)
    outfit = staticmethod(outfit)

    def begin_turn(self, creature: Fighter) -> Fighter:
        return replace(creature, spent=0)

    def trial(self, weapon: Weapon, trait: ListedTrait) -> tuple[Weapon, Mapping[str, object]] | None:
        """What a weapon borrows is weighed on the one that it is like."""
        own = [each.id for each in weapon.traits.definitions if not (weapon.like and each in PROPERTIES)]
        trial = weapon.traits.trial(trait) if trait.rule in own else None
        return trial and (weapon.with_traits(trial[0]), trial[1])

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        return {"proficiency": 3, "str": 4, "dex": 2, "defense": 7}


GAME = Aether()
