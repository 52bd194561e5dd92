"""The effects of which a profile makes its properties and features."""

from msgspec.structs import replace

from pommel.games.phased.traits.hooks import UNDEFINED, Figure, Trait, When
from pommel.parsing.documents import Section

EFFECTS = {
    Figure.ATTACK: Trait("effect-attack", "It changes the attack roll.", trial={}),
    Figure.DAMAGE: Trait("effect-damage", "It changes a hit's damage once, however many dice are rolled.", trial={}),
    Figure.CRITICAL_RANGE: Trait("effect-critical-range", "It changes how many natural rolls are critical.", trial={}),
    Figure.SPEED: Trait("effect-speed", "It changes the Speed Factor, which is never below 0."),
    Figure.DEFENSE: Trait("effect-defense", "It changes the wielder's defense while the weapon is wielded."),
}


def read_trait(entry: Section, levels: int, mark: Trait | None) -> Trait:
    """A profile's entry, under the rule of its mark or else of its first effect. `levels` is 0 for a property."""
    adds = {}
    for figure in Figure:
        most = 10 if figure is Figure.CRITICAL_RANGE else 100
        if amount := entry.whole(figure.name.lower(), -most, most, 0):
            adds[figure] = amount
    if not levels:
        entry.refuse("level", "a property has no level. Leave it out, or move the entry under [features]")
    trait = replace(
        mark or next((EFFECTS[figure] for figure in adds), UNDEFINED),
        adds=adds,
        level=entry.whole("level", 1, levels) if levels else 0,
        when=entry.choice("when", When, When.USED),
        stacks=entry.flag("stacks"),
        reminder=entry.text("text", ""),
    )
    entry.close()
    return trait
