"""The options that have no bearing on an attack, and why."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pommel.games.starfinder.cost import Manner
from pommel.games.starfinder.criticals import CRITICALS
from pommel.games.starfinder.damage import is_blunted
from pommel.games.starfinder.harm import KINETIC
from pommel.games.starfinder.lingering import BURNS
from pommel.games.starfinder.properties import PROPERTIES
from pommel.games.starfinder.state import Scene
from pommel.games.starfinder.use import SPECIALIZATION_LEVEL, Use, why_fixed, why_unspecialized
from pommel.games.starfinder.weapon import Kind
from pommel.games.starfinder.wielder import printed_attack, size_gap
from pommel.kernel import Idle, Referee
from pommel.kernel.unused import idle_in_all

_ONLY_IF_READ = {
    "save_dc": "it calls for no save against the weapon's DC",
    "reflex": "it calls for no Reflex save",
    "fortitude": "it calls for no Fortitude save",
    "dose": "it injects nothing",
    "dose_dc": "it injects nothing",
    "wound_pick": "it deals no severe wound",
    "apart": "it neither explodes nor arcs",
}


def idle_options(referee: Referee, uses: Sequence[Use], manner: Manner, scene: Scene, whole_turns: bool) -> list[Idle]:
    """`uses` are the ways in which the weapon may strike, and an option is idle only if it is in all."""
    return idle_in_all(_idle(referee, use, manner, scene, whole_turns) for use in uses)


def _idle(referee: Referee, use: Use, manner: Manner, scene: Scene, whole_turns: bool) -> Iterator[Idle]:
    form = use.arm.weapon.form
    reads, burn_types = _effects(use, scene, whole_turns or not manner.automatic, whole_turns)
    yield from ((name, why) for name, why in _ONLY_IF_READ.items() if name not in reads)
    yield from _abilities(use, reads)
    yield from _training(referee, use)
    yield from _handling(use, scene)
    if (
        whole_turns
        and use.supply
        and 0 < use.supply.capacity < 2 * use.supply.usage
        and not (form.powered or form.quick_reload)
    ):
        yield "full_attack", "it holds too little for two attacks in a turn"
    yield from _circumstances(use)
    yield from _armor_class(use, reads)
    yield from _damage(referee, use)
    yield from _defenses(use, burn_types)


def _effects(use: Use, scene: Scene, may_be_critical: bool, whole_turns: bool) -> tuple[set[str], set[str]]:
    """The options that the weapon's effects read, and the damage types of the burns that may follow."""
    weapon, burst = use.weapon, use.weapon.form.burst
    traits = [PROPERTIES[id] for id in weapon.properties]
    traits += [CRITICALS[id] for id in weapon.criticals if may_be_critical]
    reads = {name for trait in traits for name in trait.reads}
    if burst and use.explodes:
        traits += [CRITICALS[id] for id, _ in burst.lingering]
        reads.add("save_dc")
        if use.payload.portions or burst.timed or not burst.smoke:
            reads |= {"reflex", "apart"}
    if "dose_dc" in reads and use.arm.situation.dose_dc is not None:
        reads.add("fortitude")
    lit = BURNS.keys() & {each.name for victim in (scene.target, *scene.others) for each in victim.conditions}
    started = {trait.inflicts for trait in traits if trait.inflicts}
    if lit or (started and whole_turns):
        reads.add("reflex")
    return reads, {BURNS[name][1] for name in lit | started}


def _abilities(use: Use, reads: set[str]) -> Iterator[Idle]:
    weapon, printed = use.weapon, printed_attack(use.arm)
    muscle = use.melee or use.throw is not None
    attack = {"strength", "dex"} if use.melee and weapon.form.finesse else {"strength" if muscle else "dex"}
    counted = set() if printed else attack | ({"strength"} if weapon.kind is Kind.HEAVY else set())
    if muscle and not why_fixed(use.arm, weapon):
        counted.add("strength")
    if use.printed_dc is None and "save_dc" in reads:
        counted |= {"dex"} if use.is_grenade or "dex" in reads else attack
    why = f"it attacks with {'Strength' if muscle else 'Dexterity'}"
    yield " ".join({"strength", "dex"} - counted), "the stat line's totals count it already" if printed else why


def _training(referee: Referee, use: Use) -> Iterator[Idle]:
    arm, situation = use.arm, use.arm.situation
    if printed_attack(arm):
        yield "level bab proficient proficiencies specialized", "the stat line's totals count it already"
        return
    if situation.proficient is not None:
        yield "proficiencies", f"--{'no-' * (not situation.proficient)}proficient settles it"
    if why := why_fixed(arm, use.weapon) or why_unspecialized(referee, arm, use.load):
        yield "specialized", why
    elif situation.level < SPECIALIZATION_LEVEL:
        yield "specialized", f"specialization starts at level {SPECIALIZATION_LEVEL}"
    if situation.bab is not None and (why or not situation.specialized):
        yield "level", f"--bab is given, and {why or 'the wielder is not specialized'}"


def _handling(use: Use, scene: Scene) -> Iterator[Idle]:
    weapon, situation = use.arm.weapon, use.arm.situation
    if situation.weapon_size is None:
        yield "size", "the weapon is built for its wielder, unless --weapon-size says otherwise"
    elif printed_attack(use.arm) and size_gap(situation) == 1:
        yield "weapon_size", "the stat line's attack bonus counts it already"
    if (weapon.unarmed or not weapon.hands) and situation.grip is None and scene.actor.held is None:
        yield "hands", "it needs no hands"
    if not (use.supply and use.supply.capacity):
        yield "loaded", "it has no magazine or battery"
    if not (use.supply or use.throw):
        yield "spares", "the attack uses nothing up"
    if weapon.throwable and not weapon.kind.melee:
        yield "thrown", "it is always thrown"
    if weapon.form.powered and not use.weapon.form.powered:
        yield "improvised", "with no charge it is improvised already"
    if weapon.kind is Kind.CRYSTAL:
        yield "crystal", "the weapon named is the crystal"
    if len(use.foes) == 1:
        yield "apart", "there is no further target"


def _circumstances(use: Use) -> Iterator[Idle]:
    if not use.melee:
        yield "natural_reach flanking blocked", "it is not a melee attack"
    elif not use.foes[0].distance_ft:
        yield "natural_reach", "no --distance is given"
    if use.explodes:
        yield "defense eac kac cover concealment dim_light flat_footed", "an explosion is aimed at a point, AC 5"
    elif use.weapon.form.area == "blast":
        yield "concealment dim_light", "a blast ignores concealment"
    elif all(foe.situation.concealment for foe in use.foes):
        yield "dim_light", "--concealment hides the target already"


def _armor_class(use: Use, reads: set[str]) -> Iterator[Idle]:
    own, other = ("eac", "kac") if use.armor_class == "EAC" else ("kac", "eac")
    targets = [foe.situation for foe in use.foes]

    def given(*names: str) -> bool:
        return all(any(getattr(each, name) is not None for name in names) for each in targets)

    if not use.explodes and given(own):
        yield "defense", f"--{own} gives the armor class that {use.arm.id} targets"
    if not use.explodes and given(own, "defense", "cr"):
        yield other, f"it targets {use.armor_class}"
    saves = reads & {"reflex", "fortitude"}
    if (use.explodes or given(own, "defense")) and all(map(given, ("hp", *saves))):
        yield "cr", "each figure that it would fill in is given"


def _damage(referee: Referee, use: Use) -> Iterator[Idle]:
    payload = use.payload
    if use.weapon.dice is None:
        yield "damage_bonus", "it has no damage of its own"
    if not any(len(each.types) > 1 and payload.impact.odd_point in each.types for each in payload.portions):
        yield "odd_point", "the damage is not split with that type"
    if not payload.archaic:
        yield "modern_armor", "the weapon is not archaic"
    if not any(is_blunted(referee, replace(payload, archaic=True), foe.guard) for foe in use.foes):
        yield "archaic", "the target wears no modern armor"
    if not payload.portions:
        yield "fusion archaic modern_armor", "it deals no damage"


def _defenses(use: Use, burn_types: set[str]) -> Iterator[Idle]:
    situation, guards = use.arm.situation, [foe.guard for foe in use.foes]
    dealt = burn_types.union(*[each.types or ("untyped",) for each in use.payload.portions])
    felt = {type for type in dealt if not all(type in guard.immune for guard in guards)}
    if dealt.isdisjoint(situation.immune):
        yield "immune", "it deals no damage of that type"
    for name, types, kind in (
        ("dr", KINETIC, "kinetic damage"),
        ("resist", [each.type for each in situation.resist], "damage of that type"),
        ("vulnerable", situation.vulnerable, "damage of that type"),
        ("hardness", dealt, "damage"),
    ):
        if felt.isdisjoint(types):
            yield name, f"it deals no {kind}" if dealt.isdisjoint(types) else "--immune stops that damage already"
    reductions = [] if felt.isdisjoint(KINETIC) else [each for guard in guards for each in guard.reductions]
    if not any(each.bypassed_by({*felt, *situation.material}) > each.bypassed_by(felt) for each in reductions):
        yield "material", "it gets the damage past no DR"
