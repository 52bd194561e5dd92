"""One attack from start to end: whether it may be made, what the state adds, and what it leaves behind."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.celesia.detonation import detonate, risk_to, sparks_for
from pommel.games.celesia.groups import Critical, Specialization, critical_effects
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Mode, Setup
from pommel.games.celesia.mishaps import fumble, misfire
from pommel.games.celesia.splash import splash, splash_dc
from pommel.games.celesia.state import Fighter, Item, Scene, Turn, Wear
from pommel.games.celesia.strike import Circumstances, Landing, Strike, land, strike_of
from pommel.games.celesia.supply import expend, let_fly
from pommel.games.celesia.traits import Moment
from pommel.games.celesia.use import Use
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.state import Condition
from pommel.kernel.steps import Outcome, Step

WHISTLE_FT = 500

_Remarks = tuple[tuple[str, str], ...]


class Hand(Struct, frozen=True, eq=False):
    """A use of a weapon within a bout. `lasting` are the critical effects that the odds must follow."""

    use: Use
    setup: Setup
    fresh: Item
    lasting: tuple[tuple[str, Specialization], ...]
    penalty: tuple[Step, ...] = ()

    def item(self, actor: Fighter) -> Item:
        return actor.item(self.fresh.id) or self.fresh


def hindrance(hand: Hand, actor: Fighter) -> tuple[str, str] | None:
    """The rule that stops this hand attacking now, whatever the acts left, and why."""
    use, item = hand.use, hand.item(actor)
    weapon, situation, supply = use.arm.weapon, use.arm.situation, use.supply
    if item.wear is not Wear.SOUND and item.ruined:
        return "explosion" if weapon.muzzle_loaded else "poor-quality", f"{item.id} is {item.wear}."
    if supply is None:
        if item.loaded == 0:
            return "thrown", f"{item.id} has been thrown. Recover it, or reload to draw another."
    elif use.hold.mode is not Mode.MELEE:
        if not supply.ready(actor, item):
            if not supply.capacity:
                return "ammunition", f"There is no {supply.stock} left."
            return (
                supply.rule,
                f"{item.id} is {'not in hand' if supply.thrown else 'not loaded'}. Reload first.",
            )
        if item.loaded and item.ammo not in ("", supply.stock):
            return "ammunition", f"{item.id} is loaded with {item.ammo}, not {supply.stock}."
    if actor.conditions and actor.condition("grappled") and not (use.hold.light or "grapple" in weapon.traits):
        return "light-weapon", f"Only a light weapon can be used in a grapple, and {item.id} is not."
    if _used_up(use, actor) and not (situation.opportunity or (situation.haste and not actor.turn.hasted)):
        return "natural-attacks", f"{item.id} has been used this turn."
    if use.end and actor.turn.end not in ("", use.end):
        return "double", f"{item.id} was wielded another way this round, and only one way is allowed."
    return None


def _used_up(use: Use, actor: Fighter) -> bool:
    return use.limit > 0 and actor.turn.swings.count(use.arm.id) >= use.limit


def circumstances(referee: Referee, hand: Hand, scene: Scene, charging: bool) -> Circumstances:
    use, actor, target = hand.use, scene.actor, scene.target
    situation = use.arm.situation
    suffers = {condition.name for condition in target.conditions}
    has = {condition.name for condition in actor.conditions}
    flat_footed = situation.flat_footed or "flat-footed" in suffers
    charged = (situation.braced or situation.target_charging) and use.hold.mode is Mode.MELEE
    attack, damage = hand.penalty, tuple[Step, ...]()
    if use.hooks:
        # Momentum belongs to the wielder's own turn, and an attack of opportunity is outside it.
        turn = Turn() if situation.opportunity else actor.turn
        moved = charging or turn.moved or (situation.moved and not turn.swings)
        now = Moment(situation, turn, use.arm.id, use.dice_count, flat_footed, moved)
        attack += _stacked(referee, [(each.id, each.bonus, each.attack(now)) for each in use.hooks if each.attack])
        damage = _stacked(referee, [(each.id, each.bonus, each.damage(now)) for each in use.hooks if each.damage])
    return Circumstances(
        hand.item(actor).wear is Wear.BROKEN,
        "prone" in suffers,
        situation.helpless or "helpless" in suffers or "unconscious" in suffers,
        flat_footed,
        charging,
        "braced" in has and charged and "brace" in use.arm.weapon.traits,
        "enfeebled" in has,
        tuple([Step(rule, rule, 1) for rule in ("blocking", "parry") if rule in suffers]) if suffers else (),
        attack,
        damage,
        sparks_for(hand.setup, target) if target.items or target.stock else (),
    )


def _stacked(referee: Referee, bonuses: list[tuple[str, str, int]]) -> tuple[Step, ...]:
    """Steps for (rule, kind, value) bonuses, where only circumstance bonuses may fail to stack."""
    steps = [(kind, Step(rule, rule.replace("-", " "), int(value))) for rule, kind, value in bonuses if value]
    rivals = [step for kind, step in steps if kind == "circumstance"]
    if len(rivals) < 2 or referee.ruling("circumstance") == "stack":
        return tuple([step for _, step in steps])
    rivals.remove(max(rivals, key=lambda step: step.value))
    why = "only the highest circumstance bonus counts"
    return tuple([replace(step, why_not=why) if step in rivals else step for _, step in steps])


def poised(referee: Referee, hand: Hand, scene: Scene, acts: int, charging: bool) -> tuple[Strike, bool, Scene]:
    """All that comes before the dice: the strike, whether it is braced, and the scene with its cost paid."""
    actor, use = scene.actor, hand.use
    situation, turn, id = use.arm.situation, actor.turn, use.arm.id
    if refusal := hindrance(hand, actor):
        referee.forbid(*refusal)
    now = circumstances(referee, hand, scene, charging)
    if situation.opportunity:
        if use.hold.mode is not Mode.MELEE or turn.reacted:
            referee.forbid("turn", "An attack of opportunity is a melee attack, and takes the round's one reaction.")
        actor = actor.noting(reacted=True)
    else:
        actor.need_acts(referee, acts, situation.haste, f"Attacking with {id}")
        turn = replace(
            turn,
            acts=turn.acts + acts,
            swings=(*turn.swings, id),
            foes=turn.foes if situation.target_name in turn.foes else (*turn.foes, situation.target_name),
            missed_with=turn.missed_with and tuple([each for each in turn.missed_with if each != id]),
            moved=False,
            hasted=turn.hasted or _used_up(use, actor),
            end=use.end or turn.end,
        )
        actor = replace(actor, turn=turn)
    return referee.recall(strike_of, use.numbers, now), now.braced, scene.with_actor(actor)


def strike(play: Play, hand: Hand, scene: Scene, acts: int, charging: bool = False) -> Scene:
    use = hand.use
    blow, braced, scene = play.recall(poised, hand, scene, acts, charging)
    type = in_words(use.types) if blow.sparks else ""
    remarks: _Remarks = ()
    if play.narrating:
        title, type, remarks = play.recall(_described, hand)
        play.begin(title)
    detailed = play.narrating or use.numbers.splash or bool(hand.setup.others)
    landing = play.part(land, blow, type, detailed)
    if use.supply or landing.natural_one:
        scene = _wear_and_ammunition(play, hand, scene, landing)
    if use.numbers.splash:
        scene = splash(play, scene, use, hand.setup, landing)
    situation, traits = use.arm.situation, use.arm.weapon.traits
    if situation.opportunity and use.limit:
        play.effect("natural-opportunity", f"This does not count as a use of {use.arm.id}.")
    if situation.defensively and "blocking" in traits and play.narrating:
        play.effect("blocking", "The wielder has +1 DV, as from a shield, until its next turn.")
        scene = scene.with_actor(scene.actor.with_condition(Condition("blocking", 1)))
    if landing.outcome in (Outcome.MISS, Outcome.MISFIRE):
        if "backswing" in traits and not situation.opportunity:
            return scene.with_actor(scene.actor.noting(missed_with=(*scene.actor.turn.missed_with, use.arm.id)))
        return scene
    for rule, text in remarks:
        play.effect(rule, text)
    if braced:
        scene = scene.with_actor(scene.actor.without_condition("braced"))
    if landing.outcome is Outcome.CRITICAL:
        for rule, effect in critical_effects(use) if play.narrating else hand.lasting:
            scene = effect(Critical(play, rule, use, hand.setup, landing), scene)
    return _spark(play, hand, scene, landing) if landing.sparks else scene


def _spark(play: Play, hand: Hand, scene: Scene, landing: Landing) -> Scene:
    """Each helping of fire or force puts one of the target's doses at risk."""
    arm = hand.use.arm
    for type, taken in landing.sparks:
        dc = splash_dc(arm.weapon.dc, arm.situation.bab) if arm.weapon.dc else taken
        if risk := risk_to(hand.setup, scene.target, type, min(taken, 1), dc):
            scene = scene.with_target(detonate(hand.setup, risk, play)[0])
    return scene


def _wear_and_ammunition(play: Play, hand: Hand, scene: Scene, landing: Landing) -> Scene:
    use, actor = hand.use, scene.actor
    item, supply = hand.item(actor), use.supply
    misfired = landing.outcome is Outcome.MISFIRE
    if supply and use.hold.mode is Mode.MELEE:
        if "melee" in use.arm.weapon.traits:
            play.effect("melee", "The blow knocks out whatever was loaded.")
        if item.loaded:
            play.spend(item.loaded, 0)
            item = replace(item, loaded=0)
    elif supply and not (misfired and play.ruling("misfire-shot") == "kept"):
        actor, item = expend(play, actor, item, supply)
        if use.ammo and "whistling" in use.ammo.traits:
            play.effect("ammunition", f"The arrow is heard within {WHISTLE_FT} ft. of its path.")
        if use.ammo and "special" in use.ammo.traits:
            play.effect("ammunition", f"{use.ammo.name} has an effect that the GM decides.")
    before = item.wear
    if misfired:
        item = misfire(play, item, use, hand.setup)
    if landing.natural_one and not item.ruined and (item.wear is before or play.ruling("wear") == "both"):
        item = fumble(play, item)
    if supply and supply.thrown:
        item = let_fly(actor, item, supply)
    return scene.with_actor(actor.with_item(item))


def _described(_: Referee, hand: Hand) -> tuple[str, str, _Remarks]:
    """The attack's title, its damage type, and the rules that make a hit's damage other than the weapon's usual."""
    use = hand.use
    type = in_words(use.types)
    grip = {"one": "one hand", "two": "two hands", "off": "off hand"}[use.hold.grip] if use.hold.hands else ""
    thrown = "thrown" if use.hold.mode is Mode.THROWN else ""
    shot = use.ammo.spoken if use.ammo and use.hold.mode is Mode.PROJECTILE else ""
    details = ", ".join(filter(None, (grip, thrown, shot, type)))
    traits, remarks = use.arm.weapon.traits, []
    if not use.numbers.lethal:
        remarks.append(("nonlethal" if "nonlethal" in traits else "ammunition", "The damage is nonlethal."))
    elif type in traits.get("versatile", ()) and use.end not in ("second", "both"):
        remarks.append(("versatile", f"It is used to deal {type} damage."))
    return f"{use.arm.id} ({details})" if details else use.arm.id, type, tuple(remarks)
