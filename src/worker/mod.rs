//! Runs one Python job inside the sandbox's worker, and records what the page needs to repeat it.
//!
//! [`run_job`] runs the ordinary computation with live functions, which ask an [`Interpreter`]. The interpreter reports
//! its answers to the [`Recorder`], which sends them to the page.

mod builtin_states;
mod events;
mod interpreter;
mod job;
mod live;
mod marshal;
mod name_labels;
mod prefetch;
mod python_interpreter;
mod recorder;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use interpreter::{Environment, HeuristicSource, Interpreter, SearchRequest};
pub use job::run_job;
pub use python_interpreter::{Channel, PythonInterpreter};
pub use recorder::Recorder;
