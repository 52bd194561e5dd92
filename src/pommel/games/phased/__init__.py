"""A game of weapon groups, Cross-Training and speed phases, whose figures come from a profile."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pommel.games.phased import card, hands, phases, upkeep
from pommel.games.phased.bout import Matchup
from pommel.games.phased.profile import Profile
from pommel.games.phased.reading import read_profile
from pommel.games.phased.rulings import RULINGS
from pommel.games.phased.situation import HIGHEST, Arm, Setup, Situation
from pommel.games.phased.state import Fighter
from pommel.games.phased.traits import DEFENSE, KINDS, SPEED, VERSATILE
from pommel.games.phased.weapon import WEAPONS, Weapon
from pommel.kernel import Catalog, Facts, Finding, Game, House, Line, ListedTrait, Procedure, Referee, Rule
from pommel.toolkit.conditions import Conditions, ConditionType

PROCEDURES: tuple[Procedure[Fighter], ...] = (
    Procedure(
        "phases",
        "Put activities in the order in which they resolve.",
        phases.phases,
        phases.Ordering,
        "--activity 'orc: maul, rogue: dagger, spell: 4'",
        weapon="optional",
    ),
    Procedure(
        "switch",
        "Wield the weapon that was only held.",
        hands.switch,
        Situation,
        "dagger --wielding sword",
        follows=True,
    ),
    Procedure(
        "wield",
        "Take up a weapon or a pair, or change grip.",
        hands.wield,
        Situation,
        "sword --secondary dagger",
    ),
    Procedure(
        "carry",
        "Add up the EP and cost of weapons.",
        upkeep.carry,
        upkeep.Carrying,
        "--carrying 'sword, 4 daggers' --ep-limit 6",
        weapon="optional",
    ),
    Procedure("buy", "Add ammunition, or weapons to throw.", upkeep.buy, upkeep.Counting, "sling --shots 20"),
    Procedure("recover", "Pick up what was shot or thrown.", upkeep.recover, upkeep.Counting, "dagger --shots 2"),
    Procedure(
        "damage",
        "Take harm from outside.",
        upkeep.damage,
        upkeep.Harm,
        "--amount 2d6 --harm-type fire",
        weapon="optional",
        targeted=True,
    ),
)


class Phased(Game[Weapon, Situation, Fighter]):
    id = "phased"
    title = "Weapon groups and speed phases"
    sweep = range(10, 26)
    example = "sword --secondary dagger --training blades=2 --combat-bonus 4 --defense 15"
    profile_file = "profile.toml"
    situation = Situation
    creature = Fighter
    conditions = Conditions[ConditionType]()
    weapons = WEAPONS
    trait_rules = tuple(Rule(kind.id, "Properties and features", kind.text) for kind in KINDS.values())
    rulings = RULINGS
    procedures = PROCEDURES

    def read_profile(self, document: Mapping[str, Any]) -> Profile:
        return read_profile(document)

    def matchup(self, setup: Setup, referee: Referee) -> Matchup:
        return Matchup(setup, referee)

    def facts(self, weapon: Weapon, catalog: Catalog) -> Facts:
        return card.facts(weapon, catalog.profile)

    def card(self, setup: Setup, referee: Referee) -> Sequence[Line]:
        return list(card.card(setup, referee))

    def check(self, setup: Setup, arms: Sequence[Arm], referee: Referee) -> Sequence[Finding]:
        return list(card.check(setup, arms, referee))

    def begin_turn(self, creature: Fighter) -> Fighter:
        return replace(creature, actions=0, attacks=0)

    def unplayed_turn(self, creature: Fighter) -> Fighter:
        return self.begin_turn(creature)

    def outfit(
        self, referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
    ) -> Fighter:
        return hands.outfit(Referee(House(self.rulings_by_id)), creature, setup, arms, ammunition)

    def trial(self, weapon: Weapon, given: ListedTrait) -> tuple[Weapon, Mapping[str, object]] | None:
        """Any trait may have effects in a profile, so each is tried with all that could unlock them."""
        trait = given.rule or ""
        if trait in (SPEED.id, DEFENSE.id):
            return None
        grip = {"grip": "two"} if weapon.has(VERSATILE) else {}
        return replace(weapon, without=given.text), {"proficiency": HIGHEST, **grip}

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        return {"combat_bonus": 5, "proficiency": HIGHEST, "defense": 15}


GAME = Phased()
