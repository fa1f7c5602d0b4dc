//! Lets futures wait for a change without polling.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::{Poll, Waker};

#[derive(Default)]
pub(super) struct Notifier {
    revision: Cell<u32>,
    wakers: RefCell<Vec<Waker>>,
}

impl Notifier {
    /// The number of calls of [`Notifier::notify`] so far.
    pub fn revision(&self) -> u32 {
        self.revision.get()
    }

    pub fn notify(&self) {
        self.revision.update(|revision| revision.wrapping_add(1));
        for waker in self.wakers.take() {
            waker.wake();
        }
    }

    /// Waits until the revision differs from `seen_revision`.
    pub async fn wait_for_change(&self, seen_revision: u32) {
        poll_fn(|context| {
            if self.revision() != seen_revision {
                return Poll::Ready(());
            }
            self.wakers.borrow_mut().push(context.waker().clone());
            Poll::Pending
        })
        .await;
    }
}
