"""The containers of Berkeley CS188's search project, for programs that come without their own `util.py`.

Solutions read the attributes `list`, `heap` and `count`, so their layout is part of the interface.
"""

import builtins
import heapq
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn


class _ListContainer[T]:
    """A container that removes the last element of `list`."""

    def __init__(self) -> None:
        self.list: builtins.list[T] = []

    def pop(self) -> T:
        if not self.list:
            raise IndexError(f"pop from an empty {type(self).__name__}")
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Stack[T](_ListContainer[T]):
    """A LIFO stack."""

    def push(self, item: T) -> None:
        self.list += [item]


class Queue[T](_ListContainer[T]):
    """A FIFO queue. The newest item is first in `list`."""

    def push(self, item: T) -> None:
        self.list[:0] = [item]


class PriorityQueue[T]:
    """A min-heap of `(priority, insertion_number, item)`, so items of equal priority are removed in FIFO order."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, T]] = []
        self.count = 0

    def push(self, item: T, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> T:
        if not self.heap:
            raise IndexError("pop from an empty PriorityQueue")
        return heapq.heappop(self.heap)[2]

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: T, priority: Any) -> None:
        """Lowers the priority of `item` to `priority`, or inserts `item` if it is absent. Never raises a priority."""
        index = next((index for index, entry in enumerate(self.heap) if entry[2] == item), None)
        if index is None:
            PriorityQueue.push(self, item, priority)
        elif priority < self.heap[index][0]:
            self.heap[index] = (priority, self.heap[index][1], item)
            heapq.heapify(self.heap)


class PriorityQueueWithFunction[T](PriorityQueue[T]):
    """A priority queue with the interface of `Stack` and `Queue`: `priorityFunction(item)` gives the priority."""

    def __init__(self, priorityFunction: Callable[[T], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: T) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    """A dictionary in which reading a missing key inserts it with the value 0."""

    def __missing__(self, key: Any) -> int:
        self[key] = 0
        return 0

    def incrementAll(self, keys: Iterable[Any], count: float) -> None:
        for key in keys:
            self[key] += count

    def argMax(self) -> Any:
        """Returns the key with the greatest value, or `None` if there are no keys."""
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> list[Any]:
        """Returns the keys in descending order of value."""
        return sorted(self, key=self.__getitem__, reverse=True)

    def totalCount(self) -> Any:
        return sum(self.values())

    def divideAll(self, divisor: float) -> None:
        self.update({key: value / divisor for key, value in self.items()})

    def normalize(self) -> None:
        """Scales the values to a sum of 1, unless their sum is 0."""
        if total := self.totalCount():
            self.divideAll(total)

    def copy(self) -> Counter:
        return Counter(self)

    def __add__(self, other: Counter) -> Counter:
        return Counter({key: self.get(key, 0) + other.get(key, 0) for key in self | other})

    def __sub__(self, other: Counter) -> Counter:
        return Counter({key: self.get(key, 0) - other.get(key, 0) for key in self | other})

    def __mul__(self, other: Counter) -> Any:
        """Returns the dot product."""
        return sum(value * other.get(key, 0) for key, value in self.items())


def manhattanDistance(xy1: Sequence[float], xy2: Sequence[float]) -> float:
    return sum(abs(xy1[axis] - xy2[axis]) for axis in (0, 1))


def raiseNotDefined() -> NoReturn:
    """Reports that the calling function is unfinished."""
    raise NotImplementedError(f"{sys._getframe(1).f_code.co_name}() called util.raiseNotDefined()")
