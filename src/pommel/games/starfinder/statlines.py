"""A stat block's attack line as a row of weapons."""

import re
from collections.abc import Mapping

from pommel.games.starfinder.weapon import SOLAR_WEAPON, Kind
from pommel.kernel.statline import StatLine

_DC = re.compile(r",? ?[\[(]?\bdc ([0-9]{1,2})\b[\])]?")
_RANGED = re.compile(r"pistol|rifle|cannon|gun\b|bow\b|launcher|laser|caster|\b(ray|beam|spit|bolt|dart)s?\b", re.I)


def printed_dc(line: StatLine | None) -> int | None:
    """The DC in a clause such as `critical staggered [DC 13]`."""
    found = _DC.search(line.critical) if line else None
    return int(found[1]) if found else None


def stat_cells(line: StatLine, known: Mapping[str, str] | None) -> dict[str, str]:
    """What the line leaves out stays as the catalog has it."""
    if known is None:
        kind = Kind.SPECIAL if _RANGED.search(line.name) else Kind.BASIC
        is_solar = line.name.lower() == SOLAR_WEAPON
        cells = {"name": line.name, "type": Kind.ADVANCED if is_solar else kind, "hands": "0", "level": "1"}
    else:
        cells = dict(known)
    if line.types:
        cells["damage_type"] = ""
    types = line.types or cells.get("damage", "").partition(" ")[2]
    critical = _DC.sub("", line.critical) or cells.get("critical", "")
    return cells | {"damage": f"{line.damage} {types}".rstrip(), "critical": critical}
