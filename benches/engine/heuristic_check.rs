//! Benchmarks the heuristic check, advanced in slices as on the page.

use crate::SLICE_WORK;
use searchlab::analysis::{HeuristicCheck, HeuristicClass};
use searchlab::scenario::Scenario;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct HeuristicCheckBenchmark(Scenario, HeuristicCheck);

#[wasm_bindgen]
impl HeuristicCheckBenchmark {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Self {
        let scenario = Scenario::from_json(scenario).unwrap();
        let check = HeuristicCheck::new(&scenario.problem, scenario.selected_heuristic());
        Self(scenario, check)
    }

    /// Runs one slice. Returns `true` if work remains.
    pub fn advance(&mut self) -> bool {
        !self.1.advance(SLICE_WORK)
    }

    pub fn state_count(&mut self) -> u32 {
        self.1.finish().unwrap().state_count
    }

    /// Runs the quick classification that follows each edit.
    pub fn classify_heuristic(&self) -> bool {
        HeuristicClass::classify(&self.0.problem, self.0.selected_heuristic()).is_admissible()
    }
}
