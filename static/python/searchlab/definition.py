"""Finds the user's functions, and adapts a problem in any supported style to one set of functions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import Signature, signature
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from .failures import JobAborted, report_violation
from .sources import find_definition
from .space import Edge, State

type Function = Callable[..., Any]


def report_missing(name: str, owner: object) -> JobAborted:
    """Reports that `owner`, a module or a problem object, has no function called `name`."""
    if isinstance(owner, ModuleType):
        members = vars(owner).items()
        names = [
            key for key, value in members if isinstance(value, FunctionType) and value.__module__ == owner.__name__
        ]
    else:
        names = [key for key in dir(owner) if not key.startswith("_") and callable(getattr(owner, key, None))]
    return report_violation("missing_function" if names else "no_functions", subject=name, value=", ".join(names))


def find_function(owner: object, *names: str) -> Function | None:
    """Returns the function of `owner` with one of `names`. The one from the most derived class has priority."""
    for namespace in (owner, *type(owner).__mro__):
        for name in names:
            if name in getattr(namespace, "__dict__", ()) and callable(function := getattr(owner, name)):
                return function  # type: ignore[no-any-return]
    return None


def require_function(owner: object, *names: str) -> Function:
    function = find_function(owner, *names)
    if function is None:
        raise report_missing(names[0], owner)
    return function


def read_signature(function: Function) -> Signature | None:
    try:
        return signature(function)
    except ValueError:
        return None


def accepts_arguments(function: Function, *arguments: object, **keywords: object) -> bool:
    try:
        if function_signature := read_signature(function):
            function_signature.bind(*arguments, **keywords)
    except TypeError:
        return False
    return True


def report_signature(function: Function, name: str, parameters: Iterable[str]) -> JobAborted:
    """Reports that `function`, called `name`, cannot be called with `parameters`."""
    call = f"{name}({', '.join(parameters)})"
    return report_violation("signature", subject=name, value=call, location=find_definition(function))


def require_signature(owner: object, name: str, *parameters: str) -> Function:
    function = require_function(owner, name)
    if not accepts_arguments(function, *parameters):
        raise report_signature(function, name, parameters)
    return function


def format_default(state: State) -> str:
    """Returns `str(state)`, but with an object's attributes in place of its address, which differs between jobs."""
    state_type: Any = type(state)
    if state_type.__repr__ is object.__repr__ and state_type.__str__ is object.__str__:
        names = getattr(state, "__dict__", None) or getattr(state, "__slots__", ())
        return f"{state_type.__name__}({', '.join(f'{name}={getattr(state, name, None)!r}' for name in names)})"
    return str(state)


@dataclass
class Definition:
    """A problem as functions."""

    # The module or object whose attributes are the problem's parameters.
    owner: object
    initial_state: State
    successors: Function
    is_goal: Function
    # The user's function from which the successors come, and its name.
    successor_source: Function
    successor_source_name: str
    # Whether a successor is `(next_state, action, cost)`.
    has_state_first: bool = False


def define_aima_problem(problem: Any) -> Definition:
    list_actions = require_signature(problem, "actions", "state")
    apply_action = require_signature(problem, "result", "state", "action")
    cost_method = find_function(problem, "action_cost", "path_cost")
    is_cumulative = cost_method == getattr(problem, "path_cost", None)

    def generate_successors(state: State) -> Iterator[Edge]:
        actions = list_actions(state)
        if actions is None:
            location = find_definition(list_actions)
            raise report_violation(
                "not_iterable", subject="actions", state=repr(state), value="None", location=location
            )
        for action in actions:
            target = apply_action(state, action)
            if cost_method is None:
                yield action, target, 1
            elif is_cumulative:
                yield action, target, cost_method(0, state, action, target)
            else:
                yield action, target, cost_method(state, action, target)

    is_goal = require_function(problem, "is_goal", "goal_test")
    if not hasattr(problem, "initial"):
        raise report_violation("no_initial", location=find_definition(list_actions))
    return Definition(problem, problem.initial, generate_successors, is_goal, apply_action, "result")


def define_problem(module: ModuleType) -> Definition:
    """Returns the problem that `module` defines, as functions or as the object `problem`."""
    owner: Any = module if hasattr(module, "successors") else getattr(module, "problem", module)
    if isinstance(owner, type):
        owner = owner()
    is_cs188 = hasattr(owner, "getSuccessors")
    if owner is not module and not is_cs188 and not hasattr(owner, "successors"):
        return define_aima_problem(owner)
    start_name, successors_name, goal_name = (
        ("getStartState", "getSuccessors", "isGoalState") if is_cs188 else ("initial_state", "successors", "is_goal")
    )
    get_start = require_signature(owner, start_name)
    successors = require_signature(owner, successors_name, "state")
    is_goal = require_signature(owner, goal_name, "state")
    return Definition(owner, get_start(), successors, is_goal, successors, successors_name, is_cs188)


def bind_heuristic(function: Function, problem: object) -> Callable[[State], Any]:
    """Returns `function` as a function of a state. It receives `problem` too if it has a second parameter."""
    if accepts_arguments(function, "state", "problem"):
        return lambda state: function(state, problem)
    if accepts_arguments(function, "state"):
        return function
    raise report_signature(function, "heuristic", ["state", "problem"])


def find_problem_heuristic(module: ModuleType, owner: object) -> tuple[Function, Callable[[State], Any]]:
    """Returns the heuristic of the problem `owner` as the user wrote it, and as a function of a state."""
    if function := find_function(module, "heuristic") or find_function(owner, "heuristic"):
        needs_problem = not accepts_arguments(function, "state")
        return function, bind_heuristic(function, owner) if needs_problem else function
    node_function = find_function(owner, "h")
    if node_function is None:
        raise report_missing("heuristic", module)
    return node_function, lambda state: node_function(
        SimpleNamespace(state=state, parent=None, action=None, path_cost=0, depth=0)
    )
