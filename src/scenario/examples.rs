//! The bundled example scenarios, in course order.

use super::{Scenario, ScenarioError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Chapter {
    Blind,
    Heuristic,
    Theory,
    Problems,
    Beyond,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The identifier in `#example=NAME`, and in the locale keys `example.NAME`, `example.NAME.watch`, `.ask` and
    /// `.answer`.
    pub name: &'static str,
    pub chapter: Chapter,
    /// The URL parameters with which the guided course opens the example.
    pub url_params: &'static str,
    json: &'static str,
}

macro_rules! examples {
    ($($chapter:ident: [$($name:literal $(= $show:literal)?),* $(,)?],)*) => {
        &[$($(Example {
            name: $name,
            chapter: Chapter::$chapter,
            url_params: concat!($($show)?),
            json: include_str!(concat!("../../static/examples/", $name, ".json")),
        },)*)*]
    };
}

pub const EXAMPLES: &[Example] = examples! {
    Blind: [
        "graphsearch" = "by=line",
        "lecture-bfs",
        "lecture-bfs-centre",
        "lecture-dfs-5",
        "lecture-dfs-4",
        "five-cities",
        "early-goal-test",
        "backtracking",
    ],
    Heuristic: [
        "lecture-ordered",
        "greedy",
        "romania",
        "maze",
        "reopening",
        "reopen-descendants",
        "redirect-descendants",
    ],
    Theory: ["china" = "aside=theory", "better-informed", "overestimate", "never-reopening", "martelli", "martelli-fm"],
    Problems: [
        "top-row",
        "dont-care",
        "family",
        "salesman",
        "monkey" = "view=space",
        "missionaries" = "view=space",
        "queens",
        "algebra",
        "jugs",
    ],
    Beyond: [
        "iterative-deepening",
        "ida-star",
        "ida-star-15",
        "branch-and-bound",
        "hill-climbing",
        "beam",
        "bidirectional",
    ],
    Python: [
        "hanoi",
        "wolf-goat-cabbage" = "view=space",
        "pancakes",
        "vacuum-world" = "view=space",
        "three-jugs",
        "eight-puzzle-python",
        "gaschnig",
    ],
};

impl Example {
    pub fn find(name: &str) -> Option<Example> {
        EXAMPLES.iter().copied().find(|example| example.name.eq_ignore_ascii_case(name))
    }

    /// Returns the example's index in [`EXAMPLES`].
    pub fn index(self) -> usize {
        EXAMPLES.iter().take_while(|example| example.name != self.name).count()
    }

    /// Returns `true` if the example's search runs Python, which the page downloads on first use.
    pub fn needs_python(self) -> bool {
        self.chapter == Chapter::Python
    }

    pub fn load_scenario(self) -> Result<Scenario, ScenarioError> {
        Scenario::from_json(self.json)
    }
}
