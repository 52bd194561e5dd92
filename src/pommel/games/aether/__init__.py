"""Iron & Aether: no roll to hit, damage against defense in exact halves, and a turn of three seconds."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.games.aether import card, skills, slots, upkeep
from pommel.games.aether.bout import Matchup
from pommel.games.aether.gear import AMMUNITION, ARMOR, SIZES
from pommel.games.aether.properties import PROPERTIES
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.rulings import RULINGS
from pommel.games.aether.situation import DEFENSE_PARTS, Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits import RULES, TRAITS
from pommel.games.aether.weapon import Arm, Setup, Weapon
from pommel.kernel import Catalog, Facts, Finding, Game, House, Line, ListedTrait, Procedure, Referee
from pommel.toolkit.conditions import Conditions, ConditionType

PROCEDURES: tuple[Procedure[Fighter], ...] = (
    Procedure(
        "reload",
        "Load a weapon for as long as the turn allows.",
        upkeep.reload,
        upkeep.Counting,
        "revolver --dex 1",
        follows=True,
    ),
    Procedure("chamber", "Chamber a repeater's next round.", upkeep.chamber, Situation, "repeater", follows=True),
    Procedure("prime", "Prime a piston sword's sheath.", upkeep.prime, Situation, "piston sword", follows=True),
    Procedure(
        "transform",
        "Split or join a bladebow, furl or unfurl a shield, or retract a blade.",
        upkeep.transform,
        Situation,
        "long bladebow",
        follows=True,
    ),
    Procedure(
        "pull",
        "Pull a rope dart back, or pull an object in with it.",
        upkeep.pull,
        upkeep.Pulling,
        "rope dart --weight 3",
        follows=True,
    ),
    Procedure(
        "wield",
        "Equip a weapon, change its grip, or dual-wield.",
        slots.wield,
        slots.Wielding,
        "sword --off-hand dagger --proficiency 2",
    ),
    Procedure("move", "Spend some of the turn moving.", upkeep.move, upkeep.Moving, "--time 1", weapon="none"),
    Procedure("buy", "Buy ammunition for a weapon.", upkeep.buy, upkeep.Counting, "revolver --shots 12"),
    Procedure(
        "recover",
        "Pick up thrown weapons.",
        upkeep.recover,
        Situation,
        "dagger --state fight.json",
        follows=True,
        lead_in="attack aether dagger --thrown --state fight.json",
    ),
    Procedure(
        "appraisal",
        "Tell a weapon's quality.",
        skills.appraise,
        skills.Appraising,
        "sword --quality fine --skill-proficiency 2 --score 3",
    ),
    Procedure(
        "mechanics",
        "Work out how a mechanical weapon is used.",
        skills.mechanics,
        skills.Puzzling,
        "gundagger --skill-proficiency 2 --score 3",
    ),
    Procedure(
        "skill-check",
        "Roll any other skill against a DR.",
        skills.skill_check,
        skills.Checking,
        "--skill-proficiency 2 --score 3 --dr 12",
        weapon="none",
    ),
    Procedure(
        "damage",
        "Take harm from outside.",
        upkeep.damage,
        upkeep.Harming,
        "--amount 7.5 --harm-type burn --resistance burn",
        weapon="none",
        targeted=True,
    ),
)


class Aether(Game[Weapon, Situation, Fighter]):
    id = "aether"
    title = "Iron & Aether"
    money = "A"
    points = 2
    sweep = range(17)
    defenses = ("defense", "ranged_defense", *DEFENSE_PARTS)
    example = "sword --proficiency 3 --str 3.5 --dex 1 --defense 8"
    conditions = Conditions(*[ConditionType(name) for name in ("prone",)])
    burn_lingers = False
    situation = Situation
    creature = Fighter
    weapons = WEAPONS
    tables = (AMMUNITION, ARMOR, SIZES)
    trait_rules = RULES
    rulings = RULINGS
    procedures = PROCEDURES

    def matchup(self, setup: Setup, referee: Referee) -> Matchup:
        return Matchup(setup, referee)

    def facts(self, weapon: Weapon, catalog: Catalog) -> Facts:
        return card.facts(weapon, catalog)

    def card(self, setup: Setup, referee: Referee) -> Sequence[Line]:
        return list(card.card(setup, referee))

    def check(self, setup: Setup, arms: Sequence[Arm], referee: Referee) -> Sequence[Finding]:
        return list(card.check(setup, arms, referee))

    def unplayed_turn(self, creature: Fighter) -> Fighter:
        return creature

    def begin_turn(self, creature: Fighter) -> Fighter:
        return replace(creature, spent=0)

    def outfit(
        self, referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
    ) -> Fighter:
        lenient = Referee(House(self.rulings_by_id).lenient())
        return slots.outfit(lenient, creature, setup.catalog, arms, ammunition)

    def trial(self, weapon: Weapon, given: ListedTrait) -> tuple[Weapon, Mapping[str, object]] | None:
        """A use that the trait opened falls back on the usual attack. A borrowed trait is weighed on its owner."""
        trait = given.rule or ""
        definition = TRAITS[trait]
        borrowed = trait not in weapon.traits or (weapon.like and definition in PROPERTIES)
        if definition.trial is None or borrowed:
            return None
        rest = {id: argument for id, argument in weapon.traits.items() if id != trait}
        return replace(weapon, traits=rest, fallbacks=tuple(definition.opens)), definition.trial

    def typical(self, weapon: Weapon) -> Mapping[str, object]:
        return {"proficiency": 3, "str": 4, "dex": 2, "defense": 7}


GAME = Aether()
