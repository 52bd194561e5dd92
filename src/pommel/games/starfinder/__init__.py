"""Starfinder, first edition: two armor classes, batteries, and weapons with item levels."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from pommel.games.starfinder import card, lingering, statlines
from pommel.games.starfinder.bout import Matchup
from pommel.games.starfinder.combatants import COMBATANTS
from pommel.games.starfinder.criticals import CRITICALS
from pommel.games.starfinder.gear import AMMUNITION, CRYSTALS, MISSILE_RADII
from pommel.games.starfinder.outfit import outfit
from pommel.games.starfinder.procedures import PROCEDURES
from pommel.games.starfinder.properties import PROPERTIES, TRAITS, form_of
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.rulings import RULINGS
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Fighter, Scene, Turn
from pommel.games.starfinder.weapon import Weapon
from pommel.games.starfinder.wielder import Arm, Setup
from pommel.kernel import Catalog, Condition, Facts, Finding, Game, House, Line, ListedTrait, Play, Referee, Rule, state
from pommel.parsing.statline import StatLine
from pommel.toolkit.conditions import Conditions

_NOBODY = Fighter()


class Starfinder(Game[Weapon, Situation, Fighter]):
    id = "starfinder"
    title = "Starfinder, first edition"
    money = "credits"
    sweep = range(10, 41)
    defenses = ("defense", "eac", "kac", "cr")
    example = "'azimuth laser rifle' --level 3 --bab 3 --dex 3 --cr 3"
    conditions = Conditions(
        *[
            lingering.condition_type(name)
            for name in (
                "bleeding",
                "blinded",
                "blocked",
                "burning",
                "constitution damage",
                "corroding",
                "deafened",
                "dosed",
                "dying",
                "entangled",
                "flat-footed",
                "lit",
                "lost arm",
                "lost eye",
                "lost leg",
                "prone",
                "staggered",
                "stunned",
                "unconscious",
            )
        ]
    )
    makes_routines = True
    implied = (("level", "bab"),)
    situation = Situation
    creature = Fighter
    weapons = WEAPONS
    tables = (AMMUNITION, MISSILE_RADII, CRYSTALS)
    trait_rules = (
        *(Rule(each.id, "Properties", each.text) for each in PROPERTIES.values()),
        *(Rule(each.id, "Critical effects", each.text) for each in CRITICALS.values()),
    )
    rulings = RULINGS
    procedures = PROCEDURES

    def matchup(self, setup: Setup, referee: Referee) -> Matchup:
        return Matchup(setup, referee)

    def facts(self, weapon: Weapon, catalog: Catalog) -> Facts:
        return card.facts(weapon)

    def card(self, setup: Setup, referee: Referee) -> Sequence[Line]:
        return list(card.card(setup, referee))

    def check(self, setup: Setup, arms: Sequence[Arm], referee: Referee) -> Sequence[Finding]:
        return list(card.check(arms, setup.situation.hands, referee))

    def as_target(self, situation: Situation) -> Fighter:
        hp = Fraction(COMBATANTS[situation.cr].hp) if situation.hp is None and situation.cr else situation.hp
        return Fighter(hp, stamina=situation.stamina, temporary=situation.temporary)

    def begin_turn(self, creature: Fighter) -> Fighter:
        return replace(creature, turn=Turn(), items=tuple([item.a_round_later() for item in creature.items]))

    def end_turn(self, creature: Fighter) -> Fighter:
        turn = creature.turn
        return replace(creature, turn=turn.leaving(0)) if turn.follow_up else creature

    def unplayed_turn(self, creature: Fighter) -> Fighter:
        return self.begin_turn(creature.without_condition("prone"))

    def next_round(self, situation: Situation, scene: Scene, play: Play) -> Scene:
        """The target's round and everyone else's are worked out apart: one has the burns, the other the
        magazine, and neither then multiplies the work of the other."""
        target = play.part(self._target_round, situation, scene.target)
        return play.recall(self._others_round, scene.actor, scene.others).with_target(target)

    def _target_round(self, play: Play, situation: Situation, target: Fighter) -> Fighter:
        after = self.advance_round(state.Scene(_NOBODY, self.conditions.linger(play, situation, target))).target
        if target.condition("prone") and play.ruling("standing-up") == "stays":
            return after.with_condition(Condition("prone"))
        return after

    def _others_round(self, _: Referee, actor: Fighter, others: tuple[Fighter, ...]) -> Scene:
        return self.advance_round(state.Scene(actor, _NOBODY, others))

    def outfit(
        self, referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
    ) -> Fighter:
        lenient = Referee(House(self.rulings_by_id).lenient())
        return outfit(lenient, creature, setup, arms, ammunition)

    def trial(self, weapon: Weapon, given: ListedTrait) -> tuple[Weapon, Mapping[str, object]] | None:
        trait = given.rule or ""
        definition = TRAITS[trait]
        if definition.trial is None:
            return None
        properties = {id: figure for id, figure in weapon.properties.items() if id != trait}
        criticals = {id: figure for id, figure in weapon.criticals.items() if id != trait}
        without = replace(weapon, properties=properties, criticals=criticals, form=form_of(properties))
        return without, definition.trial((weapon.properties | weapon.criticals)[trait])

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        """A soldier of the weapon's level, against a combatant of that CR."""
        level = min(max(weapon.level, 1), 20)
        ability = 4 + level // 4
        return {"level": level, "bab": level, "str": ability, "dex": ability, "cr": str(level)}

    def stat_cells(self, line: StatLine, known: Mapping[str, str] | None) -> dict[str, str]:
        return statlines.stat_cells(line, known)

    def foreign(self, document: Mapping[str, Any]) -> dict[str, str] | str:
        from pommel.games.starfinder.foundry import foreign

        return foreign(document)


GAME = Starfinder()
