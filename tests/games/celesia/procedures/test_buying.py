import pytest

from tests.games.celesia.asking import (
    card,
    effect,
    resolve,
)

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(
    ("arguments", "price"),
    [
        ("revolver --shots 2", "30 gp"),
        ("revolver --shots 2 --powder blast", "300 gp"),
        (MUSKET, "11 gp"),
        (f"{MUSKET} --powder blast", "101 gp"),
        (f"{MUSKET} --powder blast --ammo paper", "120 gp"),
        ("shotgun --ammo pellets", "20 gp"),
        ("bow", "1 gp"),
        ("shuriken --shots 10", "2 gp"),
        ("shuriken --shots 10 --quality expert", "20 gp"),
    ],
)
def test_buying(arguments, price):
    assert f"for {price}." in effect(resolve(f"buy {arguments}"), "ammunition")


def test_all_ammunition_is_listed_with_its_price():
    listed = [each["text"] for each in resolve("ammunition")["effects"]]
    assert len(listed) == 38
    assert {"Bullet, sling: 0.1 gp for 20", "Blast powder: 10 gp", "Arrow, trip: 25 gp"} < set(listed)
    weapons = (
        "bow",
        "crossbow",
        "sling",
        "'tube arrow shooter'",
        "blunderbuss",
        "revolver",
        "rifle",
        "shotgun",
    )
    assert {line for weapon in weapons for line in card(weapon)["Ammunition"].split(" | ")} == set(listed)
