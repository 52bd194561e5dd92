"""One attack from start to end: whether it may be made, what the state adds, and what it leaves behind."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.celesia.combat.ammunition import expend, let_fly
from pommel.games.celesia.combat.criticals import specialize
from pommel.games.celesia.combat.detonation import detonate, risk_to, sparks_for
from pommel.games.celesia.combat.misfire import fumble, misfire
from pommel.games.celesia.combat.prepare import ReadiedWeapon
from pommel.games.celesia.combat.splash import splash, splash_dc
from pommel.games.celesia.combat.to_hit import TOTALS, Circumstances, Landing, Strike, land, strike_of
from pommel.games.celesia.conditions import CONDITIONS, GRAPPLED, HELPLESS, ON_DEFENSE
from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.options import AttackMode
from pommel.games.celesia.state import Fighter, Item, Scene, Wear
from pommel.games.celesia.traits.hooks import Moment, Trait, Way
from pommel.kernel import DamageStage, Outcome, Play, Referee, Step, reused
from pommel.toolkit.damage_types import in_words

WHISTLE_FT = 500
OPPORTUNITY = "An attack of opportunity is a melee attack, and takes the round's one reaction."

_Remarks = tuple[tuple[str, str], ...]
_Steps = tuple[Step, ...]
_Stages = tuple[DamageStage, ...]


class Hand(Struct, frozen=True, eq=False, gc=False):
    """A readied weapon within a matchup, with the penalty for the hand that it is in."""

    readied: ReadiedWeapon
    setup: Setup
    fresh: Item
    penalty: tuple[Step, ...] = ()

    def item(self, actor: Fighter) -> Item:
        return actor.item(self.fresh.id) or self.fresh


def hindrance(hand: Hand, actor: Fighter) -> tuple[str, str] | None:
    """The rule that stops this hand attacking now, whatever the acts left, and why."""
    readied, item = hand.readied, hand.item(actor)
    weapon, situation, supply = readied.arm.weapon, readied.arm.situation, readied.supply
    if item.wear is not Wear.SOUND and item.ruined:
        return "explosion" if weapon.muzzle_loaded else "poor-quality", f"{item.id} is {item.wear}."
    if supply is None:
        if item.loaded == 0:
            return "thrown", f"{item.id} has been thrown. Recover it, or reload to draw another."
    elif readied.wielding.mode is not AttackMode.MELEE:
        if not supply.shots_ready(actor, item):
            if not supply.capacity:
                return "ammunition", f"There is no {supply.stock} left."
            return supply.rule, f"{item.id} is {'not in hand' if supply.thrown else 'not loaded'}. Reload first."
        if item.loaded and item.ammo not in ("", supply.stock):
            return "ammunition", f"{item.id} is loaded with {item.ammo}, not {supply.stock}."
    if not readied.wielding.light and GRAPPLED.on(actor) and not weapon.traits.permit(Way.GRAPPLED):
        return "light-weapon", f"Only a light weapon can be used in a grapple, and {item.id} is not."
    if (
        readied.limit
        and _used_up(readied, actor)
        and not (situation.opportunity or (situation.haste and not actor.turn.hasted))
    ):
        return "natural-attacks", f"{item.id} has been used this turn."
    if readied.end and actor.turn.end not in ("", readied.end):
        return "double", f"{item.id} was wielded another way this round, and only one way is allowed."
    return None


def _used_up(readied: ReadiedWeapon, actor: Fighter) -> bool:
    return actor.turn.swings.count(readied.arm.id) >= readied.limit


def moment(hand: Hand, scene: Scene, charging: bool) -> Moment:
    readied = hand.readied
    melee = readied.wielding.mode is AttackMode.MELEE
    return Moment(readied.arm.situation, scene, readied.arm.id, melee, readied.dice_count, charging)


def strike_at(referee: Referee, hand: Hand, now: Moment) -> Strike:
    readied, actor, target = hand.readied, now.scene.actor, now.scene.target
    attack, damage, defenses = _from_traits(referee, readied, now) if readied.hooked else ((), (), ())
    exposed = ON_DEFENSE.on(target)
    circumstances = Circumstances(
        hand.item(actor).wear is Wear.BROKEN,
        CONDITIONS.on(actor),
        (*exposed, HELPLESS) if now.situation.helpless else exposed,
        now.situation.flat_footed_defense is not None and now.flat_footed,
        now.charging,
        hand.penalty + attack,
        damage,
        defenses,
        sparks_for(hand.setup, target) if target.items or target.stock else (),
        TOTALS if target.followed is None else TOTALS & target.followed,
    )
    return strike_of(referee, readied.numbers, circumstances)


def _from_traits(referee: Referee, readied: ReadiedWeapon, now: Moment) -> tuple[_Steps, _Steps, tuple[_Stages, ...]]:
    """The bonuses to attack and to damage, and the defenses if any trait changes them."""
    attack, damage = [], []
    defenses: tuple[_Stages, ...] = ()
    for trait in readied.hooked:
        if trait.attack and (bonus := trait.attack(now)):
            attack.append((trait, bonus))
        if trait.damage and (bonus := trait.damage(now)):
            damage.append((trait, bonus))
        if hook := trait.defenses:
            defenses = tuple([hook(referee, now, each) for each in defenses or readied.numbers.all_defenses])
    return _stacked(referee, attack) if attack else (), _stacked(referee, damage) if damage else (), defenses


def _stacked(referee: Referee, bonuses: list[tuple[Trait, int]]) -> _Steps:
    """Only circumstance bonuses may fail to stack."""
    steps = [(trait.bonus, Step(trait.id, trait.id.replace("-", " "), int(value))) for trait, value in bonuses]
    rivals = [step for kind, step in steps if kind == "circumstance"]
    if len(rivals) < 2 or referee.ruling("circumstance") == "stack":
        return tuple([step for _, step in steps])
    rivals.remove(max(rivals, key=lambda step: step.value))
    why = "only the highest circumstance bonus counts"
    return tuple([replace(step, why_not=why) if step in rivals else step for _, step in steps])


@reused
def _poised(referee: Referee, hand: Hand, scene: Scene, acts: int, charging: bool) -> tuple[Strike, Moment, Scene]:
    """All that comes before the dice: the strike, the moment of it, and the scene with its cost paid."""
    actor, readied = scene.actor, hand.readied
    situation, turn, id = readied.arm.situation, actor.turn, readied.arm.id
    if refusal := hindrance(hand, actor):
        referee.forbid(*refusal)
    if situation.opportunity:
        if turn.reacted:
            referee.forbid("turn", OPPORTUNITY)
        turn = replace(turn, reacted=True)
    else:
        actor.need_acts(referee, acts, situation.haste, f"Attacking with {id}")
        turn = replace(
            turn,
            acts=turn.acts + acts,
            swings=(*turn.swings, id),
            foes=turn.foes if situation.target_name in turn.foes else (*turn.foes, situation.target_name),
            missed_with=turn.missed_with and tuple([each for each in turn.missed_with if each != id]),
            moved=False,
            hasted=turn.hasted or (readied.limit > 0 and _used_up(readied, actor)),
            end=readied.end or turn.end,
        )
    now = moment(hand, scene, charging)
    return strike_at(referee, hand, now), now, scene.with_actor(replace(actor, turn=turn))


def strike(play: Play, hand: Hand, scene: Scene, acts: int, charging: bool = False) -> Scene:
    readied = hand.readied
    made, now, scene = _poised(play, hand, scene, acts, charging)
    type = in_words(readied.types) if made.sparks else ""
    remarks: _Remarks = ()
    if play.narrating:
        title, type, remarks = _described(play, hand)
        play.begin(title)
    landing = land(play, made, type)
    for trait in readied.hooked:
        scene = trait.on_attack(play, now, scene) if trait.on_attack else scene
    if readied.supply or landing.natural_one:
        scene = _wear_and_ammunition(play, hand, scene, landing)
    if readied.numbers.splash:
        scene = splash(play, scene, readied, hand.setup, landing)
    if readied.limit and now.situation.opportunity:
        play.effect("natural-opportunity", f"This does not count as a use of {readied.arm.id}.")
    if landing.outcome in (Outcome.MISS, Outcome.MISFIRE):
        for trait in readied.hooked:
            scene = trait.on_miss(play, now, scene) if trait.on_miss else scene
        return scene
    for rule, text in remarks:
        play.effect(rule, text)
    for trait in readied.hooked:
        scene = trait.on_hit(play, now, scene) if trait.on_hit else scene
    if landing.outcome is Outcome.CRITICAL:
        scene = specialize(play, readied, hand.setup, landing, scene)
        for trait in readied.hooked:
            scene = trait.on_critical(play, now, scene) if trait.on_critical else scene
    return _spark(play, hand, scene, landing) if landing.sparks else scene


def _spark(play: Play, hand: Hand, scene: Scene, landing: Landing) -> Scene:
    """Each helping of fire or force puts one of the target's doses at risk."""
    arm = hand.readied.arm
    for type, taken in landing.sparks:
        dc = splash_dc(arm.weapon.dc, arm.situation.bab) if arm.weapon.dc else taken
        if risk := risk_to(hand.setup, scene.target, type, min(taken, 1), dc):
            scene = scene.with_target(detonate(hand.setup, risk, play)[0])
    return scene


def _wear_and_ammunition(play: Play, hand: Hand, scene: Scene, landing: Landing) -> Scene:
    readied, actor = hand.readied, scene.actor
    item, supply = hand.item(actor), readied.supply
    misfired = landing.outcome is Outcome.MISFIRE
    if supply and readied.wielding.mode is AttackMode.MELEE:
        if item.loaded:
            play.spend(item.loaded, 0)
            item = replace(item, loaded=0)
    elif supply and not (misfired and play.ruling("misfire-shot") == "kept"):
        actor, item = expend(play, actor, item, supply)
        if readied.ammo and "whistling" in readied.ammo.traits:
            play.effect("ammunition", f"The arrow is heard within {WHISTLE_FT} ft. of its path.")
        if readied.ammo and "special" in readied.ammo.traits:
            play.effect("ammunition", f"{readied.ammo.name} has an effect that the GM decides.")
    before = item.wear
    if misfired:
        item = misfire(play, item, readied, hand.setup)
    if landing.natural_one and not item.ruined and (item.wear is before or play.ruling("wear") == "both"):
        item = fumble(play, item)
    if supply and supply.thrown:
        item = let_fly(actor, item, supply)
    return scene.with_actor(actor.with_item(item))


@reused
def _described(_: Referee, hand: Hand) -> tuple[str, str, _Remarks]:
    """The attack's title, its damage type, and the rules that make a hit's damage other than the weapon's usual."""
    readied = hand.readied
    type = in_words(readied.types)
    grip = (
        {"one": "one hand", "two": "two hands", "off": "off hand"}[readied.wielding.grip]
        if readied.wielding.hands
        else ""
    )
    thrown = "thrown" if readied.wielding.mode is AttackMode.THROWN else ""
    shot = readied.ammo.spoken if readied.ammo and readied.wielding.mode is AttackMode.PROJECTILE else ""
    details = ", ".join(filter(None, (grip, thrown, shot, type)))
    form, remarks = readied.form, []
    if not readied.numbers.lethal:
        remarks.append((form.nonlethal_rule or "ammunition", "The damage is nonlethal."))
    elif (rule := dict(form.type_rules).get(type)) and readied.end != "both":
        remarks.append((rule, f"It is used to deal {type} damage."))
    return f"{readied.arm.id} ({details})" if details else readied.arm.id, type, tuple(remarks)
