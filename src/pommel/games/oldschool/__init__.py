"""A first-edition-style game, with speed factors, armor defense and procedures that run over rounds."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.games.oldschool import card, check, statlines, upkeep
from pommel.games.oldschool.attack import SHIELD_LOWERED
from pommel.games.oldschool.bout import Matchup
from pommel.games.oldschool.figures import TABLES
from pommel.games.oldschool.garrote import Strangling
from pommel.games.oldschool.procedures import PROCEDURES
from pommel.games.oldschool.rulings import RULINGS
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Fighter, Turn
from pommel.games.oldschool.traits import TRAITS
from pommel.games.oldschool.use import Arm, Setup
from pommel.games.oldschool.weapon import WEAPONS, Weapon
from pommel.kernel import Catalog, Facts, Finding, Game, House, Line, ListedTrait, Referee, Rule
from pommel.parsing.statline import StatLine
from pommel.toolkit.conditions import Conditions, ConditionType


class OldSchool(Game[Weapon, Situation, Fighter]):
    id = "oldschool"
    title = "An old-school game"
    sweep = range(11)
    defenses = ("defense", "armor", "contact_ac")
    example = "long sword --level 3 --str 17 --armor chain --shield"
    conditions = Conditions(
        *[
            ConditionType(name)
            for name in (
                "choking",
                "dead",
                "disarmed",
                "dismounted",
                "entangled",
                "helpless",
                "hindered",
                "immobile",
                "prone",
                "restrained",
                SHIELD_LOWERED,
                "surprised",
                "unconscious",
            )
        ]
    )
    makes_routines = True
    situation = Situation
    creature = Fighter
    weapons = WEAPONS
    tables = TABLES
    trait_rules = tuple(Rule(each.id, "Weapon attributes", each.text) for each in TRAITS.values() if each.text)
    rulings = RULINGS
    procedures = PROCEDURES

    def matchup(self, setup: Setup, referee: Referee) -> Matchup | Strangling:
        return Strangling(setup, referee) if setup.main.weapon.garrote else Matchup(setup, referee)

    def facts(self, weapon: Weapon, catalog: Catalog) -> Facts:
        return card.facts(weapon)

    def card(self, setup: Setup, referee: Referee) -> Sequence[Line]:
        return list(card.card(setup, referee))

    def check(self, setup: Setup, arms: Sequence[Arm], referee: Referee) -> Sequence[Finding]:
        return list(check.check(setup, arms, referee))

    def begin_turn(self, creature: Fighter) -> Fighter:
        items = tuple([replace(item, wait=item.wait - 1) if item.wait else item for item in creature.items])
        return replace(creature, turn=Turn(), items=items, winded=max(creature.winded - 1, 0))

    def end_turn(self, creature: Fighter) -> Fighter:
        return replace(creature, tie_blows=0) if creature.tie_blows else creature

    def unplayed_turn(self, creature: Fighter) -> Fighter:
        return self.begin_turn(self.end_turn(creature.without_condition("prone", "surprised")))

    def outfit(
        self, referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
    ) -> Fighter:
        lenient = Referee(House(self.rulings_by_id).lenient())
        return upkeep.outfit(lenient, creature, setup, arms, ammunition)

    def trial(self, weapon: Weapon, given: ListedTrait) -> tuple[Weapon, Mapping[str, object]] | None:
        trait = given.rule or ""
        if (options := TRAITS[trait].trial) is None:
            return None
        rest = {id: figure for id, figure in weapon.traits.items() if id != trait}
        return replace(weapon, traits=rest), options

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        usual = {"level": 3, "str": 16, "dex": 12, "defense": 7, "armor": "studded leather"}
        return usual | {"mounted": True} if "lances" in weapon.traits else usual

    def stat_cells(self, line: StatLine, known: Mapping[str, str] | None) -> dict[str, str]:
        return statlines.stat_cells(line, known)


GAME = OldSchool()
