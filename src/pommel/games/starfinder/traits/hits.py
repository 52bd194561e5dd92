"""Properties that do something to whomever they hit."""

from functools import partial

from pommel.dice.pool import Formula
from pommel.games.starfinder.combat.condition_steps import saves
from pommel.games.starfinder.conditions import BLOCKED, DOSED, ENTANGLED, LIT
from pommel.games.starfinder.options import AttackMode, Save
from pommel.games.starfinder.state import Fighter
from pommel.games.starfinder.traits.hooks import Hit, Trait, read_dice, sets
from pommel.kernel import Condition

STRENGTH_ESCAPE = 5
"""How much harder it is to break out of an entanglement than to slip out."""


def _block(now: Hit, victim: Fighter, _: None) -> Fighter:
    if now.form.mode is not AttackMode.MELEE:
        return victim
    now.tell("block", "is blocked: the wielder has +1 AC against its melee attacks for 1 round")
    return BLOCKED.inflict(victim, BLOCKED.of(1))


def _bright(now: Hit, victim: Fighter, _: None) -> Fighter:
    now.tell("bright", "is lit for 1 round")
    return LIT.inflict(victim, LIT.of(1))


def _entangle(now: Hit, victim: Fighter, rounds: Formula | None) -> Fighter:
    def tangle() -> Condition:
        dc, length = now.escape_dc, now.roll("entangle", "rounds entangled", rounds) if rounds else None
        now.tell("entangle", f"is entangled. Escape is Acrobatics DC {dc} or Strength DC {dc + STRENGTH_ESCAPE}", dc)
        return ENTANGLED.of(length, count=dc)

    return ENTANGLED.inflict_by(victim, tangle)


def _dose(now: Hit, victim: Fighter) -> Condition | None:
    dose, dc, bonus = now.form.situation.dose, now.form.situation.dose_dc, now.form.dose_bonus * now.critical
    if bonus:
        now.play.effect("injection-dc", f"The critical adds {bonus} to the dose's DC.")
    if dc is None:
        now.tell("injection", f"is injected with {dose or 'whatever dose the weapon carries'}")
        return DOSED.of() if dose else None
    saved = saves(now.play, now.foe, victim, "injection", Save.FORTITUDE, dc + bonus)
    now.tell("injection", f"{'resists' if saved else 'succumbs to'} {dose or 'the dose'}", dc + bonus)
    return None if saved else DOSED.of()


FAMILY = (
    Trait("block", "After a melee hit, +1 AC against that target's melee attacks for 1 round.", on_hit=_block),
    Trait(
        "bright",
        "A hit lights the target for 1 round, so that dim light no longer conceals it.",
        on_hit=_bright,
        trial={"dim_light": True},
    ),
    Trait(
        "entangle",
        "A hit entangles. Escape is Acrobatics DC 10 or Strength DC 15, plus the item level and the "
        "attacker's Dexterity.",
        read=lambda text: read_dice(text) if text else None,
        features=sets(needs_damage=False),
        on_hit=_entangle,
        options=("dex", "save_dc"),
    ),
    Trait(
        "injection",
        "A hit delivers the drug or poison that it carries.",
        on_hit=lambda now, victim, _: DOSED.inflict_by(victim, partial(_dose, now, victim)),
        options=("dose", "dose_dc"),
    ),
)
