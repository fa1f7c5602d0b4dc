"""Uniform-cost search for AIMA's interface, with decrease-key. It returns a node."""

from typing import Any

from search import Node
from utils import PriorityQueue


def uniform_cost_search(problem: Any) -> Node | None:
    frontier = PriorityQueue("min", lambda node: node.path_cost)
    frontier.append(Node(problem.initial))
    explored = set()
    while frontier:
        best: Node = frontier.pop()
        if problem.goal_test(best.state):
            return best
        explored.add(best.state)
        for child in best.expand(problem):
            if child.state in explored:
                continue
            if child in frontier:
                if frontier[child] <= frontier.f(child):
                    continue
                del frontier[child]
            frontier.append(child)
    return None
