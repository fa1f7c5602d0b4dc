//! The runs that the thumbnails of the Examples dialog show. They are independent of the open document.

use super::{Explorer, ExplorerAction, ExplorerMode, View};
use crate::scenario::{Example, ScenarioError};
use crate::search::{NodeId, StateId};
use crate::task::Task;

/// The limit of a preview's search. Every example that is small enough to draw is solved within it.
pub const MAX_PREVIEW_SELECTIONS: u32 = 300;

/// What a preview shows instead of the last step in the default view.
#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Step(u32),
    Tree,
    /// The goal state replaces the start state, which has too little to show.
    GoalState,
}

/// Examples that share a map would otherwise have similar thumbnails.
const VARIANTS: [(&str, Variant); 9] = [
    ("graphsearch", Variant::Step(2)),
    ("backtracking", Variant::GoalState),
    ("reopen-descendants", Variant::Tree),
    ("martelli", Variant::Tree),
    ("queens", Variant::GoalState),
    ("jugs", Variant::GoalState),
    ("ida-star", Variant::Tree),
    ("branch-and-bound", Variant::Tree),
    ("hill-climbing", Variant::Tree),
];

/// The start and the goal of each example that needs Python, as its code formats them. The gallery runs no Python.
const PYTHON_ENDPOINTS: [(&str, [&str; 2]); 7] = [
    ("hanoi", ["A:321\nB:\nC:", "A:\nB:\nC:321"]),
    ("wolf-goat-cabbage", ["FWGC~....", "....~FWGC"]),
    ("pancakes", ["3 1 5 2 4", "1 2 3 4 5"]),
    ("vacuum-world", ["[R*][.*]", "[..][R.]"]),
    ("three-jugs", ["(8,0,0)", "(4,4,0)"]),
    ("eight-puzzle-python", ["2 8 3\n1 6 4\n7 0 5", "1 2 3\n8 0 4\n7 6 5"]),
    ("gaschnig", ["2 8 1\n4 6 3\n0 7 5", "1 2 3\n8 0 4\n7 6 5"]),
];

/// Returns the texts of the start and goal states if `example` needs Python. Such an example has no [`ExamplePreview`].
pub fn find_python_endpoints(example: Example) -> Option<[&'static str; 2]> {
    PYTHON_ENDPOINTS.iter().find(|(name, _)| *name == example.name).map(|&(_, endpoints)| endpoints)
}

/// The bounded search of an example. Once the task has finished, `explorer` is at the step and in the view to draw.
pub struct ExamplePreview {
    pub explorer: Explorer,
    variant: Option<Variant>,
}

impl ExamplePreview {
    pub fn new(example: Example) -> Result<ExamplePreview, ScenarioError> {
        let mut scenario = example.load_scenario()?;
        scenario.set_max_selected(Some(MAX_PREVIEW_SELECTIONS));
        let variant = VARIANTS.iter().find(|(name, _)| *name == example.name).map(|&(_, variant)| variant);
        let mut explorer = Explorer::new(scenario);
        explorer.set_mode(ExplorerMode::ReadOnly);
        if variant == Some(Variant::Tree) {
            explorer.set_view(View::Tree);
        }
        Ok(ExamplePreview { explorer, variant })
    }

    /// Returns the state to draw beside the tree, or `None` if the problem has a map.
    pub fn featured_state(&self) -> Option<StateId> {
        let frame = self.explorer.frame().filter(|_| !self.explorer.problem_metadata().has_map)?;
        let goal = frame.solution().filter(|_| self.variant == Some(Variant::GoalState));
        Some(frame.run.state(goal.unwrap_or(NodeId::new(0))))
    }
}

impl Task for ExamplePreview {
    fn has_work(&self) -> bool {
        self.explorer.is_searching()
    }

    fn advance(&mut self) {
        self.explorer.advance();
    }

    fn finish_slice(&mut self) {
        self.explorer.finish_slice();
        let step = if let Some(Variant::Step(step)) = self.variant { step } else { u32::MAX };
        self.explorer.update(ExplorerAction::Seek(step));
    }
}
