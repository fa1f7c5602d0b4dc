"""Calls a user's search function."""

import sys
from types import CodeType, ModuleType
from typing import Final

from .definition import accepts_arguments, read_signature, report_signature, require_function
from .failures import MONITORING_TOOL
from .paths import convert_result
from .problem import SearchProblem
from .sources import Location, find_code, user_files
from .space import Space

RETURN_EVENT: Final = sys.monitoring.events.PY_RETURN


def locate_offset(code: CodeType, offset: int) -> Location | None:
    """Returns the location of the instruction at `offset` in `code`, if the user wrote it."""
    lines = (line for start, end, line in code.co_lines() if start <= offset < end)
    line = next(lines, None)
    return (code.co_filename, line) if line and code.co_filename in user_files else None


def run_search(module: ModuleType, name: str, space: Space, max_expansions: int) -> tuple[object, Location | None]:
    """Calls the function `name` of `module`. Returns its converted result, and the line at which it returned."""
    function = require_function(module, name)
    problem = SearchProblem(space, max_expansions)
    signature = read_signature(function)
    parameters = list(signature.parameters)[1:] if signature else []
    heuristics = {"heuristic": problem.heuristic, "h": problem.h}
    keywords = {key: heuristic for key, heuristic in heuristics.items() if key in parameters}
    if not accepts_arguments(function, problem, **keywords):
        raise report_signature(function, name, ["problem", *keywords])

    code = find_code(function)
    return_offset = -1

    def record_return(_code: CodeType, offset: int, _value: object) -> None:
        nonlocal return_offset
        return_offset = offset

    if code:
        sys.monitoring.register_callback(MONITORING_TOOL, RETURN_EVENT, record_return)
        sys.monitoring.set_local_events(MONITORING_TOOL, code, RETURN_EVENT)
    try:
        result = function(problem, **keywords)
    finally:
        if code:
            sys.monitoring.set_local_events(MONITORING_TOOL, code, 0)
    location = locate_offset(code, return_offset) if code else None
    return convert_result(space, result, name, location), location
