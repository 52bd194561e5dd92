"""Whether a character can wield its weapons, and how."""

from collections.abc import Iterator, Sequence

from pommel.errors import Illegal, MissingFigures
from pommel.games.aether.combat.action_costs import quickened
from pommel.games.aether.combat.damage import combined, damage_roll
from pommel.games.aether.combat.edges import wielder_edges
from pommel.games.aether.combat.prepare import ReadiedWeapon, own, ready
from pommel.games.aether.combat.two_weapons import can_pair, guard_of, pair_of
from pommel.games.aether.combat.wielding import check_ability
from pommel.games.aether.equipment.card import extent
from pommel.games.aether.equipment.units import seconds
from pommel.games.aether.equipment.weapon import MECHANICS_DR, Arm, Category, Setup
from pommel.games.aether.state import AMMUNITION_SLOTS, WEAPON_SLOTS, Fighter
from pommel.kernel import Finding, Referee, notation
from pommel.messages import plural
from pommel.toolkit.cards import refused


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    weapons, hands = [], []
    for arm in arms:
        try:
            weapons.append(owned := own(referee, arm, setup.catalog))
            if owned.arm.weapon.features.shield:
                yield Finding("collapsing-shield", "It takes a hand while unfurled, and none while furled.", arm.id)
                continue
            readied = ready(referee, owned, None)
            yield from _alone(referee, readied)
            hands.append(readied.hands)
            if len(arms) == 1 and arm.situation.off_hand and (pair := pair_of(referee, setup, readied)):
                yield _dual_wielded(" and ".join(pair.ids), pair.guard)
        except (Illegal, MissingFigures) as refusal:
            yield refused(refusal, arm.id, "attack")
    if len(arms) < 2:
        return
    slots = sum(each.fresh.slots for each in weapons)
    text = f"Together they take {slots} of the {WEAPON_SLOTS} weapon slots."
    yield Finding("equipped-slots", text, allowed=slots <= WEAPON_SLOTS)
    if stocks := {each.supply.stock for each in weapons if each.supply}:
        text = f"Their ammunition takes {len(stocks)} of the {AMMUNITION_SLOTS} ammunition slots."
        yield Finding("equipped-slots", text, allowed=len(stocks) <= AMMUNITION_SLOTS)
    if len(arms) == 2 and hands == [1, 1] and all(can_pair(each.arm.weapon) for each in weapons):
        yield _dual_wielded("they", guard_of(*[each.arm for each in weapons]))
    elif len(arms) == 2:
        yield Finding("dual-wielding", "They cannot be dual-wielded, and are used one at a time.")


def _dual_wielded(weapons: str, guard: int) -> Finding:
    return Finding("dual-wielding", f"Dual-wielded, {weapons} add {guard} to Armor, and no attack.")


def _alone(referee: Referee, readied: ReadiedWeapon) -> Iterator[Finding]:
    arm, form, situation = readied.arm, readied.form, readied.arm.situation
    check_ability(referee, arm, form.score)
    roll = damage_roll(referee, readied, wielder_edges(situation, readied.form, Fighter()))
    dice = notation(combined([roll.untrained, *roll.portions] if roll.untrained else roll.portions))
    held = f"{('one hand', 'two hands')[readied.hands - 1]} and {plural(readied.fresh.slots, 'slot')}"
    time = seconds(quickened(referee, form.time, situation.dex))
    yield Finding("equipped-slots", f"In {held}: {dice} in {time}, {extent(form)}.", arm.id)
    for edge in roll.edges:
        if edge.by < 0:
            yield Finding(edge.rule, f"Disadvantage: {edge.why}.", arm.id, penalty=edge.by)
    if roll.untrained:
        yield Finding("attack", f"With no {form.skill} proficiency, its die is halved.", arm.id, penalty=-1)
    if arm.weapon.category is Category.MECHANICAL:
        text = f"Using it takes a DR {MECHANICS_DR} Mechanics check first, or being shown how."
        yield Finding("mechanics-check", text, arm.id, allowed=not situation.unfamiliar)
