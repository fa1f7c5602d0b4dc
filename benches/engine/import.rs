//! Benchmarks importing a file as the page does.

use searchlab::import::{Import, ImportFile, ImportOptions, is_searchlab_json};
use searchlab::layout::graph;
use searchlab::scenario::{Scenario, ScenarioOverrides};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct ImportBenchmark(Scenario);

#[wasm_bindgen]
impl ImportBenchmark {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        if is_searchlab_json(text) {
            return Self(Scenario::from_json(text).unwrap());
        }
        let import = Import::read(&[ImportFile::new("file", text)], &Default::default()).unwrap();
        Self(import.resolve(ImportOptions::default(), &ScenarioOverrides::default()).unwrap().scenario)
    }

    /// Returns the number of vertices and edges, or a maze's cell count divided by 32.
    pub fn size(&self) -> usize {
        self.0.problem.definition().memory_size()
    }

    pub fn compute_layout(&self) -> usize {
        self.0.problem.graph().map_or(0, |graph| graph::compute_fresh_positions(graph).len())
    }
}
