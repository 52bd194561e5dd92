"""What every trait offers to `balance`."""

from pommel.catalog.library import shipped_library
from pommel.games.aether import GAME
from pommel.games.aether.equipment.borrowing import completed

LIBRARY = shipped_library(GAME)


def test_each_trait_can_be_tried_without_itself():
    for weapon in LIBRARY.values(GAME.weapons):
        for trait in weapon.traits.listed:
            if trial := GAME.trial(weapon, trait):
                plain, options = trial
                plain = completed(plain, LIBRARY)
                assert trait.rule not in [each.rule for each in plain.traits.listed]
                assert options.get("use", plain.usual.mode) in plain.modes
