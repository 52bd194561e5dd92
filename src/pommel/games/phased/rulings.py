"""Where the chapter is silent or unclear. The first choice is the default."""

from pommel.kernel import Ruling

RULINGS = (
    Ruling(
        "critical-weapon",
        "Which of two weapons delivers a natural 20, when none is named?",
        {
            "best": "the one with the higher mean damage against this target",
            "chosen": "the one chosen for the attack",
            "ask": "the player is asked",
        },
    ),
    Ruling(
        "critical-reach",
        "Can the other weapon of a pair reach the target of a natural 20 by being thrown?",
        {"thrown": "its range counts as well as its reach", "melee": "only its melee reach counts"},
    ),
    Ruling(
        "turn-attacks",
        "How many attacks does a turn without a plan make?",
        {
            "every": "every Action of a turn attacks",
            "one": "one attack, with the other Actions spent elsewhere",
        },
    ),
    Ruling(
        "wide-critical",
        "Does a critical natural roll below 20 hit by itself?",
        {"must-hit": "below 20, a critical must reach the defense", "hits": "every critical roll hits"},
    ),
    Ruling(
        "critical-dice",
        "Does a critical affect dice that are not the weapon's own?",
        {"all": "a critical affects extra dice too", "weapon": "a critical affects only the weapon's dice"},
    ),
    Ruling(
        "identical-benefits",
        "Which benefits from two weapons are identical, and so do not stack?",
        {"effect": "any that improve the same thing", "name": "only those of the same name"},
    ),
    Ruling(
        "exotic-cross-training",
        "Does Cross-Training reach an Exotic Weapon?",
        {
            "never": "no group's training helps with an Exotic Weapon",
            "related": "training in its own or a related group gives the Combat Bonus",
        },
    ),
    Ruling(
        "one-die",
        "What does a Non-Proficient wielder roll for an entry such as 2d6?",
        {"entry": "the entry's dice count as one damage die", "single": "a single die of them"},
    ),
    Ruling(
        "same-phase",
        "In what order do the activities of one phase resolve?",
        {"speed": "lower Speed Factors go first within a phase", "together": "a phase resolves all at once"},
    ),
    Ruling(
        "drawing",
        "What does it take to wield a weapon that is not in hand?",
        {"included": "the Action that wields a weapon also draws it", "extra": "drawing takes 1 more Action"},
    ),
    Ruling(
        "part-bundles",
        "What does part of a bundle weigh?",
        {"whole": "each started bundle counts in full", "share": "each weapon counts its share of a bundle"},
    ),
)
