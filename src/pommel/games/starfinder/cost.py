"""The ways of attacking, whether a weapon allows each, and what each costs in actions and ammunition."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.starfinder.criticals import ROUNDS_A_MINUTE
from pommel.games.starfinder.hands import taken_up
from pommel.games.starfinder.state import Act, Fighter, Item, plural
from pommel.games.starfinder.supply import Feed, Supply
from pommel.games.starfinder.use import Use
from pommel.games.starfinder.weapon import Kind
from pommel.kernel import Referee

THROWN_INCREMENTS, INCREMENTS = 5, 10
IMPROVISED_THROW_FT = 10
FULL_ATTACKS = 2


class Manner(Struct, frozen=True, cache_hash=True):
    """How one attack is made. Automatic fire is a full attack too."""

    full: bool = False
    automatic: bool = False
    boost: bool = False
    aim: bool = False
    charge: bool = False
    opportunity: bool = False


PLAIN, FULL = Manner(), Manner(full=True)


def manner_asked(referee: Referee, use: Use) -> Manner:
    """The manner that the options ask for, if the weapon allows it."""
    situation, form, id = use.arm.situation, use.weapon.form, use.arm.id
    for asked, has, rule, flag in (
        (situation.automatic, form.automatic, "automatic", "automatic"),
        (situation.boost, form.boost is not None, "boost", "boost"),
        (situation.aim, form.aimed_ft > 0, "sniper", "aim"),
        (situation.stun, form.can_stun, "stun", "stun"),
    ):
        if asked and not has:
            unread = any(each.text.lower().startswith(rule) for each in use.weapon.listed)
            fault = f"lists {rule} without a figure that can be read" if unread else f"lacks the {rule} property"
            referee.forbid(rule, f"{id} {fault}. Leave out --{flag}.")
    if situation.charging and not use.melee:
        referee.forbid("attack-roll", f"A charge ends in a melee attack, and {id} is used at range here.")
    if situation.opportunity and (not use.melee or use.weapon.unarmed):
        referee.forbid("threatening", f"{id} threatens no square, so it makes no attack of opportunity.")
    if form.unwieldy and (situation.opportunity or situation.full_attack):
        referee.forbid("unwieldy", f"{id} is unwieldy: no full attack, and no attack of opportunity.")
    if situation.automatic and situation.full_attack is False:
        referee.forbid("automatic", "Automatic fire is a full attack. Leave out --automatic or --no-full-attack.")
    manner = Manner(
        situation.full_attack or situation.automatic,
        situation.automatic and not use.melee,
        situation.boost and form.boost is not None,
        situation.aim and bool(form.aimed_ft),
        situation.charging,
        situation.opportunity,
    )
    if manner.full + manner.charge + manner.opportunity + manner.boost + manner.aim > 1:
        ways = "a full attack, a charge, an attack of opportunity, a boost and an aim"
        referee.forbid("full-attack", f"One attack cannot be more than one of {ways}. Choose one.")
    _check_distance(referee, use, manner)
    return manner


def increment_ft(use: Use, manner: Manner) -> int:
    return (use.weapon.form.aimed_ft if manner.aim else use.weapon.range_ft) or IMPROVISED_THROW_FT


def farthest(use: Use, manner: Manner) -> tuple[str, int]:
    """The rule that limits how far the attack carries, and the limit in feet."""
    form = use.weapon.form
    if use.melee:
        return "reach", use.arm.situation.natural_reach + form.extra_reach_ft
    feet = increment_ft(use, manner)
    if manner.automatic:
        return "automatic", feet // 2
    if form.area in ("blast", "line"):
        return form.area, feet
    return "range", feet * (THROWN_INCREMENTS if use.throw else INCREMENTS)


def _check_distance(referee: Referee, use: Use, manner: Manner) -> None:
    (rule, limit), feet, form = farthest(use, manner), use.foes[0].distance_ft, use.weapon.form
    if feet > limit:
        hint = "Move closer."
        if use.melee and form.throwable:
            hint = "Add --thrown."
        elif form.aimed_ft and not manner.aim:
            hint = "Add --aim."
        referee.forbid(rule, f"The target is {feet:,} ft. away, and {use.arm.id} reaches {limit:,} ft. {hint}")


class Paid(Struct, frozen=True):
    """An attack's cost, paid. `spent` has each count with its price, `reached` the creatures that automatic
    fire can cover, and `remarks` what to tell, each with its rule."""

    actor: Fighter
    spent: tuple[tuple[int, Fraction | None], ...] = ()
    unpowered: bool = False
    reached: int = 0
    remarks: tuple[tuple[str, str], ...] = ()

    def telling(self, actor: Fighter, rule: str, text: str) -> "Paid":
        return replace(self, actor=actor, remarks=(*self.remarks, (rule, text)) if text else self.remarks)

    def spending(self, count: int, price: Fraction | None) -> "Paid":
        return replace(self, spent=(*self.spent, (count, price and price * count))) if count else self


def pay(referee: Referee, use: Use, manner: Manner, actor: Fighter) -> Paid:
    paid = _in_hand(referee, use, manner, actor)
    paid = replace(paid, actor=_acted(referee, use, manner, paid.actor))
    if rounds := use.item(actor).jammed:
        referee.forbid("analog", f"{use.arm.id} is jammed for {plural(rounds, 'more round')}.")
    if use.supply and use.arm.weapon.form.powered and use.weapon.kind.melee:
        paid = _powered(use, use.supply, paid)
    elif use.supply:
        paid = _fired(referee, use, use.supply, manner, paid)
    return _thrown(referee, use, use.throw, paid) if use.throw else paid


def _in_hand(referee: Referee, use: Use, manner: Manner, actor: Fighter) -> Paid:
    """A stat line's weapon is always at hand, and so is one that is drawn as part of the throw."""
    arm, weapon = use.arm, use.arm.weapon
    if actor.spares(weapon.name) == 0 and not use.throw:
        referee.forbid("thrown", f"{arm.id} has been thrown. Recover it first.")
    if actor.held is None or arm.printed or weapon.unarmed or (use.throw and weapon.form.quick_reload):
        return Paid(actor)
    after, text = taken_up(referee, actor, arm.id, weapon, arm.situation.hands)
    if manner.opportunity and text:
        referee.forbid("threatening", f"{arm.id} is not being wielded, so it threatens no square.")
    return Paid(actor).telling(after, "changing-grip", text)


def _acted(referee: Referee, use: Use, manner: Manner, actor: Fighter) -> Fighter:
    id, turn = use.arm.id, actor.turn
    if manner.opportunity:
        actor.need_wits(referee, "An attack of opportunity")
        if turn.reacted:
            referee.forbid("threatening", "An attack of opportunity takes the round's one reaction, now spent.")
        return replace(actor, turn=replace(turn, reacted=True))
    if manner.full and use.weapon.form.unwieldy:
        referee.forbid("unwieldy", f"{id} is unwieldy, so it cannot be part of a full attack.")
    if manner.full and turn.follow_up and not manner.automatic:
        actor.need_wits(referee, "Attacking")
        return replace(actor, turn=turn.leaving(turn.attacks_left - 1))
    if manner.full or manner.charge:
        actor = actor.acting(referee, Act.FULL, "A full attack" if manner.full else "A charge")
        attacks = (use.multiattacks or FULL_ATTACKS) if manner.full and not manner.automatic else 1
        return replace(actor, turn=actor.turn.leaving(attacks - 1))
    if manner.boost or manner.aim:
        actor = actor.acting(referee, Act.MOVE, f"{'Boosting' if manner.boost else 'Aiming'} {id}")
    return actor.acting(referee, Act.STANDARD, f"Attacking with {id}")


def _powered(use: Use, supply: Supply, paid: Paid) -> Paid:
    item = use.item(paid.actor)
    if item.running:
        return paid
    if supply.ready(paid.actor, item) < supply.usage:
        text = f"{item.id} has too little charge, so it is an improvised club."
        return replace(paid, unpowered=True).telling(paid.actor, "powered", text)
    actor, used = supply.drained(paid.actor, replace(item, running=ROUNDS_A_MINUTE), supply.usage)
    text = f"A minute's power takes {plural(used, 'charge')}, and leaves {use.item(actor).loaded}."
    return paid.telling(actor, "powered", text).spending(used, supply.price)


def _fired(referee: Referee, use: Use, supply: Supply, manner: Manner, paid: Paid) -> Paid:
    needed = supply.usage * (1 + (manner.boost or manner.automatic))
    item = use.item(paid.actor)
    if supply.capacity and use.weapon.form.quick_reload and supply.ready(paid.actor, item) < needed:
        actor, text, lost = supply.reloaded(referee, paid.actor, item)
        paid, item = paid.telling(actor, "quick-reload", text).spending(lost, Fraction(0)), use.item(actor)
    if refusal := supply.shortage(paid.actor, item, needed):
        referee.forbid(*refusal)
    if not supply.capacity:
        supply.note_if_endless(referee, paid.actor)
    if manner.automatic:
        ready = supply.ready(paid.actor, item)
        paid = replace(paid, reached=max(ready // needed, 1))
        needed = ready if supply.capacity else needed * len(use.foes)
    actor, used = supply.drained(paid.actor, item, needed)
    left = use.item(actor).loaded if supply.capacity else actor.spares(supply.stock)
    text = "" if left is None else f"{supply.stock[:1].upper()}{supply.stock[1:]}: {used} used, {left} left."
    return paid.telling(actor, "capacity-and-usage", text).spending(used, supply.price)


def _thrown(referee: Referee, use: Use, throw: Supply, paid: Paid) -> Paid:
    item = use.item(paid.actor)
    if not throw.ready(paid.actor, item):
        how = "Recover it" if item.lying else "Buy one"
        referee.forbid("thrown", f"No {throw.stock} is left to throw. {how} first.")
    throw.note_if_endless(referee, paid.actor)
    actor, used = throw.drained(paid.actor.dropping(item.id), item, 1)
    left = actor.spares(throw.stock)
    if left != 0 and use.supply and use.supply.feed is Feed.BATTERY:
        item = _next_of_stack(use.supply, item, left)
        actor = actor.with_item(item)
    if left is not None and use.weapon.kind is not Kind.GRENADE:
        actor = actor.with_item(replace(item, lying=item.lying + used))
    text = "" if left is None else f"{throw.stock}: {left} left to throw."
    return paid.telling(actor, "thrown", text).spending(used, throw.price)


def _next_of_stack(supply: Supply, thrown: Item, left: int | None) -> Item:
    """Each powered weapon has its own battery, and is off until it is used. Those never thrown are taken first."""
    item = replace(supply.fresh(thrown.id), stun=thrown.stun, lying=thrown.lying)
    if left is None:
        return item
    batteries = (*thrown.thrown_batteries, supply.battery_in(thrown))
    if left > len(thrown.thrown_batteries) - thrown.lying:
        return replace(item, thrown_batteries=batteries)
    return replace(supply.fitted(item, batteries[0]), thrown_batteries=batteries[1:])
