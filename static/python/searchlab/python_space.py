"""A user's problem. Each state and edge is validated, computed once, and sent to the engine."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import batched
from types import GeneratorType, ModuleType
from typing import Any, Final

from .channel import ACTION, STATE, SUCCESSORS, events
from .costs import MAX_COST, to_cost, to_number
from .definition import define_problem, find_function, format_default
from .failures import MAX_VALUE_LENGTH, JobAborted, format_value, report_violation, truncate_text
from .sources import Location, find_definition, user_files
from .space import Action, Edge, Space, State

MAX_NAME_LENGTH: Final = 10_000
EDGE_FIELD_COUNT: Final = 3


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


class PythonSpace(Space):
    def __init__(self, module: ModuleType) -> None:
        super().__init__()
        self.definition = definition = define_problem(module)
        self.get_parameter = partial(getattr, definition.owner)
        self.initial_state = start = definition.initial_state
        self.start_states = [start]
        self.is_goal = definition.is_goal
        default_format = str if isinstance(start, tuple | str | int | frozenset) else format_default
        self.format_state = (
            find_function(module, "format_state") or find_function(definition.owner, "format_state") or default_format
        )
        self.actions: list[Action] = []
        self.action_indices: dict[Action, int] = {}
        # For each expanded state, the action index, target index and cost of each edge.
        self.edge_fields: dict[int, list[Any]] = {}
        # The arguments of `report_edge_at` for each state that is probably an action. It is reported if the state
        # causes an exception.
        self.suspect_edges: dict[State, tuple[State, object, Location | None]] = {}
        if not is_hashable(start):
            location = find_definition(find_function(definition.owner, "initial_state", "getStartState") or print)
            raise report_violation("unhashable_start", value=format_value(start), location=location)
        self.add_state(start)

    def add_state(self, state: State) -> int:
        format_state = self.format_state
        is_goal_state = self.is_goal
        try:
            text = format_state(state)
            is_goal = True if is_goal_state(state) else False  # noqa: SIM210, since calling `bool` is slower.
        except Exception:
            self.check_suspect(state)
            raise
        if type(text) is not str or not 0 < len(text) < MAX_NAME_LENGTH:
            text = truncate_text(str.__str__(str(text)), MAX_NAME_LENGTH) or "''"
        index = self.indices[state] = len(self.states)
        self.states.append(state)
        if is_goal:
            self.goal_indices.add(index)
        events.extend((STATE, text, is_goal))
        return index

    def add_action(self, action: Action) -> int:
        key = action if is_hashable(action) else (type(action), repr(action))
        if key not in self.action_indices:
            label = "" if action is None else truncate_text(str.__str__(format_default(action)), MAX_VALUE_LENGTH)
            self.action_indices[key] = len(self.actions)
            self.actions.append(action)
            events.extend((ACTION, label))
        return self.action_indices[key]

    def add_external_state(self, state: State, *, is_trusted: bool) -> int | None:
        is_valid = is_trusted or state == getattr(self.definition.owner, "goal", self)
        return self.add_state(state) if is_valid else None

    def locate_successor(self, successors: object) -> Location | None:
        """Returns the line at which the generator `successors` is suspended, or else the function's first line."""
        frame = successors.gi_frame if isinstance(successors, GeneratorType) else None
        if frame and frame.f_code.co_filename in user_files:
            return frame.f_code.co_filename, frame.f_lineno
        return find_definition(self.definition.successor_source)

    def report_edge(self, kind: str, state: State, value: object, successors: object) -> JobAborted:
        """Reports that `value`, a part of the `successors` of `state`, is invalid."""
        return self.report_edge_at(kind, state, value, self.locate_successor(successors))

    def report_edge_at(self, kind: str, state: State, value: object, location: Location | None) -> JobAborted:
        subject = self.definition.successor_source_name
        if kind in {"malformed_successor", "swapped_successor"}:
            subject = "(next_state, action, cost)" if self.definition.has_state_first else "(action, next_state, cost)"
        return report_violation(
            kind, subject=subject, state=format_value(state), value=format_value(value), location=location
        )

    def check_suspect(self, state: State) -> None:
        if state in self.suspect_edges:
            raise self.report_edge_at("swapped_successor", *self.suspect_edges[state])

    def check_iterable(self, state: State, successors: object) -> None:
        if not isinstance(successors, Iterable):
            raise self.report_edge("not_iterable", state, successors, successors)

    def convert_cost(self, state: State, successor: Any, cost: object, successors: object) -> float:
        number = to_number(cost)
        if number is not None and 0 <= number <= MAX_COST:
            return number
        if number is None and type(cost) is type(state) and not isinstance(cost, float):
            raise self.report_edge("swapped_successor", state, successor, successors)
        kind = "invalid_cost" if number is None else "negative_cost" if number < 0 else "large_cost"
        raise self.report_edge(kind, state, cost, successors)

    def expand(self, state_indices: Iterable[int]) -> None:
        """Computes the missing `edge_fields` of `state_indices`. This loop determines the speed of a search."""
        indices = self.indices
        action_indices = self.action_indices
        edge_fields = self.edge_fields
        generate_successors = self.definition.successors
        has_state_first = self.definition.has_state_first
        for index in state_indices:
            if index in edge_fields:
                continue
            state = self.states[index]
            fields: list[Any] = []
            try:
                result = generate_successors(state)
                if type(result) is not GeneratorType and type(result) is not list:
                    self.check_iterable(state, result)
                for successor in result:
                    try:
                        action, target, cost = successor
                    except TypeError, ValueError:
                        raise self.report_edge("malformed_successor", state, successor, result) from None
                    if has_state_first:
                        action, target = target, action
                    if type(cost) is not int or not 0 <= cost <= MAX_COST:
                        cost = self.convert_cost(state, successor, cost, result)
                    try:
                        target_index = indices.get(target)
                    except TypeError:
                        raise self.report_edge("unhashable_state", state, target, result) from None
                    if target_index is None:
                        if type(target) is not type(state) and type(action) is type(state):
                            self.suspect_edges[target] = state, successor, self.locate_successor(result)
                        target_index = self.add_state(target)
                    try:
                        fields += action_indices[action], target_index, cost
                    except KeyError, TypeError:
                        fields += self.add_action(action), target_index, cost
            except Exception:
                self.check_suspect(state)
                raise
            edge_fields[index] = fields
            events.extend((SUCCESSORS, index, fields))

    def load_edges(self, index: int) -> Sequence[Edge]:
        self.expand((index,))
        edges = self.edges[index] = [
            (self.actions[action_index], self.states[target_index], to_cost(cost))
            for action_index, target_index, cost in batched(self.edge_fields[index], EDGE_FIELD_COUNT, strict=True)
        ]
        return edges
