"""Costs and heuristic values as the engine holds them: decimals with six places."""

from functools import lru_cache
from math import isnan
from typing import Any, Final

MAX_COST: Final = 1_000_000_000
SCALE: Final = 1e6
# Adding and then subtracting 1.5 × 2⁵² rounds a float to an integer, and preserves infinity.
ROUNDING_OFFSET: Final = 6755399441055744.0

add_floats: Final = float.__add__


class DecimalCost(float):
    """A fractional cost whose sums are exact, so that paths that tie in the engine also tie in the user's search."""

    __slots__ = ()

    def __add__(self, other: float) -> float:
        total = add_floats(self, other)
        if total is NotImplemented:
            return NotImplemented
        return DecimalCost((total * SCALE + ROUNDING_OFFSET - ROUNDING_OFFSET) / SCALE)

    __radd__ = __add__


@lru_cache(maxsize=1024)
def to_cost(value: float) -> float:
    """Returns the finite `value` as an `int` if it is whole, and otherwise as a `DecimalCost`."""
    rounded = round(value, 6)
    return int(rounded) if rounded == int(rounded) else DecimalCost(rounded)


def to_number(value: Any) -> float | None:
    """Returns `value` as a `float`, or `None` if it is NaN or not a real number."""
    if isinstance(value, int):
        return float(max(-2 * MAX_COST, min(value, 2 * MAX_COST)))
    if not hasattr(value, "__float__"):
        return None
    number = float(value)
    return None if isnan(number) else number
