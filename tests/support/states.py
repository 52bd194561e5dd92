"""Saved states written out, for conditions that no option gives."""


def with_conditions(game, actor=(), target=()):
    """Each condition is a name, or a name and a count."""

    def creature(conditions):
        pairs = [(each, 0) if isinstance(each, str) else each for each in conditions]
        return {"conditions": [{"name": name, "count": count} for name, count in pairs]}

    return {"game": game, "format": 1, "actor": creature(actor), "target": creature(target)}
