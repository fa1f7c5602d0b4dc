//! Connects a student's work to the course site around the page, by SCORM 1.2 or by SPLICE.
//!
//! The app state decides what to send. This module finds the site, and schedules the sending and its retries.

use super::{Store, history, scheduler};
use crate::state::Action;
use crate::state::homework::{
    Delivery, HomeworkAction, LaunchData, LaunchMode, LmsProtocol, LmsReport, ScormApi, ScormClient, StudentAction,
};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Array, Function, JSON, Reflect};
use serde_json::json;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};

/// A commit may be a synchronous request, so consecutive keystrokes share one.
const DEBOUNCE_MILLIS: u32 = 400;
const RETRY_MILLIS: u32 = 30_000;
const MAX_FRAME_DEPTH: usize = 20;
const GET_STATE_ID: &str = "searchlab-state";

/// Returns property `name` of `object`, or `None` if it is null or belongs to a window of another origin.
fn get_property(object: &JsValue, name: &str) -> Option<JsValue> {
    if !object.is_object() {
        return None;
    }
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
}

/// Converts `value` as JavaScript does. Some sites return a boolean or a number where the standard has a string.
fn coerce_to_string(value: &JsValue) -> String {
    Array::of1(value).join("").into()
}

struct WindowApi(JsValue);

impl WindowApi {
    /// Looks for `API` in this window and its ancestors, and then in the opener and its ancestors.
    fn find() -> Option<WindowApi> {
        let ancestors = |start| {
            std::iter::successors(start, |window: &JsValue| get_property(window, "parent")).take(MAX_FRAME_DEPTH)
        };
        let own_window: JsValue = window().into();
        let opener = get_property(&own_window, "top").and_then(|top| get_property(&top, "opener"));
        let mut windows = ancestors(Some(own_window)).chain(ancestors(opener));
        windows.find_map(|window| get_property(&window, "API")).map(WindowApi)
    }
}

impl ScormApi for WindowApi {
    fn call(&self, function: &str, arguments: &[&str]) -> String {
        let Some(function) = get_property(&self.0, function) else { return String::new() };
        // `instanceof Function` is false for a function of another frame.
        let function: Function = function.unchecked_into();
        let arguments: Array = arguments.iter().copied().map(JsValue::from).collect();
        let result = Reflect::apply(&function, &self.0, &arguments);
        result.as_ref().map(coerce_to_string).unwrap_or_default()
    }
}

fn post_to_parent(message: &serde_json::Value) {
    if let (Some(parent), Ok(message)) = (history::parent(), JSON::parse(&message.to_string())) {
        let _ = parent.post_message(&message, "*");
    }
}

/// Returns the content of `event` if it is the parent's response to `SPLICE.getState`, as an object or as JSON text.
fn parse_state_response(event: &JsValue) -> Option<LaunchData> {
    let parse = |value: JsValue| value.as_string().map_or(Some(value), |text| JSON::parse(&text).ok());
    let data = parse(get_property(event, "data")?)?;
    let get_text = |name| get_property(&data, name).as_ref().map(coerce_to_string).unwrap_or_default();
    let is_response = js_sys::Object::is(&get_property(event, "source")?, history::parent()?.as_ref())
        && get_text("subject") == "SPLICE.getState.response"
        && get_text("message_id") == GET_STATE_ID;
    if !is_response || get_property(&data, "error").is_some() {
        return None;
    }
    let state = get_property(&data, "state").and_then(parse).and_then(|state| JSON::stringify(&state).ok());
    Some(LaunchData {
        protocol: LmsProtocol::Splice,
        student_id: get_text("user_id"),
        student_name: String::new(),
        state: state.map(String::from).unwrap_or_default(),
        mode: LaunchMode::Normal,
        is_incomplete: false,
    })
}

struct Connection {
    store: Store,
    /// `None` for SPLICE.
    scorm: Option<RefCell<ScormClient<WindowApi>>>,
    /// The report for which `timer` was last set.
    scheduled: RefCell<Option<LmsReport>>,
    timer: Cell<Option<Timeout>>,
    message_count: Cell<u32>,
    launch_millis: f64,
}

impl Connection {
    fn elapsed_seconds(&self) -> u64 {
        ((scheduler::now() - self.launch_millis) / 1000.0) as u64
    }

    /// Schedules the app state's report if it has changed.
    fn schedule_report(self: &Rc<Connection>) {
        let report = self.store.read().homework().lms_report();
        if self.scheduled.replace(report.clone()) == report {
            return;
        }
        if let Some(report) = report {
            self.send_after(if report.percent.is_some() { 0 } else { DEBOUNCE_MILLIS });
        }
    }

    fn send_after(self: &Rc<Connection>, delay_millis: u32) {
        let connection = self.clone();
        self.timer.set(Some(Timeout::new(delay_millis, move || connection.send_report())));
    }

    /// Sends the app state's report, if it has one, and schedules a retry if that fails.
    fn send_report(self: &Rc<Connection>) {
        let Some(report) = self.store.read().homework().lms_report() else { return };
        let is_online = window().navigator().on_line();
        let delivery = match &self.scorm {
            Some(client) => match client.try_borrow_mut() {
                Ok(mut client) => client.send(&report, is_online, self.elapsed_seconds()),
                // The site unloaded the frame from within a call.
                Err(_) => return,
            },
            None => self.post_splice_report(&report, is_online),
        };
        if delivery == Delivery::Failed {
            self.send_after(RETRY_MILLIS);
        }
        self.store.dispatch(Action::Homework(HomeworkAction::Student(StudentAction::RecordDelivery(report, delivery))));
    }

    fn post_splice_report(&self, report: &LmsReport, is_online: bool) -> Delivery {
        self.message_count.update(|count| count + 1);
        post_to_parent(&json!({
            "subject": "SPLICE.reportScoreAndState",
            "message_id": format!("searchlab-{}", self.message_count.get()),
            "score": f64::from(report.percent.unwrap_or_default().0) / 10_000.0,
            "state": serde_json::from_str::<serde_json::Value>(&report.state).ok(),
        }));
        if is_online { Delivery::Sent } else { Delivery::Failed }
    }

    fn close(self: &Rc<Connection>) {
        self.send_report();
        if let Some(Ok(mut client)) = self.scorm.as_ref().map(RefCell::try_borrow_mut) {
            client.finish(self.elapsed_seconds());
        }
    }
}

/// Connects `store` to the course site, if the page opened on an assignment inside another page or from one.
pub fn connect(store: &Store) {
    if store.read().homework().student_session.as_ref().is_none_or(|student_session| !student_session.is_assigned) {
        return;
    }
    let dispatch_arrival = {
        let store = store.clone();
        move |arrival| store.dispatch(Action::Homework(HomeworkAction::Launch(arrival)))
    };
    let scorm = match WindowApi::find().and_then(ScormClient::launch) {
        Some((client, arrival)) => {
            dispatch_arrival(arrival);
            Some(RefCell::new(client))
        }
        // The student starts without waiting, since some hosts never respond.
        None if history::is_framed() => {
            let on_message = move |event: &web_sys::Event| {
                if let Some(arrival) = parse_state_response(event) {
                    dispatch_arrival(arrival);
                }
            };
            EventListener::new(&window(), "message", on_message).forget();
            post_to_parent(&json!({"subject": "SPLICE.getState", "message_id": GET_STATE_ID}));
            None
        }
        None => return,
    };
    let connection = Rc::new(Connection {
        store: store.clone(),
        scorm,
        scheduled: RefCell::default(),
        timer: Cell::default(),
        message_count: Cell::default(),
        launch_millis: scheduler::now(),
    });
    let listen = |event_type, handler: fn(&Rc<Connection>)| {
        let connection = connection.clone();
        EventListener::new(&window(), event_type, move |_| handler(&connection)).forget();
    };
    listen("online", Connection::send_report);
    listen("pagehide", Connection::close);
    connection.schedule_report();
    store.watch(move |_| connection.schedule_report());
}
