//! Runs the searches of thumbnails one at a time, so that no task searches or renders more than one.

use crate::browser::scheduler;
use crate::scenario::Example;
use crate::state::gallery::ExamplePreview;
use crate::task::Task;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

/// The first request is the one in progress.
type Requests = RefCell<VecDeque<(Example, Callback<ExamplePreview>)>>;

/// Dropping the last clone cancels the pending requests.
#[derive(Clone, Default)]
pub struct ThumbnailQueue(Rc<Requests>);

impl PartialEq for ThumbnailQueue {
    fn eq(&self, other: &ThumbnailQueue) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ThumbnailQueue {
    /// Calls `onready` with the finished preview of `example`, after all earlier requests.
    pub fn request_preview(&self, example: Example, onready: Callback<ExamplePreview>) {
        let mut requests = self.0.borrow_mut();
        requests.push_back((example, onready));
        if requests.len() == 1 {
            spawn_local(process_requests(Rc::downgrade(&self.0)));
        }
    }
}

async fn process_requests(requests: Weak<Requests>) {
    scheduler::yield_now().await;
    while let Some((example, onready)) = requests.upgrade().and_then(|requests| requests.borrow().front().cloned()) {
        if let Ok(mut preview) = ExamplePreview::new(example) {
            scheduler::run_in_slices(|| {
                if preview.has_work() {
                    preview.advance();
                }
                !preview.has_work()
            })
            .await;
            preview.finish_slice();
            onready.emit(preview);
            scheduler::yield_now().await;
        }
        if let Some(requests) = requests.upgrade() {
            requests.borrow_mut().pop_front();
        }
    }
}
