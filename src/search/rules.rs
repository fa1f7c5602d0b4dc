//! The details of graph search on which textbooks differ, as data.

use super::Algorithm;
use strum::{IntoStaticStr, VariantArray};

/// An enum whose values have public names in scenario files.
pub trait Named: VariantArray + Copy + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|value| value.name() == name)
    }

    fn all() -> &'static [Self] {
        Self::VARIANTS
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Named for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum GoalTest {
    #[strum(serialize = "selection")]
    Selection,
    #[strum(serialize = "generation")]
    Generation,
    #[strum(serialize = "after_expansion")]
    AfterExpansion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum SuccessorOrder {
    #[strum(serialize = "listed")]
    Listed,
    #[strum(serialize = "reversed")]
    Reversed,
    #[strum(serialize = "by_name")]
    ByName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Ancestors {
    #[strum(serialize = "keep")]
    Keep,
    #[strum(serialize = "drop")]
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum OnOpen {
    #[strum(serialize = "keep_both")]
    KeepBoth,
    #[strum(serialize = "drop")]
    Drop,
    #[strum(serialize = "add_if_better")]
    AddIfBetter,
    #[strum(serialize = "replace")]
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum OnClosed {
    #[strum(serialize = "ignore")]
    Ignore,
    #[strum(serialize = "skip")]
    Skip,
    #[strum(serialize = "drop")]
    Drop,
    #[strum(serialize = "reopen")]
    Reopen,
    #[strum(serialize = "redirect")]
    Redirect,
}

impl OnClosed {
    /// Returns `true` if a node is skipped when it is removed from OPEN with its state already on CLOSED.
    pub const fn skips(self) -> bool {
        matches!(self, OnClosed::Drop | OnClosed::Skip)
    }

    /// Returns `true` if this rule never drops a successor, whatever is on CLOSED.
    pub fn accepts_all_successors(self) -> bool {
        matches!(self, OnClosed::Ignore | OnClosed::Skip)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Tie {
    #[strum(serialize = "goal")]
    Goal,
    #[strum(serialize = "name")]
    Name,
    #[strum(serialize = "low_g")]
    LowG,
    #[strum(serialize = "high_g")]
    HighG,
    #[strum(serialize = "oldest")]
    Oldest,
    #[strum(serialize = "newest")]
    Newest,
}

impl Tie {
    /// Returns `true` if nodes that tie under `self` always tie under `later` too.
    pub fn subsumes(self, later: Tie) -> bool {
        match self {
            Tie::Oldest | Tie::Newest => true,
            Tie::LowG | Tie::HighG => matches!(later, Tie::LowG | Tie::HighG),
            Tie::Goal | Tie::Name => later == self,
        }
    }
}

/// The goal test, successor order, duplicate handling and tie-breaking of a search.
///
/// ```
/// use searchlab::search::{Algorithm, GoalTest, Strategy, Textbook};
///
/// let bfs = Strategy::new(Algorithm::Bfs);
/// assert_eq!(Textbook::Aima4.rules(&bfs).goal_test, GoalTest::Generation);
/// assert_eq!(Textbook::Cs188.rules(&bfs).goal_test, GoalTest::Selection);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub goal_test: GoalTest,
    pub successor_order: SuccessorOrder,
    pub ancestors: Ancestors,
    pub on_open: OnOpen,
    pub on_closed: OnClosed,
    pub ties: Vec<Tie>,
}

impl Rules {
    /// Returns `true` if a path can be discarded because another path reaches the same state.
    pub fn discards_duplicates(&self) -> bool {
        self.on_open != OnOpen::KeepBoth || self.on_closed != OnClosed::Ignore
    }

    /// Returns `true` if the newest of otherwise equal nodes is selected first.
    pub fn prefers_newest(&self) -> bool {
        self.ties.iter().find(|tie| matches!(tie, Tie::Oldest | Tie::Newest)) == Some(&Tie::Newest)
    }

    /// Returns the tie-breakers that can affect the order, without duplicates. The last is `Oldest` or `Newest`.
    pub fn effective_ties(&self) -> Vec<Tie> {
        let mut effective: Vec<Tie> = Vec::new();
        for &tie in self.ties.iter().chain([&Tie::Oldest]) {
            if !effective.iter().any(|earlier| earlier.subsumes(tie)) {
                effective.push(tie);
            }
        }
        effective
    }
}

/// Per-rule overrides of a textbook's rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub goal_test: Option<GoalTest>,
    pub successor_order: Option<SuccessorOrder>,
    pub ancestors: Option<Ancestors>,
    pub on_open: Option<OnOpen>,
    pub on_closed: Option<OnClosed>,
    pub ties: Option<Vec<Tie>>,
}

impl Overrides {
    pub fn count(&self) -> usize {
        let Overrides { goal_test, successor_order, ancestors, on_open, on_closed, ties } = self;
        [
            goal_test.is_some(),
            successor_order.is_some(),
            ancestors.is_some(),
            on_open.is_some(),
            on_closed.is_some(),
            ties.is_some(),
        ]
        .into_iter()
        .filter(|&is_set| is_set)
        .count()
    }

    /// Returns the overrides that `algorithm` supports.
    pub fn supported_by(&self, algorithm: Algorithm) -> Overrides {
        if algorithm.uses_open_closed() {
            return self.clone();
        }
        Overrides { successor_order: self.successor_order, ..Overrides::default() }
    }

    pub fn apply(&self, rules: Rules) -> Rules {
        Rules {
            goal_test: self.goal_test.unwrap_or(rules.goal_test),
            successor_order: self.successor_order.unwrap_or(rules.successor_order),
            ancestors: self.ancestors.unwrap_or(rules.ancestors),
            on_open: self.on_open.unwrap_or(rules.on_open),
            on_closed: self.on_closed.unwrap_or(rules.on_closed),
            ties: self.ties.clone().unwrap_or(rules.ties),
        }
    }
}
