"""The `problem` object that a user's search or heuristic receives."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from types import FrameType
from typing import Any, Final

from .channel import EXPANSION, events
from .costs import to_cost
from .failures import call_engine, format_value, report_limit, report_violation
from .paths import follow_actions, list_distinct_actions, match_action
from .sources import SEARCH_FILE
from .space import ROOT_INDEX, Action, Edge, Space, State

# What CS188's `getCostOfActions` returns for an illegal sequence.
ILLEGAL_PATH_COST: Final = 999999
# These first expansions reach the page one by one, so they survive if a loop in C makes it terminate the worker.
UNBUFFERED_EXPANSION_COUNT: Final = 200

type Converter = Callable[[Sequence[Edge]], list[Any]]


def list_cs188_successors(edges: Sequence[Edge]) -> list[tuple[State, Action, float]]:
    return [(target, action, cost) for action, target, cost in edges]


class Problem:
    """A problem with the methods of Searchlab, of AIMA's third and fourth editions, and of Berkeley's CS188.

    The methods that a search calls for every node are closures, which are faster.
    """

    # Whether a state that has not been generated is accepted, if the problem cannot validate it.
    _is_trusted = True

    def __init__(self, space: Space) -> None:
        self._space = space
        self.initial = space.initial_state
        # CS188's heuristics cache their tables here.
        self.heuristicInfo: dict[Any, Any] = {}
        self.successors = self._create_expander("successors", list)
        self.actions = self._create_expander("actions", list_distinct_actions)
        self.getSuccessors = self._create_expander("getSuccessors", list_cs188_successors)
        self.is_goal = self._create_goal_test("is_goal")
        self.goal_test = self._create_goal_test("goal_test")
        self.isGoalState = self._create_goal_test("isGoalState")

    def _create_expander(self, method: str, convert: Converter) -> Callable[[State], list[Any]]:
        """Returns the method named `method`, which applies `convert` to the edges of a state."""
        return lambda state: convert(self._space.get_edges(self._find_index(state, method)))

    def _create_goal_test(self, method: str) -> Callable[[State], bool]:
        indices = self._space.indices
        goal_indices = self._space.goal_indices

        def is_goal(state: State) -> bool:
            try:
                return indices[state] in goal_indices
            except KeyError, TypeError:
                return self._find_index(state, method) in goal_indices

        return is_goal

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__") and name != "_space":
            try:
                return self._space.get_parameter(name)
            except AttributeError:
                pass
        message = f"'Problem' object has no attribute '{name}'"
        raise AttributeError(message, name=name, obj=self)

    def _find_index(self, state: State, method: str) -> int:
        try:
            return self._space.indices[state]
        except KeyError, TypeError:
            return self._space.require_index(state, method, is_trusted=self._is_trusted)

    def _find_edge(self, state: State, action: Action, method: str) -> Edge:
        edges = self._space.get_edges(self._find_index(state, method))
        if type(action) is str:
            for edge in edges:
                if edge[0] == action:
                    return edge
        for position in match_action(edges, action):
            return edges[position]
        raise report_violation(
            "inapplicable_action", subject=method, state=format_value(state), value=format_value(action)
        )

    def initial_state(self) -> State:
        return self.initial

    def initial_states(self) -> list[State]:
        return list(self._space.start_states)

    def result(self, state: State, action: Action) -> State:
        return self._find_edge(state, action, "result")[1]

    def action_cost(self, state: State, action: Action, _next_state: State = None) -> float:
        return self._find_edge(state, action, "action_cost")[2]

    def path_cost(self, cost: float, state: State, action: Action, _next_state: State = None) -> float:
        return cost + self._find_edge(state, action, "path_cost")[2]

    def getStartState(self) -> State:
        return self.initial

    def getCostOfActions(self, actions: Iterable[Action] | None) -> float:
        last_step = None if actions is None else follow_actions(self._space, actions)[1]
        return last_step.cost if last_step else ILLEGAL_PATH_COST


class SearchProblem(Problem):
    """The problem of a user's search, which records each expansion and has the scenario's heuristic."""

    _is_trusted = False

    def __init__(self, space: Space, max_expansions: int) -> None:
        self._max_expansions = max_expansions
        self._expansion_numbers = count(1)
        super().__init__(space)

    def _create_expander(self, method: str, convert: Converter) -> Callable[[State], list[Any]]:
        space = self._space
        indices = space.indices
        edge_table = space.edges
        max_expansions = self._max_expansions
        expansion_numbers = self._expansion_numbers
        get_frame = sys._getframe

        def expand(state: State) -> list[Any]:
            try:
                index = indices[state]
            except KeyError, TypeError:
                index = self._find_index(state, method)
            if index == ROOT_INDEX:
                return convert(edge_table[index])
            number = next(expansion_numbers)
            if number > max_expansions:
                raise report_limit("expansions", max_expansions)
            edges = edge_table[index] if index in edge_table else space.load_edges(index)
            frame: FrameType | None = get_frame(1)
            while frame is not None and frame.f_code.co_filename != SEARCH_FILE:
                frame = frame.f_back
            events.extend((EXPANSION, index, 0 if frame is None else frame.f_lineno or 0))
            if number <= UNBUFFERED_EXPANSION_COUNT:
                call_engine("flush")
            return convert(edges)

        return expand

    def heuristic(self, state: State, problem: object = None) -> float:
        index = self._find_index(state, "heuristic")
        estimate = self._space.estimates.get(index)
        if estimate is None:
            estimate = self._space.load_estimate(index)
        return estimate if type(estimate) is int else to_cost(estimate)

    def h(self, node: Any) -> float:
        """Returns the heuristic at an AIMA node, or at a state."""
        is_state = not hasattr(node, "state") or isinstance(node, type(self.initial))
        return self.heuristic(node if is_state else node.state)
