"""Counting what a creature has to shoot or throw, to show that none is made or lost."""


def shots_of(creature):
    """Every counted shot, loaded or spare, in any game."""
    batteries = list(getattr(creature, "batteries", None) or ())
    shots = sum(count for _, count in creature.stock)
    for item in creature.items:
        batteries += getattr(item, "thrown_batteries", ())
        shots += (item.loaded or 0) + getattr(item, "ramming", 0)
        shots += getattr(item, "place", None) in ("hand", "tethered")
    return shots + sum(battery.charges for battery in batteries)
