//! The exports that `static/sandbox/bridge.js` calls.

use super::{Channel, Environment, PythonInterpreter, Recorder};
use crate::python::limits::MAX_MEMORY_MEGABYTES;
use crate::python::{Job, JobUpdate, Limit, PythonFailure};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type BridgeHost;

    #[wasm_bindgen(method, js_name = post)]
    fn post_bytes(this: &BridgeHost, update: &[u8]);

    #[wasm_bindgen(method, js_name = readClock)]
    fn read_clock(this: &BridgeHost) -> f64;

    #[wasm_bindgen(method, js_name = takeMemoryFailure)]
    fn take_memory_flag(this: &BridgeHost) -> bool;

    #[wasm_bindgen(method, catch, js_name = callPython)]
    fn call_python(this: &BridgeHost, request: &[u8]) -> Result<Vec<u8>, js_sys::Error>;
}

thread_local! {
    /// The interpreter of the job that is running.
    static INTERPRETER: RefCell<Option<Rc<PythonInterpreter>>> = const { RefCell::new(None) };
}

impl Environment for BridgeHost {
    fn read_clock_millis(&self) -> f64 {
        self.read_clock()
    }

    fn take_memory_failure(&self) -> bool {
        self.take_memory_flag()
    }

    fn post(&self, update: JobUpdate) {
        self.post_bytes(&update.to_bytes());
    }
}

impl Channel for BridgeHost {
    fn call(&self, request: &[u8]) -> Result<Vec<u8>, PythonFailure> {
        self.call_python(request).map_err(|error| {
            let text = String::from(error.to_string());
            // These are the messages of a stack overflow in Chromium and Safari, and in Firefox.
            if text.contains("call stack size") || text.contains("too much recursion") {
                PythonFailure::Limit(Limit::Recursion, None)
            } else if self.take_memory_flag() {
                PythonFailure::Limit(Limit::Memory, None)
            } else {
                PythonFailure::Runtime(text)
            }
        })
    }
}

#[wasm_bindgen(js_name = getMaxPythonMemoryBytes)]
pub fn max_memory_bytes() -> u32 {
    MAX_MEMORY_MEGABYTES << 20
}

/// Runs the encoded `job`.
#[wasm_bindgen(js_name = runJob)]
pub fn run_encoded_job(job: &[u8], host: BridgeHost) -> Result<(), JsError> {
    let job = Job::from_bytes(job).ok_or_else(|| JsError::new("The job cannot be decoded."))?;
    let host = Rc::new(host);
    let recorder = Recorder::new(host.clone());
    let interpreter = Rc::new(PythonInterpreter::new(host, recorder.clone()));
    INTERPRETER.set(Some(interpreter.clone()));
    super::run_job(&job, interpreter, &recorder);
    INTERPRETER.set(None);
    Ok(())
}

/// Returns the reply to a `message` from Python.
#[wasm_bindgen(js_name = answerPython)]
pub fn answer_python(message: &[u8]) -> Vec<u8> {
    INTERPRETER.with_borrow(Clone::clone).map_or_default(|interpreter| interpreter.answer(message))
}
