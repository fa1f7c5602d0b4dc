"""A built-in problem, whose states and edges the engine supplies in batches."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise, starmap
from typing import Any, Final

from .costs import to_cost
from .failures import call_engine
from .space import ROOT_INDEX, Edge, Space, State

# The name of a graph's node is never blank.
ROOT_STATE: Final = " "
MAX_STATE_ITEMS: Final = 100
MAX_ITEM: Final = 2**31 - 1


def is_encodable(state: State) -> bool:
    """Returns whether `state` has the form of a state of some built-in problem."""
    items = state if isinstance(state, tuple) else [state]
    return len(items) <= MAX_STATE_ITEMS and all(
        type(item) is str or (type(item) is int and 0 <= item <= MAX_ITEM) for item in items
    )


def add_lookup_methods(parameters: dict[str, Any]) -> None:
    """Adds the methods that read the tables among `parameters`."""
    if "positions" in parameters:
        positions = parameters["positions"] = dict(parameters["positions"])
        parameters["position"] = lambda name: positions[name]
    if "ages" in parameters:
        ages = parameters["ages"] = dict(parameters["ages"])
        parameters["age"] = lambda name: ages[name]
    if "distances" in parameters:
        distances = parameters["distances"] = {pair: to_cost(cost) for pair, cost in parameters["distances"]}
        parameters["distance"] = lambda a, b: distances.get((a, b), 0 if a == b else float("inf"))
    if "cells" in parameters:
        cells, width, height = parameters.pop("cells"), parameters["width"], parameters["height"]

        def get_cell_cost(x: int, y: int) -> int:
            return int(cells[y * width + x]) if 0 <= x < width and 0 <= y < height else 0

        parameters["cell_cost"] = get_cell_cost
        parameters["is_wall"] = lambda x, y: not get_cell_cost(x, y)


class BuiltinSpace(Space):
    def __init__(self, parameters: Sequence[tuple[str, Any]], start_batch: Any) -> None:
        super().__init__()
        self.parameters = dict(parameters)
        add_lookup_methods(self.parameters)
        self.get_parameter = self.find_parameter
        self.add_states(*start_batch)
        self.start_states = list(self.states)
        self.initial_state = self.states[0] if len(self.states) == 1 else ROOT_STATE
        if len(self.states) != 1:
            self.indices[ROOT_STATE] = ROOT_INDEX
            self.edges[ROOT_INDEX] = [(state, state, 0) for state in self.states]
            self.estimates[ROOT_INDEX] = 0

    def find_parameter(self, name: str) -> Any:
        if name not in self.parameters:
            raise AttributeError(name)
        return self.parameters[name]

    def add_states(self, states: Sequence[State], goal_indices: Sequence[int], estimates: Sequence[float]) -> None:
        first_index = len(self.states)
        self.states += states
        self.indices.update(zip(states, count(first_index)))
        self.goal_indices.update(goal_indices)
        self.estimates.update(enumerate(estimates, first_index))

    def load_edges(self, index: int) -> Sequence[Edge]:
        # Every loop here runs in C.
        batch, source_indices, offsets, actions, target_indices, costs, has_fractions = call_engine("expand", index)
        self.add_states(*batch)
        targets: Iterable[State] = map(self.states.__getitem__, target_indices)
        edges = tuple(zip(actions, targets, map(to_cost, costs) if has_fractions else costs, strict=True))
        slices = starmap(slice, pairwise(offsets))
        self.edges.update(zip(source_indices, map(edges.__getitem__, slices), strict=True))
        return self.edges[index]

    def add_external_state(self, state: State, *, is_trusted: bool) -> int | None:
        if is_encodable(state):
            self.add_states(*call_engine("find", tuple(state) if isinstance(state, tuple) else state))
        return self.indices.get(state)
