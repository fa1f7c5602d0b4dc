//! Benchmarks one run, advanced in slices and queried as on the page.

use crate::SLICE_WORK;
use searchlab::scenario::Scenario;
use searchlab::search::{Step, Timeline};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct LongRun(Box<dyn Timeline>);

#[wasm_bindgen]
impl LongRun {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> LongRun {
        LongRun(Scenario::from_json(scenario).unwrap().start().unwrap())
    }

    pub fn accepts(scenario: &str) -> bool {
        Scenario::from_json(scenario).is_ok_and(|scenario| scenario.start().is_ok())
    }

    /// Runs one slice. Returns `true` if the search can continue.
    pub fn advance(&mut self) -> bool {
        self.0.advance(SLICE_WORK).is_none()
    }

    pub fn step_count(&self) -> u32 {
        self.0.step_count().0
    }

    pub fn generated_count(&self) -> f64 {
        self.0.totals().generated as f64
    }

    pub fn bounds(&self) -> Vec<String> {
        self.0.iterations().iter().map(|iteration| iteration.bound.to_string()).collect()
    }

    pub fn successor_count(&self) -> f64 {
        self.0.totals().successors as f64
    }

    /// Reads 40 rows of OPEN at `step`, starting at `fraction` of its length.
    pub fn read_open_rows(&self, step: u32, fraction: f64) -> usize {
        let first = (f64::from(self.0.counts(Step(step)).open) * fraction) as usize;
        self.0.open_rows(Step(step), first..first + 40).len()
    }

    /// Reads the successors of `step`, its selected node, and that node's duplicates.
    pub fn read_step(&self, step: u32) -> usize {
        let run = &self.0;
        let step = Step(step);
        let Some(record) = run.step_record(step) else { return 0 };
        run.successors(step).len()
            + run.duplicates(record.node, step).len()
            + run.node(record.node, step).depth as usize
    }
}
