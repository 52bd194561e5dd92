"""Traits of bows, crossbows and things to throw."""

import re

from msgspec.structs import replace

from pommel.games.oldschool.combat.classes import Training, untrained, untrained_penalty
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.traits.hooks import Trait, Way, having
from pommel.kernel import Catalog, Referee, Step

EXACTING_SCORE = 12


def _arc_factor(text: str) -> int:
    found = re.search(r"[2-9]", text)
    return int(found[0]) if found else 2


def _exacting(referee: Referee, catalog: Catalog, situation: Situation) -> Training | None:
    if situation.strength.points < EXACTING_SCORE or situation.dex < EXACTING_SCORE:
        why = f"not proficient without Strength and Dexterity {EXACTING_SCORE}"
        return untrained(referee, catalog, situation, why, "exacting", fixed=True)
    if situation.proficient is not None or not situation.late_slots:
        return None
    if situation.late_slots > 1:
        return Training()
    penalty, _ = untrained_penalty(referee, catalog, situation)
    return Training(Step("exacting", "half trained, with one of its two slots", -(-penalty // 2)))


FAMILY = (
    Trait(
        "arcing",
        "With nothing overhead, long range reaches twice as far, or three times if marked x3.",
        read=_arc_factor,
        features=lambda features, factor: replace(features, arc_factor=factor),
    ),
    Trait(
        "exacting",
        "Proficiency needs Strength and Dexterity of 12. After 1st level it costs two slots, the first of "
        "which halves the penalty.",
        training=_exacting,
        options=("late_slots",),
        trial={"str": 10, "dex": 10},
    ),
    Trait(
        "hand-crossbow",
        "It is seldom for sale, and a master new to it needs 1d3 months to make one. Crossbow proficiency does "
        "not cover it.",
        spellings=("special",),
        only_for="crossbow",
        permits=(Way.COMMISSIONED,),
        refusal="{} is ordinary work, and needs no commission.",
    ),
    Trait(
        "loading",
        "If it starts the round empty, loading holds the wielder still and delays the shot to LOW initiative, "
        "too late for a charger. At a fire rate of 1/2, loading takes the whole round.",
        features=having(loads=True),
    ),
    Trait(
        "precise",
        "For the proficient, it deals double at short range, Goes First when loaded and at the ready, and shoots "
        "from prone at no penalty. Any but a small one cannot be loaded prone.",
        permits=(Way.AT_READY, Way.PRONE),
        features=having(loads_upright=True),
        doubles=lambda _, now, __: now.short_range and now.form.proficient,
        trial={},
    ),
    Trait("thrown-proficiency", read=str, spellings=("thrown",), features=having(hurled=True)),
)
