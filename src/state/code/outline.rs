//! Lists the top-level functions of Python source, and guesses from their names which one is the search.
//!
//! This reads lines and does not parse, so it also works on code that is being typed.

use crate::python::SearchProgram;
use crate::search::Algorithm;

/// Parts of a function's name, in lower case without underscores. An earlier entry takes precedence.
const ALGORITHM_NAMES: [(Algorithm, &[&str]); 12] = [
    (Algorithm::IdaStar, &["idastar", "iterativedeepeningastar"]),
    (Algorithm::Iddfs, &["iddfs", "iterativedeepening"]),
    (Algorithm::Bidirectional, &["bidirectional"]),
    (Algorithm::BranchAndBound, &["branchandbound"]),
    (Algorithm::Backtracking, &["backtrack"]),
    (Algorithm::HillClimbing, &["hillclimb"]),
    (Algorithm::Beam, &["beam"]),
    (Algorithm::Astar, &["astar"]),
    (Algorithm::Greedy, &["greedy", "gbfs"]),
    (Algorithm::Ucs, &["uniformcost", "dijkstra", "ucs"]),
    (Algorithm::Bfs, &["breadthfirst", "bfs"]),
    (Algorithm::Dfs, &["depthfirst", "dfs"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
struct FunctionOutline<'a> {
    name: &'a str,
    /// Empty if the function has no parameter.
    first_parameter: &'a str,
    /// Whether it reports that it is not written yet, as in a course's skeleton.
    is_stub: bool,
}

/// Returns the identifier at the start of `text`, after any white space.
fn read_identifier(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

fn list_functions(source: &str) -> Vec<FunctionOutline<'_>> {
    let mut functions: Vec<FunctionOutline> = Vec::new();
    let mut is_in_function = false;
    // A function is a stub if its body has the skeleton's marker and no `return`.
    let mut has_return = false;
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let remaining_source = &source[line_start..];
        line_start += line.len();
        let statement = line.trim();
        if let Some((name, parameters)) = remaining_source.strip_prefix("def ").and_then(|rest| rest.split_once('(')) {
            let (name, first_parameter) = (read_identifier(name), read_identifier(parameters));
            functions.push(FunctionOutline { name, first_parameter, is_stub: false });
            is_in_function = true;
            has_return = false;
        } else if line.starts_with("class ") {
            is_in_function = false;
        } else if is_in_function && let Some(function) = functions.last_mut() {
            let is_marker = ["util.raiseNotDefined", "raise NotImplemented"].iter().any(|m| statement.starts_with(m));
            has_return |= read_identifier(statement) == "return";
            function.is_stub = (function.is_stub || is_marker) && !has_return;
        }
    }
    functions
}

/// Returns `true` if `source` defines the top-level function `name`.
pub(super) fn defines_function(source: &str, name: &str) -> bool {
    list_functions(source).iter().any(|function| function.name == name)
}

/// Returns `true` if a statement of `source` imports `module`.
pub(super) fn imports_module(source: &str, module: &str) -> bool {
    source.lines().map(str::trim_start).any(|line| match line.split_once(' ') {
        Some(("from", rest)) => read_identifier(rest) == module,
        Some(("import", rest)) => rest.split(',').any(|name| read_identifier(name) == module),
        _ => false,
    })
}

/// Returns the algorithm that a function named `function_name` probably implements.
pub fn guess_algorithm(function_name: &str) -> Option<Algorithm> {
    let name = function_name.to_lowercase().replace('_', "");
    let entry = ALGORITHM_NAMES.iter().find(|(_, parts)| parts.iter().any(|part| name.contains(part)));
    entry.map(|&(algorithm, _)| algorithm)
}

fn is_search(function: &FunctionOutline) -> bool {
    let takes_problem = function.first_parameter.to_lowercase().contains("problem");
    let has_search_name = function.name.to_lowercase().ends_with("search") || guess_algorithm(function.name).is_some();
    !function.first_parameter.is_empty() && !function.name.starts_with('_') && (takes_problem || has_search_name)
}

/// Returns the names of the functions in `source` that may be a search, in order and without repetition.
pub fn list_search_functions(source: &str) -> Vec<&str> {
    let mut seen = rustc_hash::FxHashSet::default();
    let names = list_functions(source).into_iter().filter(is_search).map(|function| function.name);
    names.filter(|name| seen.insert(*name)).collect()
}

/// Returns the name of the function to call in `program`: the chosen one if the source still defines it, and otherwise
/// the likeliest search. One that is written outranks a stub, and then one that is named after `reference`.
pub fn resolve_function(program: &SearchProgram, reference: Algorithm) -> &str {
    let functions = list_functions(&program.source);
    // The chosen name may also be an alias, such as `bfs = breadthFirstSearch`.
    let is_assigned =
        |line: &str| line.strip_prefix(&program.function).is_some_and(|rest| rest.trim_start().starts_with('='));
    if functions.iter().any(|function| function.name == program.function) || program.source.lines().any(is_assigned) {
        return &program.function;
    }
    let rank = |function: &&FunctionOutline| {
        let algorithm = guess_algorithm(function.name);
        (algorithm.is_none(), function.is_stub, algorithm != Some(reference), !function.name.ends_with("earch"))
    };
    let candidates = functions.iter().filter(|function| is_search(function));
    candidates.min_by_key(rank).map_or(&program.function, |function| function.name)
}
