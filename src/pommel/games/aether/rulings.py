"""Where the chapter is silent or unclear. The first choice is the default."""

from pommel.kernel import Ruling
from pommel.messages import Message

RULINGS = (
    Ruling(
        "greater-than",
        "What does the chapter's > mean in a STR requirement?",
        {"inclusive": "STR equal to the requirement is enough", "strict": "STR must be above it"},
    ),
    Ruling(
        "dex-time",
        "How much does DEX shorten a time cost?",
        {"point": "0.5 s comes off for each full point of DEX", "pair": "0.5 s comes off for each 2 points"},
    ),
    Ruling(
        "either-score",
        "Which score does a weapon add if it may use DEX?",
        {
            "higher": "the higher of STR and DEX is added",
            "strength": Message("STR is added unless {ability} says dex"),
        },
    ),
    Ruling(
        "meteor-dice",
        "How does a meteor hammer's maximised die meet advantage or disadvantage?",
        {
            "usual": "one die is set aside, and the usual number is fixed among the rest",
            "rest": "one die is set aside, and half of the rest are fixed",
        },
    ),
    Ruling(
        "halving",
        "How is halved damage rounded?",
        {"half": "halving rounds down to a half", "whole": "halving rounds down to a whole point"},
    ),
    Ruling(
        "mixed-damage",
        "Which of an attack's damage types does defense stop first, where the target resists only some?",
        {
            "weapon": "defense stops the weapon's own damage first",
            "extra": "defense stops extra damage of other types first",
        },
    ),
    Ruling(
        "melee-range",
        "How near is too near for a weapon with Ammunition?",
        {"standard": "melee range is 2 m", "short": "melee range is 1 m"},
    ),
    Ruling(
        "first-round",
        "Is a repeater that was reloaded from empty ready to fire?",
        {"chambered": "its first round must be chambered too", "ready": "loading it also chambers a round"},
    ),
    Ruling(
        "thrown-spares",
        "How long does it take to have another weapon to throw?",
        {"free": "a spare is at hand, like an arrow", "equip": "each spare is a change of equipment"},
    ),
    Ruling(
        "boomerang-miss",
        "With no roll to hit, when has a boomerang hit nothing?",
        {"harmless": "it returns whenever it deals no damage", "asked": "the GM says, if it deals no damage"},
    ),
    Ruling(
        "stab",
        "When is a gundagger or gunsword inside its target?",
        {"wounding": "the stab must deal damage", "any": "any stab will do"},
    ),
    Ruling(
        "hook-reach",
        "Do hook blades reach 3 m singly?",
        {"always": "hook blades are always Long", "linked": "only a linked pair is Long"},
    ),
    Ruling(
        "resized-weight",
        "What does a weapon made for Small or Big creatures weigh?",
        {"double": "each size doubles the weight", "half-again": "each size adds half the weight"},
    ),
    Ruling(
        "unplayed-burning",
        "What does a burning target do in a turn that nobody plays?",
        {"burns": "a burning target fights on, and goes on burning", "doused": "a burning target puts the fire out"},
    ),
    Ruling(
        "enduring-saves",
        "Do wounds hinder the saves of Enduring?",
        {"hindered": "Enduring saves have disadvantage, as any under 10% Health", "plain": "Enduring saves are plain"},
    ),
    Ruling(
        "second-failure",
        "What comes of failing twice while Enduring?",
        {"death": "a second failure kills", "out": "a second failure means 8 hours unconscious"},
    ),
)
