"""The helpers that AIMA's search code uses, for programs that come without their own `utils.py`.

AIMA's `search.py` gets several modules through `from utils import *`, so they are exported too.
"""

import bisect
import collections
import functools
import heapq
import math
import operator
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations
from typing import Any

import numpy as np

__all__ = [
    "FIFOQueue",
    "PriorityQueue",
    "Stack",
    "argmax",
    "argmax_random_tie",
    "argmin",
    "argmin_random_tie",
    "bisect",
    "chain",
    "collections",
    "combinations",
    "count",
    "distance",
    "euclidean_distance",
    "first",
    "functools",
    "hamming_distance",
    "heapq",
    "identity",
    "is_in",
    "manhattan_distance",
    "math",
    "memoize",
    "name",
    "np",
    "open_data",
    "operator",
    "print_table",
    "probability",
    "random",
    "shuffled",
    "vector_add",
    "weighted_sample_with_replacement",
    "weighted_sampler",
]

argmin = min
argmax = max
Stack = list


def identity(value: Any) -> Any:
    return value


class FIFOQueue(collections.deque[Any]):
    """A queue whose `pop` removes the oldest item."""

    def __init__(self, maxlen: int | None = None, items: Iterable[Any] = ()) -> None:
        super().__init__(items, maxlen)

    def pop(self) -> Any:  # type: ignore[override]
        return self.popleft()


class PriorityQueue:
    """A heap of `(priority, item)` pairs, so items of equal priority are compared with `<`.

    The 3rd edition constructs it as `PriorityQueue("min", f)`, and the 4th as `PriorityQueue(items, key=f)`.
    The 3rd edition's older code passes the function `min`.
    """

    def __init__(
        self,
        order: Any = "min",
        f: Callable[[Any], Any] = identity,
        *,
        items: Iterable[Any] = (),
        key: Callable[[Any], Any] | None = None,
    ) -> None:
        get_priority: Callable[[Any], Any] = key or f
        self.f: Callable[[Any], Any] = (lambda item: -get_priority(item)) if order in ("max", max) else get_priority
        self.heap: list[tuple[Any, Any]] = []
        self._has_older_interface = order in (min, max)
        if order not in ("min", "max", min, max):
            if isinstance(order, str):
                raise ValueError(f"order must be 'min' or 'max', not {order!r}")
            items = order
        self.extend(items)

    def append(self, item: Any) -> None:
        heapq.heappush(self.heap, (self.f(item), item))

    add = append

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def top(self) -> Any:
        return self.heap[0][1]

    def pop(self) -> Any:
        if not self.heap:
            raise IndexError("pop from an empty PriorityQueue")
        return heapq.heappop(self.heap)[1]

    def _find_index(self, item: Any) -> int:
        for index, (_, queued_item) in enumerate(self.heap):
            if queued_item == item:
                return index
        raise KeyError(item)

    def __len__(self) -> int:
        return len(self.heap)

    def __contains__(self, item: Any) -> bool:
        return item in map(operator.itemgetter(1), self.heap)

    def __getitem__(self, item: Any) -> Any:
        """Returns the priority of the queued item that equals `item`, or that item itself under the older interface."""
        priority, queued_item = self.heap[self._find_index(item)]
        return queued_item if self._has_older_interface else priority

    def __delitem__(self, item: Any) -> None:
        self.heap.pop(self._find_index(item))
        heapq.heapify(self.heap)


def memoize(fn: Callable[..., Any], slot: str | None = None, maxsize: int | None = 32) -> Callable[..., Any]:
    """Caches the results of `fn`: in the attribute `slot` of its first argument, or else in an LRU cache."""
    if not slot:
        return functools.lru_cache(maxsize)(fn)

    def read_slot(owner: Any, *arguments: Any) -> Any:
        if not hasattr(owner, slot):
            setattr(owner, slot, fn(owner, *arguments))
        return getattr(owner, slot)

    return read_slot


def is_in(element: Any, elements: Iterable[Any]) -> bool:
    """Tests membership by identity instead of equality."""
    return id(element) in map(id, elements)


def first(elements: Iterable[Any], default: Any = None) -> Any:
    for element in elements:
        return element
    return default


def count(elements: Iterable[Any]) -> int:
    """Returns the number of truthy elements."""
    return sum(1 for element in elements if element)


def name(value: Any) -> str:
    return str(getattr(value, "name", None) or getattr(value, "__name__", type(value).__name__))


def shuffled(elements: Iterable[Any]) -> list[Any]:
    population = list(elements)
    return random.sample(population, len(population))


def argmin_random_tie(elements: Iterable[Any], key: Callable[[Any], Any] = identity) -> Any:
    return argmin(shuffled(elements), key=key)


def argmax_random_tie(elements: Iterable[Any], key: Callable[[Any], Any] = identity) -> Any:
    return argmax(shuffled(elements), key=key)


def probability(p: float) -> bool:
    """Returns `True` with probability `p`."""
    return random.random() < p


def weighted_sample_with_replacement(n: int, elements: Sequence[Any], weights: Iterable[float]) -> list[Any]:
    return random.choices(elements, list(weights), k=n)


def weighted_sampler(elements: Sequence[Any], weights: Iterable[float]) -> Callable[[], Any]:
    weight_list = list(weights)
    return lambda: random.choices(elements, weight_list)[0]


def vector_add(a: Iterable[float], b: Iterable[float]) -> tuple[float, ...]:
    return tuple(x + y for x, y in zip(a, b, strict=False))


distance = euclidean_distance = math.dist


def manhattan_distance(a: Iterable[float], b: Iterable[float]) -> float:
    return sum(abs(x - y) for x, y in zip(a, b, strict=False))


def hamming_distance(a: Iterable[Any], b: Iterable[Any]) -> int:
    return count(map(operator.ne, a, b, strict=False))


def print_table(
    table: Iterable[Iterable[Any]], header: Iterable[Any] | None = None, sep: str = "   ", numfmt: str = "{}"
) -> None:
    """Prints `header` and the rows of `table` in aligned columns. `numfmt` formats the numbers."""
    rows = [
        [numfmt.format(cell) if isinstance(cell, int | float) else str(cell) for cell in row]
        for row in chain([header] if header else [], table)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    for row in rows:
        print(*map(str.ljust, row, widths, strict=False), sep=sep)


def open_data(name: str, mode: str = "r") -> Any:
    raise FileNotFoundError(f"cannot open {name!r} in mode {mode!r}: Searchlab has no aima-data directory")
