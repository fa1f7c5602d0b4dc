"""The table of the states and edges that Python has seen, with the same state indices as the engine's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Final

from .failures import call_engine, format_value, report_violation

type State = Any
type Action = Any
type Edge = tuple[Action, State, float]

# The index of the artificial state that precedes the start states of a problem that has several.
ROOT_INDEX: Final = -1


class Space(ABC):
    # Returns the attribute of the problem with a name, or raises `AttributeError`.
    get_parameter: Callable[[str], Any]
    start_states: list[State]
    # The only start state, or else the root.
    initial_state: State

    def __init__(self) -> None:
        self.states: list[State] = []
        self.indices: dict[State, int] = {}
        self.goal_indices: set[int] = set()
        self.edges: dict[int, Sequence[Edge]] = {}
        # The values of the scenario's heuristic.
        self.estimates: dict[int, float] = {}

    @abstractmethod
    def load_edges(self, index: int) -> Sequence[Edge]:
        """Adds the edges out of the state at `index` to `edges`, and returns them."""

    @abstractmethod
    def add_external_state(self, state: State, *, is_trusted: bool) -> int | None:
        """Adds `state`, which no expansion has generated, and returns its index. Returns `None` if it is invalid.

        If the problem cannot decide that, `state` is valid only if `is_trusted`.
        """

    def find_index(self, state: State, *, is_trusted: bool = False) -> int | None:
        """Returns the index of `state`, or `None` if it is not a state of the problem."""
        try:
            index = self.indices.get(state)
        except TypeError:
            return None
        return self.add_external_state(state, is_trusted=is_trusted) if index is None else index

    def require_index(self, state: State, function: str, *, is_trusted: bool) -> int:
        """Returns the index of `state`, an argument of `function`. Fails the job if it is not a state."""
        index = self.find_index(state, is_trusted=is_trusted)
        if index is None:
            example = format_value(self.start_states[0])
            raise report_violation("foreign_state", subject=function, state=example, value=format_value(state))
        return index

    def get_edges(self, index: int) -> Sequence[Edge]:
        edges = self.edges.get(index)
        return self.load_edges(index) if edges is None else edges

    def load_estimate(self, index: int) -> float:
        estimate: float = call_engine("estimate", index)
        self.estimates[index] = estimate
        return estimate
