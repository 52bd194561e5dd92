"""A character or monster: its options by key, its weapons and its ammunition."""

from msgspec import Struct

from pommel.kernel.options import Side, Situation, fields


class Carried(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's name or stat line, and its own options as text. `id` keys its state once it is known."""

    weapon: str
    options: dict[str, str] = {}
    id: str = ""


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    """`hit_dice` are rolled as it is seated at a table. Anywhere else it has their average, as `hp`."""

    name: str
    options: dict[str, str] = {}
    weapons: tuple[Carried, ...] = ()
    ammunition: dict[str, int] = {}
    hit_dice: str = ""

    def options_as(self, side: Side, situation: type[Situation]) -> dict[str, str]:
        """Its options, by flag name, when it is the wielder or the target."""
        own = {
            field.name: self.options[field.key]
            for field in fields(situation).values()
            if field.option.side is side and field.key in self.options
        }
        return own | {"target_name": self.name} if side is Side.TARGET else own
