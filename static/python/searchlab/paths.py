"""Resolves lists of actions, and converts the result of a user's search to the fields of a `ReturnedPath`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import pairwise, takewhile
from typing import Any, Final, NamedTuple

from .failures import format_value, report_violation
from .sources import Location
from .space import ROOT_INDEX, Action, Edge, Space

NO_SOLUTION: Final = ("none",)
# The results, or the states of result nodes, with which AIMA's code reports no solution.
FAILURE_NAMES: Final = ("failure", "cutoff")


class ParallelAction(NamedTuple):
    """Identifies one of a state's edges whose actions are equal."""

    action: Action
    position: int


class Step(NamedTuple):
    """The last edge of a path."""

    cost: float
    target_index: int
    # The index of the edge among those of its source.
    position: int
    previous: Step | None


def list_distinct_actions(edges: Sequence[Edge]) -> list[Action]:
    """Returns an action for each of `edges` that matches no other edge first."""
    actions = [edge[0] for edge in edges]
    try:
        if len(set(actions)) == len(actions):
            return actions
    except TypeError:
        pass
    return [
        ParallelAction(action, position) if actions.count(action) > 1 else action
        for position, action in enumerate(actions)
    ]


def match_action(edges: Sequence[Edge], action: Action) -> list[int]:
    """Returns the positions of the `edges` that apply `action`."""
    if type(action) is ParallelAction:
        return [position for position in match_action(edges, action.action) if position == action.position]
    return [position for position, edge in enumerate(edges) if edge[0] == action]


def follow_actions(
    space: Space, actions: Iterable[Action], target_indices: Sequence[int] = ()
) -> tuple[int, Step | None]:
    """Applies `actions` from the initial state, through the states at `target_indices` if that is not empty.

    Returns the number of applicable actions, and the last step if that is all of them. If several paths have these
    actions, one to a goal is preferred, and then the least costly.
    """
    steps = [Step(0, space.indices[space.initial_state], 0, None)]
    action_count = 0
    for action in actions:
        best_steps: dict[int, Step] = {}
        for step in steps:
            edges = space.get_edges(step.target_index)
            for position in match_action(edges, action):
                _, target, cost = edges[position]
                index = space.indices[target]
                is_allowed = not target_indices or index == target_indices[action_count]
                if is_allowed and (index not in best_steps or step.cost + cost < best_steps[index].cost):
                    best_steps[index] = Step(step.cost + cost, index, position, step)
        if not best_steps:
            return action_count, None
        steps = list(best_steps.values())
        action_count += 1
    return action_count, min(steps, key=lambda step: (step.target_index not in space.goal_indices, step.cost))


def walk_back(last_step: Step) -> Iterator[Step]:
    """Yields the steps from `last_step` back to the start state."""
    step: Step | None = last_step
    while step and step.target_index != ROOT_INDEX:
        yield step
        step = step.previous


def encode_steps(last_step: Step) -> tuple[object, ...]:
    steps = list(walk_back(last_step))
    if not steps:
        return NO_SOLUTION
    return "actions", steps.pop().target_index, [step.position for step in reversed(steps)]


def encode_states(indices: Sequence[int]) -> tuple[object, ...]:
    return "states", [index for index in indices if index != ROOT_INDEX]


def find_indices(space: Space, items: Sequence[object]) -> list[int]:
    """Returns the indices of the leading `items` that are states."""
    indices: Iterator[Any] = map(space.find_index, items)
    return list(takewhile(lambda index: index is not None, indices))


def is_node(space: Space, value: object) -> bool:
    if not (hasattr(value, "state") and hasattr(value, "parent")):
        return False
    try:
        return value not in space.indices
    except TypeError:
        return True


def convert_node(space: Space, last_node: Any) -> tuple[object, ...]:
    if isinstance(last_node.state, str) and last_node.state in FAILURE_NAMES and last_node.state not in space.indices:
        return NO_SOLUTION
    nodes_by_id = {}
    node = last_node
    while hasattr(node, "state") and id(node) not in nodes_by_id:
        nodes_by_id[id(node)] = node
        node = getattr(node, "parent", None)
    nodes = list(reversed(nodes_by_id.values()))
    indices = find_indices(space, [node.state for node in nodes])
    if len(indices) < len(nodes):
        return "invalid", len(indices), format_value(nodes[len(indices)].state)
    if nodes[0].state == space.initial_state:
        # The actions distinguish parallel edges.
        _, last_step = follow_actions(space, [getattr(node, "action", None) for node in nodes[1:]], indices[1:])
        if last_step:
            return encode_steps(last_step)
    return encode_states(indices)


def is_connected(space: Space, indices: Sequence[int]) -> bool:
    return all(
        any(space.indices[edge[1]] == target for edge in space.get_edges(source))
        for source, target in pairwise(indices)
    )


def convert_list(space: Space, items: Sequence[Any]) -> tuple[object, ...]:
    """Interprets `items` as states or as actions. A value can be both, so a valid solution has priority."""
    if not items:
        goal_starts = [index for index in find_indices(space, space.start_states) if index in space.goal_indices]
        return encode_states(goal_starts[:1]) if goal_starts else NO_SOLUTION
    items = [item.state if is_node(space, item) else item for item in items]
    indices = find_indices(space, items)
    are_states = len(indices) == len(items)
    has_start = are_states and items[0] in [space.initial_state, *space.start_states]
    if has_start and indices[-1] in space.goal_indices and is_connected(space, indices):
        return encode_states(indices)
    action_count, last_step = follow_actions(space, items)
    if last_step and last_step.target_index in space.goal_indices:
        return encode_steps(last_step)
    # A solution in reverse order is reported as its states, from the goal to the start.
    if are_states and indices[0] in space.goal_indices and items[-1] in space.start_states:
        return encode_states(indices)
    _, reversed_step = follow_actions(space, items[::-1])
    if reversed_step and reversed_step.target_index in space.goal_indices and not has_start:
        return encode_states([step.target_index for step in walk_back(reversed_step)])
    if last_step and not has_start:
        return encode_steps(last_step)
    if are_states:
        return encode_states(indices)
    invalid_index = max(len(indices), action_count)
    return "invalid", invalid_index, format_value(items[invalid_index])


def convert_result(space: Space, result: Any, function: str, location: Location | None) -> tuple[object, ...]:
    """Converts `result`, which `function` returned at `location`."""
    if result is None or result is False or (isinstance(result, str) and result in FAILURE_NAMES):
        return NO_SOLUTION
    if is_node(space, result):
        return convert_node(space, result)
    match result:
        case (list() | None as path, int() | float()):
            return convert_result(space, path, function, location)
    is_ordered = isinstance(result, Iterable) and not isinstance(result, str | Mapping | AbstractSet)
    if not is_ordered:
        raise report_violation("invalid_result", subject=function, value=format_value(result), location=location)
    return convert_list(space, list(result))
