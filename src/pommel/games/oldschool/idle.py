"""The options that have no bearing on an attack, and why."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from pommel.errors import PommelError
from pommel.games.oldschool import supply
from pommel.games.oldschool.blow import Footing, blow_of
from pommel.games.oldschool.entangle import needs_roll
from pommel.games.oldschool.hands import hands_needed
from pommel.games.oldschool.idle_target import idle_for_target
from pommel.games.oldschool.idle_wielder import PRINTED, idle_for_wielder
from pommel.games.oldschool.rounds import tie_blows
from pommel.games.oldschool.scale import MELEE_RANGE_FT
from pommel.games.oldschool.situation import Material, Situation
from pommel.games.oldschool.state import Fighter, Scene
from pommel.games.oldschool.use import Mode, Use
from pommel.kernel import Idle, Referee
from pommel.kernel.unused import idle_in_build, reasons

_PLAIN = Situation()
_GARROTE = "coif scales humanoid helpless in_combat surprised hold behind wary silent surprise_segments move_segments"
_DAMAGE = "damage_bonus damage_dice doubled dr"
_TO_HIT = "classes level aac0 strength dex attack_bonus defense contact_ac prone prone_penalty"
_NEVER = (
    ("target_aac0 target_weight blade", "it counts only in the procedures of a caught target"),
    ("height weight corridor ally", "it can only rule a weapon out, and does not rule out this one"),
)
_TRIED = {
    "size": "the weapon is wielded as a man-sized creature would wield it",
    "weapon_size": "it takes as many hands at that size, and its dice stay the same",
    "natural": "no armor defense, penalty or speed factor hangs on it here",
    "improvised": "the weapon's attack roll is the same either way",
    "masterwork": "it only spares cold iron the penalty of an improvised weapon",
    "length": "no distance or charger's weapon makes its length matter",
    "lethal_fists": "no fist strikes differently for it",
    "pummel": "the blow is a pummel anyway",
    "pummel_die": "nothing pummels with that die",
    "mounted": "it matters only to a lance",
    "charging": "a charge doubles only a mounted lance's damage; give any other gain as --attack-bonus",
    "braced": "it takes a weapon made for bracing, longer than the weapon of a large enough --target-charging",
    "target_charging": "it matters only to a braced weapon, to unseating a rider and to loading",
    "backstab": "it multiplies only the damage of a melee attack",
    "open_sky": "the missile does not arc beyond long range",
}
"""Options that are seldom given and reach many rules, so the weapon is readied without each to see."""


def idle_options(
    referee: Referee,
    uses: Sequence[Use],
    others: Sequence[Situation],
    scene: Scene,
    whole_turns: bool,
    without: Callable[[str, object], Sequence[Use]],
) -> Iterator[Idle]:
    """`uses` are those that attack. `without` readies all that is wielded with an option at its default."""
    situation = uses[0].situation
    aims = [(use, facing) for use in uses for facing in (use.situation, *others)]
    yield from _NEVER
    yield _GARROTE, "it matters only to a garrote"
    if not any(referee.recall(blow_of, use, facing, Footing()).damages for use, facing in aims):
        yield _DAMAGE, "the attack deals no damage"
    yield from _weapon(uses[0], uses)
    yield from _round(uses, scene.actor, whole_turns, bool(others))
    yield from idle_for_wielder(referee.house, uses, scene.actor, whole_turns or bool(scene.actor.turn.made))
    yield from idle_for_target(aims, scene)
    if not any(map(needs_roll, uses)):
        yield _TO_HIT + " plus" * (not situation.fitted), "a net of this size needs no attack roll"
    for attribute, why in _TRIED.items():
        default = getattr(_PLAIN, attribute)
        if getattr(situation, attribute) == default or (attribute == "natural" and scene.actor.turn.made):
            continue
        plainer = [replace(other, **{attribute: default}) for other in others]
        with suppress(PommelError):
            pairs = list(zip(uses, without(attribute, default), strict=False))
            if whole_turns and any(use.iteratives != bare.iteratives for use, bare in pairs):
                continue
            if all(_essence(referee, use, others) == _essence(referee, bare, plainer) for use, bare in pairs):
                yield attribute, why


def _essence(referee: Referee, use: Use, others: Sequence[Situation]) -> object:
    situation = use.situation
    return (
        (use.mode, use.hands, use.pummels, use.stand, use.rate, use.brittle, use.training.proficient),
        situation.tied_speed and use.speed,
        "snag" in use.weapon.traits and situation.size_bonus is None and situation.size,
        [referee.recall(blow_of, use, facing, Footing()) for facing in (situation, *others)],
    )


def _weapon(use: Use, uses: Sequence[Use]) -> Iterator[Idle]:
    weapon, situation = use.arm.weapon, use.situation
    if not (weapon.melee and weapon.ranges_ft):
        yield "thrown", "this weapon has only one way to attack"
    if any(each.secondary for each in uses[1:]):
        yield "grip wielder_shield", "each hand has its weapon"
    elif use.secondary:
        yield "wielder_shield", "the weapon is in the secondary hand either way"
    elif hands_needed(weapon, situation)[0] == 2 and not {"versatile", "lances"} & weapon.traits.keys():
        yield "grip", "the weapon takes two hands anyway"
    if not (situation.braced and situation.target_charging and "brace" in use.weapon.traits):
        yield "charger_length", "no weapon is braced against a charge"
    if not use.tarnishes:
        yield "strikes", "only a silver weapon counts its strikes"
    if not supply.loads(use):
        yield "loaded", "the weapon needs no loading"
    if not use.stock:
        yield "spares", "the weapon is not used up"
    if use.has_total and not situation.dr:
        yield "plus", PRINTED
    if "envelop" not in weapon.traits:
        yield "line binding net_size throwers", "the weapon is not a net"
    elif not use.training.proficient:
        yield "line binding", "in untrained hands a net catches nothing"
    if all(each.mode is Mode.MELEE for each in uses):
        yield "distance", "the target is within reach"


def _round(uses: Sequence[Use], actor: Fighter, whole_turns: bool, several_foes: bool) -> Iterator[Idle]:
    main, tied = uses[0], uses[0].situation.tied_speed
    if not (whole_turns or actor.turn.made):
        yield "multi_attack", "this is one attack; add --turn"
    elif main.mode is not Mode.MELEE and not (several_foes or actor.turn.made):
        yield "multi_attack", "it adds nothing to a missile's fire rate"
    if tied is None:
        yield "speed", "it matters only with --tied-speed"
    elif len(uses) == main.rate == 1 and not (main.iteratives.count or tie_blows(main.speed or tied, tied)):
        yield "tied_speed", "the weapon is not quick enough to win a blow"


def note_idle_build(referee: Referee, second: Use) -> None:
    """Name what was given for a second weapon alone, and does nothing."""
    whole_round = "off_hand then_throw tied_speed speed multi_attack grip", "it goes with the main weapon"
    for field, value, why in idle_in_build(second.arm, reasons((*_NEVER, *_weapon(second, [second]), whole_round))):
        referee.not_applied(field.name, f"{field.as_typed(value)}, for {second.id}: {why}")


def idle_for_garrote(use: Use, scene: Scene, *, helpless: bool, held: bool) -> Iterator[Idle]:
    """`held` says that it is round the target's neck already."""
    situation = use.situation
    bearing = "hp target_name broken helpless"
    if helpless:
        bearing += " in_combat"
    elif not held:
        bearing += " hold surprised backstab"
    if situation.in_combat or not helpless:
        bearing += f" strength plus {_DAMAGE}" + " material" * bool(situation.dr)
    if not (helpless or held) and (situation.surprised or scene.target.has("surprised")):
        bearing += " aac0 attack_bonus defense prone material improvised"
        bearing += " classes" + " level" * (situation.aac0 is None)
        bearing += " armor shield target_dex" * (situation.defense is None)
        bearing += " prone_penalty" * supply.is_prone(use, scene.actor)
        bearing += " masterwork" * (situation.material is Material.COLD_IRON)
        bearing += " silent move_segments surprise_segments" * ((situation.distance or 0) > MELEE_RANGE_FT)
    idle = set(Situation.__struct_fields__) - set(bearing.split())
    yield " ".join(idle), "it plays no part in this use of a garrote"
