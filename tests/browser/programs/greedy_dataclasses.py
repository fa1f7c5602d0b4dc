"""Greedy best-first search on `queue.PriorityQueue`. Only h is compared, so the heap's layout breaks ties."""

from dataclasses import dataclass, field
from queue import PriorityQueue
from typing import Any


@dataclass(order=True, frozen=True)
class Entry:
    priority: float
    g: float = field(compare=False)
    states: tuple[Any, ...] = field(compare=False)


def search(problem: Any) -> list[Any] | None:
    start = problem.initial_state()
    entries: PriorityQueue[Entry] = PriorityQueue()
    entries.put(Entry(problem.heuristic(start), 0, (start,)))
    seen = {start}
    while not entries.empty():
        entry = entries.get()
        if problem.is_goal(entry.states[-1]):
            return list(entry.states)
        for _, state, cost in problem.successors(entry.states[-1]):
            if state not in seen:
                seen.add(state)
                entries.put(Entry(problem.heuristic(state), entry.g + cost, (*entry.states, state)))
    return None
