"""Legends of Celesia: house rules on a Pathfinder base, with armor as damage reduction."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.games.celesia import card, contests, powder, upkeep
from pommel.games.celesia.bout import Matchup
from pommel.games.celesia.columns import WEAPONS
from pommel.games.celesia.gear import AMMUNITION, ARMOR, SHIELDS
from pommel.games.celesia.hold import Arm, Setup
from pommel.games.celesia.routine import with_routine
from pommel.games.celesia.rulings import RULINGS
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Fighter, Turn
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.weapon import Weapon
from pommel.kernel.book import Rule
from pommel.kernel.game import Game, Procedure
from pommel.kernel.harm import LINGERING_RULE, suffer
from pommel.kernel.play import Play
from pommel.kernel.referee import House, Referee
from pommel.kernel.setup import Catalog
from pommel.kernel.sheets import Facts, Finding, Line
from pommel.parsing.statline import StatLine

PROCEDURES: tuple[Procedure[Fighter], ...] = (
    Procedure(
        "reload",
        "Load a weapon, or draw another to throw.",
        upkeep.reload,
        upkeep.Counting,
        "revolver --loaded 2",
        follows=True,
    ),
    Procedure("wield", "Take up a weapon, or change its grip.", upkeep.wield, Situation, "katana --grip two"),
    Procedure(
        "ammunition",
        "List ammunition and its prices.",
        upkeep.price_list,
        Situation,
        "shotgun --powder blast",
        weapon="optional",
    ),
    Procedure("buy", "Buy ammunition for a weapon.", upkeep.buy, upkeep.Counting, "revolver --shots 12"),
    Procedure("repair", "Mend a broken weapon.", upkeep.repair, upkeep.Mending, "revolver --broken", follows=True),
    Procedure(
        "recover",
        "Pick up thrown weapons.",
        upkeep.recover,
        Situation,
        "dagger --state fight.json",
        follows=True,
        lead_in="attack celesia dagger --thrown --state fight.json",
    ),
    Procedure("brace", "Set a weapon against a charge.", upkeep.brace, Situation, "halberd", follows=True),
    Procedure(
        "parry",
        "Hold a Parry weapon on guard.",
        upkeep.parry,
        Situation,
        "rapier --overrule parry",
        follows=True,
    ),
    Procedure(
        "maneuver",
        "Trip, disarm, grapple and the rest.",
        contests.maneuver,
        contests.Maneuvering,
        "flail --maneuver disarm --bab 4 --maneuver-defense 16",
        weapon="optional",
        targeted=True,
    ),
    Procedure(
        "skill",
        "Conceal a weapon, feint, perform or cast with it.",
        contests.skill,
        contests.Trying,
        "kerambit --skill conceal --modifier 5 --dc 15",
    ),
    Procedure(
        "coup-de-grace",
        "Finish a helpless target.",
        contests.coup_de_grace,
        Situation,
        "katana --str 3 --fortitude 8",
        targeted=True,
    ),
    Procedure(
        "pull-free",
        "Pull out a missile that pins.",
        contests.pull_free,
        contests.Trying,
        "--modifier 3 --state fight.json",
        lead_in="attack celesia bow --by-surface --dice 20,15 --state fight.json",
        weapon="none",
        targeted=True,
        by_target=True,
        follows=True,
    ),
    Procedure(
        "extinguish",
        "Put out alchemist's fire.",
        contests.extinguish,
        Situation,
        "--reflex 3 --state fight.json",
        lead_in="""attack celesia "alchemist's fire" --dice 15,3 --state fight.json""",
        weapon="none",
        targeted=True,
        by_target=True,
        follows=True,
    ),
    Procedure(
        "powder-detonation",
        "See whether fire or force sets off powder.",
        powder.detonation,
        powder.Harm,
        "--amount 23 --area --dc 15 --doses 6 --reflex 3",
        weapon="optional",
        targeted=True,
    ),
    Procedure(
        "damage",
        "Take harm from outside, powder and all.",
        powder.damage,
        powder.Harm,
        "--amount 12 --harm-type slashing --armor 4",
        weapon="optional",
        targeted=True,
    ),
)


class Celesia(Game[Weapon, Situation, Fighter]):
    id = "celesia"
    title = "Legends of Celesia"
    sweep = range(10, 41)
    defenses = ("defense", "flat_footed_defense", "square")
    example = "katana --bab 6 --str 3 --dex 2 --defense 20 --armor 4"
    conditions = (
        "bleeding",
        "blocking",
        "braced",
        "burning",
        "dead",
        "enfeebled",
        "flat-footed",
        "grappled",
        "helpless",
        "immobile",
        "parry",
        "prone",
        "slowed",
        "unconscious",
    )
    makes_routines = True
    situation = Situation
    creature = Fighter
    weapons = WEAPONS
    tables = (AMMUNITION, ARMOR, SHIELDS)
    trait_rules = tuple(Rule(trait.id, "Traits", trait.text) for trait in TRAITS.values())
    rulings = RULINGS
    procedures = PROCEDURES

    def matchup(self, setup: Setup, referee: Referee) -> Matchup:
        return Matchup(setup, referee)

    def facts(self, weapon: Weapon, catalog: Catalog) -> Facts:
        return card.facts(weapon)

    def card(self, setup: Setup, referee: Referee) -> Sequence[Line]:
        return list(card.card(setup, referee))

    def check(self, setup: Setup, arms: Sequence[Arm], referee: Referee) -> Sequence[Finding]:
        return list(card.check(setup, arms, referee))

    def begin_turn(self, creature: Fighter) -> Fighter:
        items = [
            replace(item, loaded=(item.loaded or 0) + item.ramming, ramming=0) if item.ramming else item
            for item in creature.items
        ]
        return replace(creature, turn=Turn(), items=tuple(items))

    def linger(self, creature: Fighter, situation: Situation, play: Play) -> Fighter:
        for condition in creature.conditions:
            if condition.name == "burning" and condition.count:
                suffer(play, condition, "splash-dc")
                creature = creature.without_condition("burning")
            else:
                suffer(play, condition, "conditions" if condition.name == "bleeding" else LINGERING_RULE)
        return creature

    def unplayed_turn(self, creature: Fighter) -> Fighter:
        return self.begin_turn(creature.without_condition("prone"))

    def outfit(self, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]) -> Fighter:
        lenient = House(self.rulings_by_id).lenient()
        return upkeep.outfit(creature, setup, arms, ammunition, lenient)

    def trial(self, weapon: Weapon, trait: str, listed: str) -> tuple[Weapon, Mapping[str, object]] | None:
        if (options := TRAITS[trait].trial) is None:
            return None
        rest = {id: arguments for id, arguments in weapon.traits.items() if id != trait}
        others = tuple(each for each in weapon.listed if each.rule != trait)
        return replace(weapon, traits=rest, listed=others, without=trait), options(weapon.traits[trait][0])

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        usual = {"bab": 6, "str": 3, "dex": 2, "wis": 1, "defense": 20, "armor": 4}
        return usual | {"unholy": True} if weapon.unholy_only else usual

    def stat_cells(self, line: StatLine, known: Mapping[str, str] | None) -> dict[str, str]:
        """Only natural attacks come with a number, as in `2 hooves`."""
        cells = super().stat_cells(line, known)
        cells = with_routine(cells) if line.further else cells
        return cells | {"kind": "natural", "group": "brawling"} if line.count > 1 and not known else cells


GAME = Celesia()
