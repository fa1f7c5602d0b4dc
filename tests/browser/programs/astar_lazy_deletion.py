"""A* on a binary heap of paths. A replaced entry stays in the heap, and is skipped when it is popped."""

import heapq
from math import inf
from typing import Any


def search(problem: Any) -> list[Any] | None:
    start = problem.initial_state()
    frontier = [(problem.heuristic(start), 0, [start])]
    best_g = {start: 0}
    while frontier:
        _, g, path = heapq.heappop(frontier)
        state = path[-1]
        if g > best_g[state]:
            continue
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            child_g = g + cost
            if child_g < best_g.get(child, inf):
                best_g[child] = child_g
                heapq.heappush(frontier, (child_g + problem.heuristic(child), child_g, [*path, child]))
    return None
