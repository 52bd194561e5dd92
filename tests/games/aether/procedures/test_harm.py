"""Harm from outside a fight."""

import pommel
from tests.support.shell import refusal_of


def test_harm_from_outside():
    def hurt(**options):
        return pommel.resolve("aether", "damage", amount=7.5, defense=3, **options).damage

    assert [hurt(), hurt(defended=True), hurt(harm_type="fire", resistance="burn")] == [7.5, 4.5, 3.5]
    assert "--amount" in refusal_of("resolve aether damage")
    assert [hurt(defended=True, ranged_defense=5, use=use) for use in ("melee", "shot")] == [4.5, 2.5]
    assert pommel.resolve("aether", "damage", amount="2d6", dice=[3, 4], defended=True, ranged_defense=5).damage == 2
