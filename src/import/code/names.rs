//! Infers what a variable holds, or what a function does, from its name.

use crate::import::column_kind::ColumnKind;

/// Returns the words of the last part of `name`, in lower case: `add` and `edge` for `g.addEdge2`.
fn split_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for symbol in name.rsplit('.').next().unwrap_or(name).chars().take(60) {
        if symbol.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if symbol.is_alphabetic() { symbol.to_ascii_lowercase() } else { ' ' });
        previous = symbol;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Returns `true` if a word of `name` is among the space-separated `words`.
pub fn has_word(name: &str, words: &str) -> bool {
    split_words(name).iter().any(|word| words.split(' ').any(|known| known == word))
}

/// Returns `true` if `name`, or one of its words, is a column name of this `kind`.
pub fn has_kind(name: &str, kind: ColumnKind) -> bool {
    let words = split_words(name);
    let is_match = |word: &String| ColumnKind::from_name(word) == Some(kind);
    is_match(&words.concat()) || words.iter().any(is_match)
}

pub fn is_h_name(name: &str) -> bool {
    has_kind(name, ColumnKind::H) || has_word(name, "hmap heur hs htable hval hvals hdist straight estimated")
}

/// Returns `true` if a function called `name` returns the h of a vertex, as opposed to loading or using a table of h.
pub fn is_h_function_name(name: &str) -> bool {
    const WORDS: &str = "h heuristic get calc calculate compute function func fn value cost estimate";
    has_word(name, "h heuristic") && split_words(name).iter().all(|word| has_word(word, WORDS))
}

pub fn is_graph_name(name: &str) -> bool {
    !is_h_name(name) && (has_kind(name, ColumnKind::Neighbours) || has_word(name, "edge tree network 图 邻接矩阵"))
}

pub fn is_maze_name(name: &str) -> bool {
    has_word(name, "maze grid labyrinth layout 迷宫") && !is_graph_name(name)
}

/// Returns [`ColumnKind::From`] if `name` is that of a start, and [`ColumnKind::To`] if it is that of a goal.
pub fn classify_endpoint(name: &str) -> Option<ColumnKind> {
    let mut words = split_words(name);
    words
        .retain(|word| !matches!(word.as_str(), "pos" | "position" | "point" | "cell" | "board" | "states" | "puzzle"));
    match words.concat().as_str() {
        "u" | "tail" | "head" | "parent" | "child" | "nodea" | "nodeb" => None,
        "init" | "initstate" => Some(ColumnKind::From),
        "final" | "finalstate" | "finish" => Some(ColumnKind::To),
        name => ColumnKind::from_name(name).filter(|kind| matches!(kind, ColumnKind::From | ColumnKind::To)),
    }
}

/// Returns `true` if `name` says that a constant stands for infinity.
pub fn is_infinity_name(name: &str) -> bool {
    name == "∞" || has_word(name, "inf infinity infinite infty maxsize maxint max")
}

/// Returns whether the edges are directed, if the class or function called `name` says so.
pub fn infer_direction(name: &str) -> Option<bool> {
    if has_word(name, "undirected bidirectional bi bidirected") {
        Some(false)
    } else {
        has_word(name, "directed di digraph arc").then_some(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    AddEdge,
    AddEdges,
    AddVertex,
    AddVertices,
    SetH,
    /// Adds an item to a list or a set.
    Append,
    /// Adds the items of a list or the entries of a dictionary.
    Extend,
    /// Sets an entry of a map.
    Put,
    /// Any other change to the receiver.
    Mutate,
}

impl Operation {
    /// Returns what a function called `name` does to its receiver, or `None` if it does not change it.
    pub fn from_name(name: &str) -> Option<Operation> {
        let words = split_words(name);
        let has = |known: &str| words.iter().any(|word| known.split(' ').any(|known| known == word));
        Some(match words.first()?.as_str() {
            "addedge" | "addarc" | "connect" | "添加边" => Operation::AddEdge,
            "edge" if words.len() == 1 && name != "Edge" => Operation::AddEdge,
            "add" | "set" if is_h_name(name) => Operation::SetH,
            "add" | "insert" if has("edge arc road link connection route") => Operation::AddEdge,
            "add" if has("edges arcs roads links") => Operation::AddEdges,
            "add" if has("node vertex city") => Operation::AddVertex,
            "add" if has("nodes vertices cities") => Operation::AddVertices,
            "append" | "add" | "push" if words.len() == 1 || has("back") => Operation::Append,
            "extend" | "update" if words.len() == 1 => Operation::Extend,
            "put" => Operation::Put,
            "set" if has("start goal title") => return None,
            "add" | "insert" | "set" | "setdefault" | "update" | "remove" | "delete" | "discard" | "erase" | "pop"
            | "clear" | "sort" | "reverse" | "load" | "read" | "emplace" | "splice" | "fill" => Operation::Mutate,
            "make" if has("undirected symmetric") => Operation::Mutate,
            _ => return None,
        })
    }
}
