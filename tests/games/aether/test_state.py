"""What lasts between actions."""

from pommel.games.aether.state import Fighter, Task


def test_a_dropped_weapon_is_no_longer_paired_lodged_or_worked_on():
    busy = Fighter(
        paired=("Sword", "Gundagger"), guard=3, lodged=("Gundagger", "orc"), task=Task("loading", "Gundagger", 4)
    )
    assert busy.without_item("Gundagger") == Fighter()
    assert busy.without_item("Revolver") == busy
