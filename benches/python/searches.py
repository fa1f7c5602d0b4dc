"""Breadth-first search and A*, as a student would write them. Both test for the goal when they select a state."""

import heapq
from collections import deque
from itertools import count


def build_path(parents, state):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


def bfs(problem):
    start = problem.initial_state()
    parents = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            return build_path(parents, state)
        for _, successor, _ in problem.successors(state):
            if successor not in parents:
                parents[successor] = state
                queue.append(successor)
    return None


def astar(problem):
    """Breaks ties by the higher g, and then by the earlier insertion."""
    start = problem.initial_state()
    parents = {start: None}
    costs = {start: 0}
    insertion_counter = count()
    heap = [(problem.heuristic(start), 0, next(insertion_counter), start)]
    while heap:
        _, negated_g, _, state = heapq.heappop(heap)
        if -negated_g > costs[state]:
            continue
        if problem.is_goal(state):
            return build_path(parents, state)
        for _, successor, cost in problem.successors(state):
            g = cost - negated_g
            if successor not in costs or g < costs[successor]:
                costs[successor] = g
                parents[successor] = state
                heapq.heappush(heap, (g + problem.heuristic(successor), -g, next(insertion_counter), successor))
    return None
