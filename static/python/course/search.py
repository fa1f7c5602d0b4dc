"""The base classes of AIMA's and CS188's `search.py`, for programs that come without their own.

It has no search algorithms, which are what a student writes.
"""

import math
import sys  # noqa: F401 - `from search import *` provides it, as in AIMA.
from collections import deque  # noqa: F401
from collections.abc import Iterable, Iterator
from typing import Any

from utils import *  # noqa: F403


class Problem:
    """An AIMA problem. A subclass defines `actions` and `result`.

    It may override `goal_test` and `path_cost` (3rd edition), or `is_goal` and `action_cost` (4th edition). The other
    edition's methods then give the same answers.
    """

    def __init__(self, initial: Any = None, goal: Any = None, **attributes: Any) -> None:
        self.initial = initial
        self.goal = goal
        vars(self).update(attributes)

    def actions(self, state: Any) -> Iterable[Any]:
        raise NotImplementedError(f"{type(self).__name__} must define actions(state)")

    def result(self, state: Any, action: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define result(state, action)")

    def goal_test(self, state: Any) -> bool:
        return self.is_goal(state) if self._overrides_only("is_goal", "goal_test") else self._matches_goal(state)

    def is_goal(self, state: Any) -> bool:
        return self.goal_test(state) if self._overrides_only("goal_test", "is_goal") else self._matches_goal(state)

    def path_cost(self, c: float, state1: Any, action: Any, state2: Any) -> float:
        """Returns the cost of a path that reaches `state1` at cost `c` and then applies `action`."""
        return c + (self.action_cost(state1, action, state2) if self._overrides_only("action_cost", "path_cost") else 1)

    def action_cost(self, s: Any, a: Any, s1: Any) -> float:
        return self.path_cost(0, s, a, s1) if self._overrides_only("path_cost", "action_cost") else 1

    def _matches_goal(self, state: Any) -> bool:
        return state in (self.goal if isinstance(self.goal, list) else [self.goal])

    def _overrides_only(self, method_name: str, other_method_name: str) -> bool:
        """Returns `True` if the subclass overrides `method_name` and inherits `other_method_name`."""
        is_overridden = [
            getattr(type(self), name) is not getattr(Problem, name) for name in (method_name, other_method_name)
        ]
        return is_overridden == [True, False]


class Node:
    """A node of AIMA's search tree. Nodes are equal, hashed and ordered by their states."""

    def __init__(self, state: Any, parent: Node | None = None, action: Any = None, path_cost: float = 0) -> None:
        self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost
        self.depth: int = 0 if parent is None else parent.depth + 1

    def child_node(self, problem: Problem, action: Any) -> Node:
        state = problem.result(self.state, action)
        return Node(state, self, action, problem.path_cost(self.path_cost, self.state, action, state))

    def expand(self, problem: Problem) -> list[Node]:
        return list(expand(problem, self))

    def path(self) -> list[Node]:
        """Returns the nodes from the root to this node."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Any]:
        return path_actions(self)

    def __eq__(self, other: object) -> bool:
        return self.state == other.state if isinstance(other, Node) else NotImplemented

    def __lt__(self, other: Node) -> bool:
        return bool(self.state < other.state)

    def __hash__(self) -> int:
        return hash(self.state)

    def __len__(self) -> int:
        """Returns the depth, as in the 4th edition."""
        return self.depth

    def __bool__(self) -> bool:
        """Keeps the root truthy, although its length is 0."""
        return True

    def __repr__(self) -> str:
        return f"<Node {self.state}>"


# The results of a 4th-edition search that finds no solution.
failure = Node("failure", path_cost=math.inf)
cutoff = Node("cutoff", path_cost=math.inf)


def expand(problem: Problem, node: Node) -> Iterator[Node]:
    for action in problem.actions(node.state):
        yield node.child_node(problem, action)


def path_actions(node: Node) -> list[Any]:
    return [descendant.action for descendant in node.path() if descendant.parent is not None]


def path_states(node: Node | None) -> list[Any]:
    if node is None or node is failure or node is cutoff:
        return []
    return [ancestor.state for ancestor in node.path()]


class SearchProblem:
    """A CS188 problem. A subclass defines `getStartState`, `isGoalState` and `getSuccessors`."""


def nullHeuristic(state: Any, problem: Any = None) -> int:
    return 0
