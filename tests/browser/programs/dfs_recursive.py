"""Recursive depth-first search, with one visited set and one path that it extends and retracts."""

from typing import Any


def search(problem: Any) -> list[Any] | None:
    visited = set()
    path = []

    def visit(state: Any) -> bool:
        visited.add(state)
        path.append(state)
        if problem.is_goal(state):
            return True
        for _, child, _ in problem.successors(state):
            if child not in visited and visit(child):
                return True
        path.pop()
        return False

    return path if visit(problem.initial_state()) else None
