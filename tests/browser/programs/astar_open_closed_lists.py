"""Algorithm A as Chinese courses write it: OPEN and CLOSED are lists, and OPEN is sorted after each expansion."""

from typing import Any


class Node:
    def __init__(self, state: Any, parent: Node | None, g: float, h: float) -> None:
        self.state, self.parent, self.g, self.h = state, parent, g, h


def find_node(table: list[Node], state: Any) -> Node | None:
    return next((node for node in table if node.state == state), None)


def search(problem: Any) -> list[Any] | None:
    start = problem.initial_state()
    open_table = [Node(start, None, 0, problem.heuristic(start))]
    closed_table: list[Node] = []
    while open_table:
        current = open_table.pop(0)
        closed_table.append(current)
        if problem.is_goal(current.state):
            path = [current.state]
            while current.parent:
                current = current.parent
                path.insert(0, current.state)
            return path
        for _, state, cost in problem.successors(current.state):
            child = Node(state, current, current.g + cost, problem.heuristic(state))
            if duplicate := find_node(open_table, state):
                if child.g >= duplicate.g:
                    continue
                open_table.remove(duplicate)
            elif duplicate := find_node(closed_table, state):
                if duplicate.g <= child.g:
                    continue
                closed_table.remove(duplicate)
            open_table.insert(0, child)
        open_table.sort(key=lambda node: node.g + node.h)
    return None
