//! Cooperative scheduling on the page's main thread.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Function, Promise};
use std::pin::pin;
use std::task::{Context, Waker};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{EventTarget, MessageChannel};

/// How long background work may block input and rendering.
const SLICE_MILLIS: f64 = 8.0;

pub fn now() -> f64 {
    window().performance().map_or_else(js_sys::Date::now, |performance| performance.now())
}

/// Returns a predicate that is `true` until one time slice has elapsed.
pub fn start_time_slice() -> impl FnMut() -> bool {
    let end = now() + SLICE_MILLIS;
    move || now() < end
}

async fn wait_for_callback(register: impl Fn(&Function)) {
    // The promise is never rejected.
    let _ = JsFuture::from(Promise::new(&mut |resolve, _| register(&resolve))).await;
}

/// Yields to the event loop. A message, unlike a timer, is not throttled in a loop or a hidden tab.
pub async fn yield_now() {
    let Ok(channel) = MessageChannel::new() else { return };
    wait_for_callback(|resolve| {
        channel.port1().set_onmessage(Some(resolve));
        let _ = channel.port2().post_message(&0.into());
    })
    .await;
    channel.port1().close();
}

/// Calls `work_step` until it returns `true`, yielding to the event loop between time slices.
pub async fn run_in_slices(mut work_step: impl FnMut() -> bool) {
    let mut has_time = start_time_slice();
    while !work_step() {
        if !has_time() {
            yield_now().await;
            has_time = start_time_slice();
        }
    }
}

/// Runs Yew's pending renders. This is the only use of Yew's `test` feature, which exposes `flush`.
///
/// One poll of `flush` is enough. It must not be awaited: while Yew has yielded to the browser, two pending
/// `flush` futures wake each other indefinitely and hang the page.
pub fn render_now() {
    let _ = pin!(yew::scheduler::flush()).poll(&mut Context::from_waker(Waker::noop()));
}

/// Flushes pending renders in a microtask after each discrete input event on `target`.
///
/// After a slow render, Yew defers the next one to a later task, so the next event handler could
/// run against stale DOM. `pointermove` is excluded. Dropping the returned listeners removes them.
pub fn flush_renders_after_input(target: &EventTarget) -> [EventListener; 7] {
    // A render can move the focus, so rendering inside the listener could start a nested render.
    ["keydown", "input", "change", "focusout", "pointerdown", "pointerup", "click"]
        .map(|event_type| EventListener::new(target, event_type, |_| spawn_local(async { render_now() })))
}

/// Renders, and waits for the next animation frame, or for 100 ms if none comes, as in a hidden frame.
pub async fn wait_for_paint() {
    render_now();
    wait_for_callback(|resolve| {
        let _ = window().request_animation_frame(resolve);
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(resolve, 100);
    })
    .await;
    yield_now().await;
    render_now();
}
