"""Answers the engine's requests, which `src/worker/python_interpreter.rs` sends."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from types import CellType, FrameType, FunctionType, GeneratorType, TracebackType
from typing import Any, Final

from . import channel
from .builtin_space import BuiltinSpace
from .costs import MAX_COST, to_number
from .definition import Function, bind_heuristic, find_problem_heuristic, require_function
from .failures import MONITORING_TOOL, Status, format_value, report_exception, report_violation, reset_abort
from .limits import Output, Timer, install_limits, memory_reserve
from .problem import Problem
from .python_space import EDGE_FIELD_COUNT, PythonSpace
from .search import run_search
from .sources import HEURISTIC_FILE, PROBLEM_FILE, SEARCH_FILE, find_definition, install_loader
from .space import Space, State

# The values of `HeuristicSource`.
PROBLEM_HEURISTIC: Final = 0
STRATEGY_HEURISTIC: Final = 1
INITIAL_BUFFER_BYTES: Final = 1 << 18
# The default of 2,000 makes the collector scan the growing tables too often.
COLLECTION_THRESHOLD: Final = 50_000


class Heuristic:
    """A user's heuristic."""

    def __init__(self, definition: Function, function: Callable[[State], Any]) -> None:
        self.definition = definition
        self.function = function
        # The indices of the states of a Python problem whose values have been sent.
        self.sent_indices: set[int] = set()

    def evaluate(self, state: State) -> float:
        value = self.function(state)
        if type(value) is int and 0 <= value <= MAX_COST:
            return value
        number = to_number(value)
        if number is None:
            location = find_definition(self.definition)
            raise report_violation(
                "invalid_estimate", state=format_value(state), value=format_value(value), location=location
            )
        return number


class Job:
    """Each public method answers the request of its name."""

    space: Space
    python_space: PythonSpace

    def __init__(self) -> None:
        self.exit_stack = ExitStack()
        self.heuristics: dict[int, Heuristic] = {}

    def start(self, files: Sequence[tuple[str, str]], max_output_characters: int, max_recursion_depth: int) -> None:
        self.output = Output(max_output_characters)
        self.loader = self.exit_stack.enter_context(install_loader(files))
        self.exit_stack.enter_context(install_limits(self.output, max_recursion_depth))
        Timer.is_enabled = True

    def load_builtin_problem(self, parameters: Sequence[tuple[str, Any]], start_batch: Any) -> None:
        self.space = BuiltinSpace(parameters, start_batch)

    def load_problem(self, source: str, uses_heuristic: bool) -> None:
        module = self.loader.load_main(PROBLEM_FILE, source)
        self.space = self.python_space = PythonSpace(module)
        if uses_heuristic:
            owner = self.python_space.definition.owner
            self.heuristics[PROBLEM_HEURISTIC] = Heuristic(*find_problem_heuristic(module, owner))

    def load_heuristic(self, source: str) -> None:
        function = require_function(self.loader.load_main(HEURISTIC_FILE, source), "heuristic")
        problem = Problem(self.space)
        self.heuristics[STRATEGY_HEURISTIC] = Heuristic(function, bind_heuristic(function, problem))

    def expand(self, indices: Sequence[int], heuristic_sources: Sequence[int]) -> None:
        """Sends the successors of the states at `indices`, and the values of `heuristic_sources` at them."""
        self.python_space.expand(indices)
        for source in heuristic_sources:
            sent_indices = self.heuristics[source].sent_indices
            for index in indices:
                for target_index in self.python_space.edge_fields[index][1::EDGE_FIELD_COUNT]:
                    if target_index not in sent_indices:
                        self.estimate_at_index(source, target_index)

    def estimate_at_index(self, source: int, index: int) -> None:
        heuristic = self.heuristics[source]
        if index not in heuristic.sent_indices:
            channel.events.extend((channel.ESTIMATE, source, index, heuristic.evaluate(self.space.states[index])))
            heuristic.sent_indices.add(index)

    def estimate(self, source: int, state: State) -> float:
        return self.heuristics[source].evaluate(state)

    def search(self, source: str, function: str, max_expansions: int) -> object:
        return run_search(self.loader.load_main(SEARCH_FILE, source), function, self.space, max_expansions)

    def mute_output(self) -> None:
        self.output.is_muted = True

    def finish(self) -> None:
        """Restores the interpreter for the next job."""
        Timer.is_enabled = False
        self.mute_output()
        self.exit_stack.close()
        vars(self).clear()
        Job.__init__(self)
        if not memory_reserve:
            gc.collect()


def list_container_type_addresses() -> list[int]:
    """Returns the addresses of types whose deallocation can recurse. `Job` represents all classes defined in Python."""
    containers = [tuple, list, dict, set, deque, Job, CellType, FrameType, FunctionType, GeneratorType, TracebackType]
    return [id(container) for container in containers]


def connect(call_engine: Callable[[int], None], register_buffer: Callable[[memoryview], None]) -> Callable[[], int]:
    """Stores the functions of `bridge.js`, and returns the function that answers a request."""
    channel.Bridge.call_engine = call_engine
    channel.Bridge.register_buffer = register_buffer
    channel.reserve_buffer(INITIAL_BUFFER_BYTES)
    sys.monitoring.use_tool_id(MONITORING_TOOL, "searchlab")
    gc.set_threshold(COLLECTION_THRESHOLD)
    job = Job()

    def handle_request(request: tuple[str, tuple[Any, ...]]) -> object:
        try:
            return getattr(job, request[0])(*request[1])
        except BaseException as error:
            was_enabled, Timer.is_enabled = Timer.is_enabled, False
            if isinstance(error, MemoryError):
                memory_reserve.clear()
            report_exception(error)
            Timer.is_enabled = was_enabled
            return None
        finally:
            if Status.is_aborted:
                reset_abort()

    return channel.create_server(handle_request)
