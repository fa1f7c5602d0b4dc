"""A* for CS188's interface: a closed set that is tested on removal, and a list of actions as the result."""

from typing import Any

import util


def aStarSearch(problem: Any, heuristic: Any) -> list[Any]:
    fringe: Any = util.PriorityQueue()
    fringe.push((problem.getStartState(), [], 0), 0)
    closed = set()
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return list(actions)
        if state not in closed:
            closed.add(state)
            for successor, action, step_cost in problem.getSuccessors(state):
                successor_g = g + step_cost
                fringe.push((successor, [*actions, action], successor_g), successor_g + heuristic(successor, problem))
    return []
