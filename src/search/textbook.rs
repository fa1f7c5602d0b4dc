//! The table of search rules by textbook (row) and algorithm (column).

use super::{Algorithm, Ancestors, GoalTest, OnClosed, OnOpen, Rules, Strategy, SuccessorOrder, Tie};
use crate::i18n::Vocabulary;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Textbook {
    #[default]
    #[strum(serialize = "nilsson")]
    Nilsson,
    #[strum(serialize = "nilsson_tree")]
    NilssonTree,
    #[strum(serialize = "graphsearch")]
    Graphsearch,
    #[strum(serialize = "cost_tree")]
    CostTree,
    #[strum(serialize = "aima3")]
    Aima3,
    #[strum(serialize = "aima4")]
    Aima4,
    #[strum(serialize = "cs188")]
    Cs188,
    #[strum(serialize = "mit6034")]
    Mit6034,
    #[strum(serialize = "poole")]
    Poole,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Column {
    Bfs,
    Dfs,
    BoundedDfs,
    Ucs,
    Greedy,
    Astar,
}

impl Column {
    fn from_strategy(strategy: &Strategy) -> Column {
        match strategy.algorithm {
            Algorithm::Bfs => Column::Bfs,
            Algorithm::Dfs | Algorithm::LocalBest if strategy.depth_bound.is_some() => Column::BoundedDfs,
            Algorithm::Dfs | Algorithm::LocalBest => Column::Dfs,
            Algorithm::Ucs => Column::Ucs,
            Algorithm::Greedy => Column::Greedy,
            Algorithm::Astar | Algorithm::AstarFm | Algorithm::Ordered | Algorithm::Manual => Column::Astar,
            // These use only the successor order, which is the textbook's order for unbounded depth-first search.
            Algorithm::Backtracking | Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::BranchAndBound => Column::Dfs,
            Algorithm::HillClimbing | Algorithm::Beam | Algorithm::Bidirectional => Column::Dfs,
        }
    }
}

type RuleTuple = (GoalTest, Ancestors, OnOpen, OnClosed, &'static [Tie]);

/// Returns the textbook-independent rules of `algorithm`, or `None` if it uses OPEN and CLOSED.
fn fixed_rules(algorithm: Algorithm) -> Option<RuleTuple> {
    if algorithm.uses_open_closed() {
        return None;
    }
    let (ancestors, on_open, on_closed) = match algorithm {
        Algorithm::HillClimbing => (Ancestors::Keep, OnOpen::KeepBoth, OnClosed::Drop),
        Algorithm::Beam => (Ancestors::Keep, OnOpen::Drop, OnClosed::Drop),
        Algorithm::Bidirectional => (Ancestors::Keep, OnOpen::Replace, OnClosed::Drop),
        _ => (Ancestors::Drop, OnOpen::KeepBoth, OnClosed::Ignore),
    };
    Some((GoalTest::Selection, ancestors, on_open, on_closed, &[Tie::Oldest]))
}

impl Textbook {
    /// Returns the vocabulary in which a search under this textbook is described.
    pub fn vocabulary(self) -> Vocabulary {
        match self {
            Textbook::Nilsson | Textbook::NilssonTree | Textbook::Graphsearch => Vocabulary::Nilsson,
            Textbook::CostTree => Vocabulary::Standard,
            Textbook::Aima3 => Vocabulary::Aima3,
            Textbook::Aima4 => Vocabulary::Aima4,
            Textbook::Cs188 => Vocabulary::Cs188,
            Textbook::Mit6034 => Vocabulary::Mit6034,
            Textbook::Poole => Vocabulary::Poole,
        }
    }

    /// Returns the algorithm that runs when `algorithm` is requested under this textbook.
    ///
    /// Hill climbing in MIT 6.034 backtracks, which makes it [`Algorithm::LocalBest`].
    pub fn resolve_algorithm(self, algorithm: Algorithm) -> Algorithm {
        match (self, algorithm) {
            (Textbook::Mit6034, Algorithm::HillClimbing) => Algorithm::LocalBest,
            _ => algorithm,
        }
    }

    /// Returns this textbook's rules for `strategy`, before any override.
    pub fn rules(self, strategy: &Strategy) -> Rules {
        let column = Column::from_strategy(strategy);
        let (goal_test, ancestors, on_open, on_closed, ties) = match (self, self.resolve_algorithm(strategy.algorithm))
        {
            // These books define iterative deepening as repeated calls of their depth-limited search.
            (Textbook::Aima3 | Textbook::Aima4, Algorithm::Iddfs) => self.look_up_rules(Column::BoundedDfs),
            (_, algorithm) => fixed_rules(algorithm).unwrap_or(self.look_up_rules(column)),
        };
        let successor_order = match self {
            Textbook::Mit6034 => SuccessorOrder::ByName,
            Textbook::Poole if column >= Column::Ucs => SuccessorOrder::Reversed,
            _ => SuccessorOrder::Listed,
        };
        Rules { goal_test, successor_order, ancestors, on_open, on_closed, ties: ties.to_vec() }
    }

    /// Returns the rules to which a scenario's overrides apply: [`Textbook::rules`], adapted if `all_solutions` is set.
    ///
    /// A search for all solutions must follow every loop-free path, so tree-search rules replace duplicate detection.
    pub fn base_rules(self, strategy: &Strategy, all_solutions: bool) -> Rules {
        let rules = self.rules(strategy);
        if all_solutions && rules.discards_duplicates() {
            return Rules {
                ancestors: Ancestors::Drop,
                on_open: OnOpen::KeepBoth,
                on_closed: OnClosed::Ignore,
                ..rules
            };
        }
        rules
    }

    #[rustfmt::skip]
    fn look_up_rules(self, column: Column) -> RuleTuple {
        use {Ancestors as A, OnClosed as C, OnOpen as O};
        use {Column::*, GoalTest::*, Textbook::*, Tie::*};
        match (self, column) {
            (Nilsson, Bfs | Dfs)                  => (AfterExpansion, A::Drop, O::Drop,        C::Drop,     &[Oldest]),
            (Nilsson, BoundedDfs)                 => (AfterExpansion, A::Drop, O::Drop,        C::Reopen,   &[Oldest]),
            (Nilsson, Ucs | Astar)                => (Selection,      A::Drop, O::Replace,     C::Reopen,   &[Goal, Oldest]),
            (Nilsson, Greedy)                     => (Selection,      A::Drop, O::Drop,        C::Drop,     &[Goal, Oldest]),
            (NilssonTree, Bfs | Dfs | BoundedDfs) => (AfterExpansion, A::Drop, O::KeepBoth,    C::Ignore,   &[Oldest]),
            (NilssonTree, _)                      => (Selection,      A::Drop, O::KeepBoth,    C::Ignore,   &[Goal, Oldest]),
            (Graphsearch, Bfs | Dfs | Greedy)     => (Selection,      A::Drop, O::Drop,        C::Drop,     &[Oldest]),
            (Graphsearch, BoundedDfs)             => (Selection,      A::Drop, O::Drop,        C::Reopen,   &[Oldest]),
            (Graphsearch, Ucs | Astar)            => (Selection,      A::Drop, O::Replace,     C::Redirect, &[Oldest]),
            (Aima3 | Aima4, Bfs)                  => (Generation,     A::Keep, O::Drop,        C::Drop,     &[Oldest]),
            (Aima3, Dfs)                          => (Selection,      A::Keep, O::Drop,        C::Drop,     &[Newest]),
            (Aima3, BoundedDfs)                   => (Selection,      A::Keep, O::KeepBoth,    C::Ignore,   &[Oldest]),
            (Aima3, _)                            => (Selection,      A::Keep, O::Replace,     C::Drop,     &[Name, Oldest]),
            (Aima4, Dfs) | (Aima4 | Cs188, BoundedDfs)
                                                  => (Selection,      A::Drop, O::KeepBoth,    C::Ignore,   &[Newest]),
            (Aima4, _)                            => (Selection,      A::Keep, O::AddIfBetter, C::Reopen,   &[LowG, Oldest]),
            (Cs188, Dfs)                          => (Selection,      A::Keep, O::KeepBoth,    C::Skip,     &[Newest]),
            (Cs188, _)                            => (Selection,      A::Keep, O::KeepBoth,    C::Skip,     &[Oldest]),
            (Mit6034, Astar)                      => (Selection,      A::Drop, O::KeepBoth,    C::Drop,     &[Oldest]),
            (CostTree | Mit6034, _)               => (Selection,      A::Drop, O::KeepBoth,    C::Ignore,   &[Oldest]),
            (Poole, Bfs | Dfs | BoundedDfs)       => (Selection,      A::Keep, O::KeepBoth,    C::Ignore,   &[Oldest]),
            (Poole, _)                            => (Selection,      A::Keep, O::KeepBoth,    C::Ignore,   &[Newest]),
        }
    }
}
