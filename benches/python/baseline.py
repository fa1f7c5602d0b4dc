"""Runs a search in bare Pyodide."""

from types import SimpleNamespace


def run_search(source, function_name, counts_expansions):
    """Executes `source` in a new namespace and returns the cost of the solution and the number of expansions.

    The cost is -1 if there is no solution. The count is 0 unless `counts_expansions`, since counting takes time.
    """
    namespace = {}
    exec(source, namespace)
    problem = SimpleNamespace(**namespace)
    expansion_count = 0

    def count_expansion(state):
        nonlocal expansion_count
        expansion_count += 1
        return namespace["successors"](state)

    if counts_expansions:
        problem.successors = count_expansion
    path = namespace[function_name](problem)
    return len(path or []) - 1, expansion_count
