//! Search algorithms and their options. An OPEN/CLOSED algorithm is defined by its sort key and by how it compares
//! duplicates.

use super::{Cost, DEFAULT_BUDGET, Direction, Formula, NO_BUDGET};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Algorithm {
    #[strum(serialize = "bfs")]
    Bfs,
    #[strum(serialize = "dfs")]
    Dfs,
    #[strum(serialize = "ucs")]
    Ucs,
    #[strum(serialize = "greedy")]
    Greedy,
    #[strum(serialize = "astar")]
    Astar,
    #[strum(serialize = "astar_fm")]
    AstarFm,
    #[strum(serialize = "ordered")]
    Ordered,
    #[strum(serialize = "local_best")]
    LocalBest,
    #[strum(serialize = "manual")]
    Manual,
    #[strum(serialize = "backtracking")]
    Backtracking,
    #[strum(serialize = "iddfs")]
    Iddfs,
    #[strum(serialize = "ida_star")]
    IdaStar,
    #[strum(serialize = "branch_and_bound")]
    BranchAndBound,
    #[strum(serialize = "hill_climbing")]
    HillClimbing,
    #[strum(serialize = "beam")]
    Beam,
    #[strum(serialize = "bidirectional")]
    Bidirectional,
}

/// A group of algorithms that share one search loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlgorithmFamily {
    OpenAndClosed,
    /// Depth-first with a stack, visiting one successor at a time.
    Stack,
    /// Prunes OPEN, or keeps one OPEN per direction.
    Frontier,
}

/// The default number of nodes per layer that beam search keeps.
pub const DEFAULT_WIDTH: u32 = 2;

impl Algorithm {
    pub fn family(self) -> AlgorithmFamily {
        match self {
            Algorithm::Backtracking | Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::BranchAndBound => {
                AlgorithmFamily::Stack
            }
            Algorithm::HillClimbing | Algorithm::Beam | Algorithm::Bidirectional => AlgorithmFamily::Frontier,
            _ => AlgorithmFamily::OpenAndClosed,
        }
    }

    /// Returns `true` if the algorithm runs on the OPEN/CLOSED loop, to which all [`super::Rules`] apply. The other
    /// algorithms accept only a successor order.
    pub fn uses_open_closed(self) -> bool {
        self.family() == AlgorithmFamily::OpenAndClosed
    }

    /// Returns `true` if textbooks differ on this algorithm in more than the order of successors.
    pub fn varies_by_textbook(self) -> bool {
        self.uses_open_closed() || matches!(self, Algorithm::Iddfs | Algorithm::HillClimbing)
    }

    pub fn is_stack_based(self) -> bool {
        self.family() == AlgorithmFamily::Stack
    }

    /// Returns `true` if the algorithm stores little more than one path, so that the node limit never stops it.
    pub fn stores_single_path(self) -> bool {
        self.is_stack_based() || self == Algorithm::HillClimbing
    }

    pub fn is_iterative(self) -> bool {
        matches!(self, Algorithm::Iddfs | Algorithm::IdaStar)
    }

    /// Returns `true` if the algorithm keeps only the best nodes of each layer.
    pub fn prunes_open(self) -> bool {
        matches!(self, Algorithm::HillClimbing | Algorithm::Beam)
    }

    pub fn prunes(self) -> bool {
        self.prunes_open() || matches!(self, Algorithm::IdaStar | Algorithm::BranchAndBound)
    }

    pub fn directions(self) -> &'static [Direction] {
        if self == Algorithm::Bidirectional { Direction::VARIANTS } else { &[Direction::Forward] }
    }

    pub fn default_budget(self) -> u32 {
        if self.stores_single_path() { NO_BUDGET } else { DEFAULT_BUDGET }
    }

    pub fn supports_all_solutions(self) -> bool {
        self.uses_open_closed() || self == Algorithm::Backtracking
    }

    pub fn supports_width(self) -> bool {
        self == Algorithm::Beam
    }

    pub fn supports_heuristic(self) -> bool {
        !matches!(
            self,
            Algorithm::Bfs
                | Algorithm::Dfs
                | Algorithm::Ucs
                | Algorithm::Backtracking
                | Algorithm::Iddfs
                | Algorithm::Bidirectional
        )
    }

    pub fn supports_depth_bound(self) -> bool {
        matches!(self, Algorithm::Dfs | Algorithm::LocalBest | Algorithm::Backtracking | Algorithm::BranchAndBound)
    }

    pub fn supports_weight(self) -> bool {
        self == Algorithm::Astar
    }

    pub fn supports_f(self) -> bool {
        self == Algorithm::Ordered
    }

    pub fn supports_picks(self) -> bool {
        self == Algorithm::Manual
    }

    /// Returns `true` if duplicates are compared by depth instead of by g.
    pub fn compares_depth(self) -> bool {
        matches!(
            self,
            Algorithm::Bfs
                | Algorithm::Dfs
                | Algorithm::LocalBest
                | Algorithm::Backtracking
                | Algorithm::Iddfs
                | Algorithm::Beam
        )
    }

    /// Returns the quantity that the displayed key of a node measures.
    pub fn key(self) -> Measure {
        match self {
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Backtracking | Algorithm::Iddfs => Measure::Depth,
            Algorithm::Ucs | Algorithm::Bidirectional => Measure::G,
            Algorithm::Greedy | Algorithm::LocalBest | Algorithm::HillClimbing | Algorithm::Beam => Measure::H,
            Algorithm::Astar
            | Algorithm::AstarFm
            | Algorithm::Ordered
            | Algorithm::Manual
            | Algorithm::IdaStar
            | Algorithm::BranchAndBound => Measure::F,
        }
    }
}

/// A numeric property of a node, named by its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    #[strum(serialize = "d")]
    Depth,
    G,
    H,
    F,
}

/// A node that the user selects in a manual search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    /// The state's name.
    pub state: String,
    /// The 0-based index among that state's nodes on OPEN, in the order of OPEN.
    pub entry: u32,
}

/// An algorithm with its options.
///
/// ```
/// use searchlab::search::{Algorithm, Cost, Strategy};
///
/// let weighted_astar = Strategy { weight: Cost::from_integer(2), ..Strategy::new(Algorithm::Astar) };
/// let (g, h) = (Cost::from_integer(3), Cost::from_integer(4));
/// assert_eq!(weighted_astar.key(1, g, h), Some(Cost::from_integer(11)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub algorithm: Algorithm,
    pub depth_bound: Option<u32>,
    /// Multiplies h in f.
    pub weight: Cost,
    /// The beam width. At least 1.
    pub width: u32,
    pub picks: Vec<Pick>,
    /// Read it through [`Strategy::formula`].
    pub f: Option<Formula>,
}

impl Strategy {
    pub fn new(algorithm: Algorithm) -> Strategy {
        Strategy { algorithm, depth_bound: None, weight: Cost::ONE, width: DEFAULT_WIDTH, picks: Vec::new(), f: None }
    }

    pub fn ordered(f: Formula) -> Strategy {
        Strategy { f: Some(f), ..Strategy::new(Algorithm::Ordered) }
    }

    /// Returns the f formula of ordered search, which defaults to `g + h`. Returns `None` for other algorithms.
    pub fn formula(&self) -> Option<Formula> {
        self.algorithm.supports_f().then(|| self.f.clone().unwrap_or_else(|| Formula::from_static("g + h")))
    }

    /// Returns a strategy for `algorithm` that keeps the options of `self` that `algorithm` supports.
    pub fn with_algorithm(&self, algorithm: Algorithm) -> Strategy {
        Strategy {
            algorithm,
            depth_bound: self.depth_bound.filter(|_| algorithm.supports_depth_bound()),
            weight: if algorithm.supports_weight() { self.weight } else { Cost::ONE },
            width: if algorithm.supports_width() { self.width } else { DEFAULT_WIDTH },
            picks: if algorithm.supports_picks() { self.picks.clone() } else { Vec::new() },
            f: self.f.clone().filter(|_| algorithm.supports_f()),
        }
    }

    /// Returns the displayed key of a node with `depth`, `g` and `h`, or `None` if it would overflow.
    ///
    /// Also `None` for ordered search, whose f needs the state: see [`super::Timeline::key`].
    #[inline]
    pub fn key(&self, depth: u32, g: Cost, h: Cost) -> Option<Cost> {
        match self.algorithm.key() {
            Measure::Depth => Some(Cost::from_integer(depth)),
            Measure::G => Some(g),
            Measure::H => Some(h),
            Measure::F if self.algorithm == Algorithm::Ordered => None,
            Measure::F if self.weight == Cost::ONE => g.checked_add(h),
            Measure::F => g.checked_add(h.checked_mul(self.weight)?),
        }
    }
}
