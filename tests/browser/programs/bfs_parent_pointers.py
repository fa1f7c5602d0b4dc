"""Breadth-first search on a deque, with parent pointers, an early goal test and successors in reverse order."""

from collections import deque
from typing import Any


def build_path(parents: dict[Any, Any], state: Any) -> list[Any]:
    path = [state]
    while parents[path[-1]] is not None:
        path.append(parents[path[-1]])
    return path[::-1]


def search(problem: Any) -> list[Any] | None:
    start = problem.initial_state()
    if problem.is_goal(start):
        return [start]
    parents = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for _, child, _ in reversed(list(problem.successors(state))):
            if child in parents:
                continue
            parents[child] = state
            if problem.is_goal(child):
                return build_path(parents, child)
            queue.append(child)
    return None
