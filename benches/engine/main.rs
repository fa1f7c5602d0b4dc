//! The wasm part of the `engine` benchmark. `benches/engine.mjs` calls and times it.

#[cfg(target_arch = "wasm32")]
mod baseline;
#[cfg(target_arch = "wasm32")]
mod grading;
#[cfg(target_arch = "wasm32")]
mod heuristic_check;
#[cfg(target_arch = "wasm32")]
mod import;
#[cfg(target_arch = "wasm32")]
mod long_run;
#[cfg(target_arch = "wasm32")]
mod workload;

/// The work units in one slice, as on the page.
#[cfg(target_arch = "wasm32")]
const SLICE_WORK: u32 = 20_000;

fn main() {}
