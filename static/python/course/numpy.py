"""NumPy's scalar constants and functions, which is all that AIMA's `search.py` and `utils.py` need for a search.

NumPy itself is not part of the runtime. Any other attribute raises an error that says so.
"""

from math import ceil, e, exp, floor, hypot, inf, log, nan, pi, sqrt
from typing import NoReturn

__all__ = ["ceil", "e", "exp", "floor", "hypot", "inf", "log", "nan", "pi", "sqrt"]


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"numpy.{name} is not available: Searchlab has only Python's standard library")
