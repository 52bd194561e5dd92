"""A swept number, as the rules see it when one replay is to serve a whole sweep.

It can be added to, and end up as what a check is made against. A rule that does anything else with it stops that
replay, and the sweep is then worked out point by point. So no rule has to say what it does with the number.
"""

from typing import NoReturn


class NotJustAdded(Exception):
    """A rule needs the swept number's own value."""


class Unknown:
    """`first` at the sweep's first point, and `slope` more for each point that the swept option gains."""

    __slots__ = ("first", "slope")

    def __init__(self, first: int, slope: int = 1) -> None:
        self.first = first
        self.slope = slope

    def __add__(self, other: object) -> "Unknown | int":
        if isinstance(other, int):
            return Unknown(self.first + other, self.slope)
        if not isinstance(other, Unknown):
            raise NotJustAdded
        first, slope = self.first + other.first, self.slope + other.slope
        return Unknown(first, slope) if slope else first

    def __neg__(self) -> "Unknown":
        return Unknown(-self.first, -self.slope)

    def __sub__(self, other: "Unknown | int") -> "Unknown | int":
        return self + -other

    def __rsub__(self, other: int) -> "Unknown | int":
        return -self + other

    def __eq__(self, other: object) -> bool:
        if other is None or isinstance(other, str | tuple):
            return False
        if isinstance(other, Unknown) and other.slope == self.slope:
            return other.first == self.first
        raise NotJustAdded

    def __hash__(self) -> int:
        return hash((self.first, self.slope))

    def _needs_value(self, *_: object) -> NoReturn:
        raise NotJustAdded

    __radd__ = __add__
    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __abs__ = _needs_value
    __index__ = __int__ = __float__ = __round__ = __str__ = __format__ = __getattr__ = _needs_value
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _needs_value
    __mod__ = __rmod__ = __divmod__ = __rdivmod__ = __pow__ = __rpow__ = __pos__ = _needs_value
