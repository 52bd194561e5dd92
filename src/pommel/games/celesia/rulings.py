"""Where the chapter is silent or unclear. The first choice is the default."""

from pommel.kernel import Ruling

RULINGS = (
    Ruling(
        "ability-rounding",
        "How are halved and 1.5 times ability bonuses rounded?",
        {"each": "each ability is rounded down on its own", "together": "their sum is rounded down once"},
    ),
    Ruling(
        "propulsive-strength",
        "Do two hands multiply Propulsive's half Strength?",
        {"plain": "half Strength is never multiplied", "multiplied": "two hands multiply it by 1.5"},
    ),
    Ruling(
        "default-grip",
        "How is a weapon held when no grip is given?",
        {"fewest": "in the fewest hands it needs", "both": "in both hands, if they are free"},
    ),
    Ruling(
        "crossbow-hands",
        "Do crossbows need two hands, as bows do?",
        {"size": "crossbows follow their size", "two": "all of the Bow group needs two hands"},
    ),
    Ruling(
        "oversized",
        "Where does the penalty for an oversized weapon start counting?",
        {"second": "-2 at two sizes larger, -4 at three", "first": "-4 at two sizes larger, -6 at three"},
    ),
    Ruling(
        "scaled-range",
        "How does scaling change range?",
        {
            "steps": "it is multiplied or divided by the number of steps",
            "doubling": "each step doubles or halves it",
        },
    ),
    Ruling(
        "off-scale-die",
        "Where does a die that is not on the damage scale start from?",
        {"nearest": "the step nearest its mean", "below": "the step below its mean"},
    ),
    Ruling(
        "dice-count",
        "Which dice do Charge, Forceful and Twin count?",
        {"wielded": "the weapon's dice after size and Two-Hand", "listed": "the dice in the weapon table"},
    ),
    Ruling(
        "pick-dice",
        "Which dice does a pick's critical count?",
        {"multiplied": "each die times the multiplier, and each margin die", "weapon": "each die once"},
    ),
    Ruling(
        "circumstance",
        "Do circumstance bonuses from different traits stack?",
        {"stack": "they add up", "highest": "only the highest counts"},
    ),
    Ruling(
        "fatal",
        "What does Fatal do on a critical?",
        {
            "extra-die": "the die becomes the listed one, and one more is added",
            "swap": "only the die changes",
        },
    ),
    Ruling(
        "scatter-die",
        "What do pellets deal past the first range increment?",
        {"smaller": "one step down the damage scale", "same": "the weapon's usual dice"},
    ),
    Ruling(
        "scatter-load",
        "What does a Scatter weapon load when no ammunition is given?",
        {"bullets": "bullets", "pellets": "pellets"},
    ),
    Ruling(
        "light-ranged",
        "Does a light ranged weapon gain damage in two hands?",
        {"both": "it has the 1.5 times as well as the +2", "attack": "it has only the +2 to attack"},
    ),
    Ruling(
        "throw-acts",
        "How long does throwing a Thrown weapon take?",
        {"one": "1 act, and 1 to draw another", "action": "a standard action, or a full one in two hands"},
    ),
    Ruling(
        "potency-dice",
        "Does a potency rune add dice?",
        {"none": "it adds no dice", "each": "it adds one weapon die for each plus"},
    ),
    Ruling(
        "bleed-bonus",
        "What is the item bonus that bleed adds?",
        {"higher": "the higher of quality and potency, at least 0", "potency": "potency alone"},
    ),
    Ruling(
        "distance-arrows",
        "For which increments do distance arrows lose damage?",
        {"every": "every increment, the first too", "later": "each increment after the first"},
    ),
    Ruling(
        "brace",
        "When does Brace double the damage?",
        {"before": "before damage reduction", "after": "after damage reduction"},
    ),
    Ruling(
        "crossbow-load",
        "How long do the crossbow and the stonebow take to load?",
        {"light": "1 act, as light crossbows", "heavy": "2 acts"},
    ),
    Ruling(
        "misfire-shot",
        "Does a misfire spend its shot?",
        {"spent": "the shot is spent", "kept": "the shot stays loaded"},
    ),
    Ruling(
        "wear",
        "What does a natural 1 do to a poor firearm?",
        {"one-step": "it worsens by one step", "both": "the misfire breaks it, then its quality destroys it"},
    ),
    Ruling(
        "long-load",
        "How do Rapid Reload and a cartridge shorten a two-handed simple firearm's load?",
        {"steps": "from a 1-round action to a full, then a standard one", "acts": "from 3 acts to 2, then 1"},
    ),
    Ruling(
        "broken",
        "What does a broken weapon suffer besides disadvantage?",
        {"pathfinder": "-2 damage, and criticals only at 20/x2", "nothing": "nothing"},
    ),
    Ruling(
        "energy",
        "Does damage reduction stop energy damage, such as a splash weapon's fire?",
        {"ignores": "energy ignores damage reduction", "reduced": "it is reduced like any other"},
    ),
)
