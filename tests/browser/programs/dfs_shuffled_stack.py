"""Depth-first search on an explicit stack, in the style of AIMA's 4th edition, with successors in random order."""

import random
from typing import Any


def search(problem: Any) -> list[Any] | None:
    rng = random.Random(1)
    stack: list[tuple[Any, list[Any]]] = [(problem.initial, [])]
    reached = {problem.initial}
    while stack:
        state, plan = stack.pop()
        if problem.is_goal(state):
            return plan
        actions = list(problem.actions(state))
        rng.shuffle(actions)
        for action in actions:
            child = problem.result(state, action)
            if child not in reached:
                reached.add(child)
                stack.append((child, [*plan, action]))
    return None
