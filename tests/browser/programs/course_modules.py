"""Asserts the behavior of the fallback course modules, and then searches as AIMA's 4th edition does."""

from typing import Any

import numpy as np
import util
from game import Directions
from search import Node, Problem, expand, failure, path_actions, path_states
from utils import FIFOQueue, PriorityQueue, is_in, memoize


def pop_all(container: Any) -> str:
    items = []
    while not container.isEmpty():
        items.append(container.pop())
    return "".join(items)


def check_cs188_modules() -> None:
    for container, expected in [
        (util.Stack[str](), "cab"),
        (util.Queue[str](), "bac"),
        (util.PriorityQueueWithFunction[str](ord), "abc"),
    ]:
        for item in "bac":
            container.push(item)
        assert pop_all(container) == expected

    queue = util.PriorityQueue[str]()
    for item, priority in [("a", 3), ("b", 1), ("c", 1), ("b", 9), ("a", 1), ("d", 0)]:
        queue.update(item, priority)
    assert pop_all(queue) == "dabc"

    counter = util.Counter()
    counter.incrementAll("aab", 2)
    assert (counter["c"], counter.argMax(), counter.sortedKeys(), counter.totalCount()) == (0, "a", list("abc"), 6)
    assert ((counter + counter)["a"], (counter - counter)["a"], counter * counter) == (8, 0, 20)
    assert util.manhattanDistance((1, 5), (4, 1)) == 7
    assert (Directions.LEFT["North"], Directions.RIGHT["North"], Directions.REVERSE["East"]) == ("West", "East", "West")


def check_aima_utils() -> None:
    queue = PriorityQueue("max", len)
    queue.extend(["a", "ccc", "bb"])
    del queue["ccc"]
    assert ("ccc" in queue, queue["bb"], queue.pop(), len(queue)) == (False, -2, "bb", 1)
    assert PriorityQueue(min, len, items=["bb"])["bb"] == "bb"
    assert FIFOQueue(items=[1, 2]).pop() == 1
    assert not is_in([], [[]])
    node = Node("S")
    assert (memoize(lambda _: 1, "f")(node), memoize(lambda _: 2, "f")(node)) == (1, 1)
    assert np.inf > np.sqrt(4) == 2


class ThirdEditionProblem(Problem):
    def goal_test(self, state: Any) -> bool:
        return bool(state == 3)

    def path_cost(self, c: float, state1: Any, action: Any, state2: Any) -> float:
        return super().path_cost(c, state1, action, state2) + 4


class FourthEditionProblem(Problem):
    def is_goal(self, state: Any) -> bool:
        return bool(state == 3)

    def action_cost(self, s: Any, a: Any, s1: Any) -> float:
        return 5


def check_aima_problems() -> None:
    for problem in [ThirdEditionProblem(0), FourthEditionProblem(initial=0)]:
        assert problem.is_goal(3) and problem.goal_test(3)
        assert (problem.action_cost(0, "a", 1), problem.path_cost(2, 0, "a", 1)) == (5, 7)
    assert Problem(0, [1, 2]).is_goal(2)


def search(problem: Any) -> Node:
    check_cs188_modules()
    check_aima_utils()
    check_aima_problems()
    frontier = PriorityQueue([Node(problem.initial)], key=lambda node: node.path_cost + problem.h(node))
    best_costs: dict[Any, float] = {problem.initial: 0}
    while frontier:
        node: Node = frontier.pop()
        if problem.is_goal(node.state):
            assert len(node) == len(path_actions(node)) == len(path_states(node)) - 1
            return node
        for child in expand(problem, node):
            if child.path_cost < best_costs.get(child.state, np.inf):
                best_costs[child.state] = child.path_cost
                frontier.add(child)
    return failure
