//! Bindings to `static/sandbox/host.js`, which starts a worker in an isolated frame.

use crate::browser::base_url::BaseUrl;
use crate::i18n::Message;
use crate::python::Job;
use crate::python::supervisor::{MAX_UPDATE_BYTES, WorkerMessage};
use js_sys::{Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Url;

/// The file in `dist/` that holds the frame's document, for a page whose policy blocks an inline frame.
const FRAME_FILE_NAME: &str = "searchlab-sandbox.html";

#[wasm_bindgen]
extern "C" {
    type PythonAsset;

    #[wasm_bindgen(method, js_name = startSandbox)]
    fn start_sandbox(this: &PythonAsset, asset: &PythonAsset, frame_url: &str, on_message: JsValue) -> Promise;

    type SandboxHandle;

    #[wasm_bindgen(method, js_name = runJob)]
    fn run_job(this: &SandboxHandle, bytes: Uint8Array);

    #[wasm_bindgen(method)]
    fn terminate(this: &SandboxHandle);
}

/// A worker that has started. Dropping it terminates the worker, after which no message is delivered.
pub(super) struct Sandbox {
    handle: SandboxHandle,
    has_run_job: bool,
}

fn read_text_field(object: &JsValue, name: &str) -> Option<String> {
    Reflect::get(object, &name.into()).ok()?.as_string()
}

fn parse_message(data: &JsValue) -> WorkerMessage {
    if let Some(bytes) = data.dyn_ref::<Uint8Array>() {
        let is_oversized = bytes.length() as usize > MAX_UPDATE_BYTES;
        return if is_oversized { WorkerMessage::OversizedUpdate } else { WorkerMessage::Update(bytes.to_vec()) };
    }
    match read_text_field(data, "type").as_deref() {
        Some("started") => WorkerMessage::Started,
        Some("idle") => WorkerMessage::Idle,
        Some("error") => WorkerMessage::Crashed(read_text_field(data, "message").unwrap_or_default()),
        _ => WorkerMessage::Invalid,
    }
}

/// Converts `error`, which has a `SandboxErrorCode` of `static/sandbox/sandbox.d.ts`, to a message.
fn describe_start_error(error: &JsValue) -> Message {
    if read_text_field(error, "code").as_deref() == Some("blocked") {
        return Message::new("sandbox.blocked").with("file", FRAME_FILE_NAME);
    }
    Message::new("sandbox.boot_failed").with("detail", read_text_field(error, "message").unwrap_or_default())
}

impl Sandbox {
    /// Starts a worker from the exports of the Python `asset`. `on_message` receives its messages once it is ready.
    pub async fn start(asset: JsValue, on_message: fn(WorkerMessage)) -> Result<Sandbox, Message> {
        let asset: PythonAsset = asset.unchecked_into();
        let frame_url = Url::new_with_base(FRAME_FILE_NAME, BaseUrl::current().page());
        let frame_url = frame_url.map_or_else(|_| "about:blank".into(), |url| url.href());
        let callback = Closure::<dyn Fn(JsValue)>::new(move |data| on_message(parse_message(&data)));
        let handle = JsFuture::from(asset.start_sandbox(&asset, &frame_url, callback.into_js_value())).await;
        let handle = handle.map_err(|error| describe_start_error(&error))?;
        Ok(Sandbox { handle: handle.unchecked_into(), has_run_job: false })
    }

    pub fn has_run_job(&self) -> bool {
        self.has_run_job
    }

    pub fn run_job(&mut self, job: &Job) {
        self.has_run_job = true;
        self.handle.run_job(Uint8Array::from(&job.to_bytes()[..]));
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}
