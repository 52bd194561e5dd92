"""Where the chapter is silent or unclear. The first choice is the default."""

from pommel.kernel import Ruling

OSRIC_20_BONUS = 5

RULINGS = (
    Ruling(
        "naturals",
        "Do a natural 1 and 20 decide an attack?",
        {"automatic": "a natural 20 hits and a natural 1 misses", "osric": "neither is automatic, and a 20 gains +5"},
    ),
    Ruling(
        "lance-on-foot",
        "Which proficiency does a lance need on foot?",
        {"either": "lance or spear will do", "lance": "only lance will do", "spear": "only spear will do"},
    ),
    Ruling(
        "double-damage",
        "What does double damage double?",
        {"total": "the total is doubled, bonuses included", "dice": "only the weapon's roll is doubled"},
    ),
    Ruling(
        "doublings",
        "What do two doublings make?",
        {"triple": "two doublings make a triple", "quadruple": "doublings multiply each other"},
    ),
    Ruling(
        "pummel-lethal",
        "A fist deals no lethal damage, yet a quarter of a pummel is lethal. Which holds for a fist?",
        {
            "quarter": "a fist makes no lethal attack, but a quarter of its pummel, rounded down, is lethal",
            "not-fists": "no part of a fist's pummel is lethal without a special ability",
        },
    ),
    Ruling(
        "pommel-in-armor",
        "Can a wielder in metal armor pummel with a pommel?",
        {"allowed": "in metal armor a pommel may replace the gauntlet", "gauntlet": "metal armor means the gauntlet"},
    ),
    Ruling(
        "knock-out-chance",
        "How does the 2% for a knock-out build up?",
        {"rising": "2% for the round's first blow, 4% for the second, and so on", "flat": "2% for every blow"},
    ),
    Ruling(
        "snag-margin",
        "What is 5 over the number required?",
        {"five-or-more": "5 or more over snags", "exactly-five": "only exactly 5 over snags"},
    ),
    Ruling(
        "snag-on-20",
        "Does a natural 20 snag without being 5 over?",
        {"no": "a natural 20 must be 5 over like any roll", "yes": "a natural 20 always snags"},
    ),
    Ruling(
        "unknown-armor",
        "What is armor defense with no armor type given?",
        {
            "ignored": "with no armor given, armor defense adjusts nothing",
            "by-ac": "the armor class serves as the armor type",
        },
    ),
    Ruling(
        "untrained-entangling",
        "What can the untrained do with an entangling weapon?",
        {
            "no-hold": "the untrained attack at their penalty, and catch nothing",
            "barred": "the untrained cannot use it",
        },
    ),
    Ruling(
        "crossbow-proficiency",
        "Is there one proficiency for light and heavy crossbows?",
        {"shared": "one proficiency covers both", "separate": "each needs its own"},
    ),
    Ruling(
        "silver-price",
        "Is 25 gp the whole price of a small silver weapon, and 1 gp that of a silver missile?",
        {"whole": "they are the whole price", "added": "they are added to the usual price"},
    ),
    Ruling(
        "masterwork-iron",
        "Is a master's cold iron weapon primitive too?",
        {"primitive": "it still breaks on a natural 1", "sound": "it does not break"},
    ),
)
