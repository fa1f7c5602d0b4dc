//! Converts the mouse, touch and wheel events of a view into gestures.

use super::repeated_click::use_repeated_click_filter;
use crate::layout::Point;
use crate::search::Named;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};
use yew::prelude::*;

/// A press that moves fewer pixels than this is a tap.
const DRAG_THRESHOLD: f64 = 5.0;

const EVENTS: [&str; 10] = [
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerover",
    "pointerleave",
    "touchmove",
    "click",
    "dblclick",
    "wheel",
];

/// The type of element that a `data-hit` attribute identifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Hit {
    Node,
    Fold,
    Tile,
    Vertex,
    EdgeHandle,
    Name,
    H,
    Edge,
    Cost,
}

impl Hit {
    /// Returns the `data-hit` value of the element of this type with `index`.
    pub fn format_attribute(self, index: usize) -> String {
        format!("{}:{index}", self.name())
    }

    /// Parses the `data-hit` attribute of the target of `event`, or of its nearest ancestor that has one.
    pub fn from_event(event: &Event) -> Option<(Hit, usize)> {
        let attribute =
            event.target()?.dyn_into::<Element>().ok()?.closest("[data-hit]").ok()??.get_attribute("data-hit")?;
        let (name, index) = attribute.split_once(':')?;
        Some((Hit::from_name(name)?, index.parse().ok()?))
    }
}

/// Which inputs scroll the page over a view. If the wheel scrolls, it zooms only while Ctrl is held.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ScrollMode {
    #[default]
    Never,
    WheelOnly,
    WheelAndTouch,
}

/// Positions are in pixels, relative to the element.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Hover(Option<(Hit, usize)>),
    Tap {
        position: Point,
        target: Option<(Hit, usize)>,
    },
    DoubleTap {
        position: Point,
        target: Option<(Hit, usize)>,
    },
    /// `source` is the element on which the press began.
    Drag {
        position: Point,
        delta: Point,
        source: Option<(Hit, usize)>,
    },
    /// `position` is `None` if the drag was cancelled.
    Drop {
        position: Option<Point>,
        source: Option<(Hit, usize)>,
    },
    Zoom {
        factor: f64,
        anchor: Point,
    },
}

impl Gesture {
    /// Returns the gesture with its positions and deltas multiplied by `factor`.
    pub fn to_scaled(self, factor: f64) -> Gesture {
        match self {
            Gesture::Hover(_) => self,
            Gesture::Tap { position, target } => Gesture::Tap { position: position * factor, target },
            Gesture::DoubleTap { position, target } => Gesture::DoubleTap { position: position * factor, target },
            Gesture::Drag { position, delta, source } => {
                Gesture::Drag { position: position * factor, delta: delta * factor, source }
            }
            Gesture::Drop { position, source } => {
                Gesture::Drop { position: position.map(|position| position * factor), source }
            }
            Gesture::Zoom { factor: zoom, anchor } => Gesture::Zoom { factor: zoom, anchor: anchor * factor },
        }
    }
}

#[derive(Default)]
struct GestureTracker {
    /// The id and the last reported position of each pressed pointer.
    pointers: Vec<(i32, Point)>,
    source: Option<(Hit, usize)>,
    is_dragging: bool,
    /// The target of the latest `pointerdown`.
    pressed_node: Option<Node>,
    /// Whether the latest press has been reported as a tap, so that its `click`, if there is one, must be ignored.
    has_reported_tap: bool,
    scroll_mode: ScrollMode,
}

/// Returns the position of `event` in pixels, relative to `element`.
pub fn get_pointer_position(element: &Element, event: &MouseEvent) -> Point {
    let bounds = element.get_bounding_client_rect();
    // Projector mode zooms the whole app.
    let zoom = bounds.width() / f64::from(element.client_width().max(1));
    Point::new(f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top()) * (1.0 / zoom)
}

impl GestureTracker {
    /// Cancels `touch` during a drag. Otherwise the browser treats a fast drag as a fling and consumes the next tap.
    fn prevent_touch_scroll(&self, touch: &Event) {
        if touch.cancelable() && self.scroll_mode != ScrollMode::WheelAndTouch && self.is_dragging {
            touch.prevent_default();
        }
    }

    fn handle_move(&mut self, element: &Element, pointer_id: i32, position: Point) -> Vec<Gesture> {
        let Some(index) = self.pointers.iter().position(|pointer| pointer.0 == pointer_id) else { return Vec::new() };
        let last_position = self.pointers[index].1;
        if !self.is_dragging && (position - last_position).length() < DRAG_THRESHOLD {
            return Vec::new();
        }
        let _ = element.set_pointer_capture(pointer_id);
        self.is_dragging = true;
        self.pointers[index].1 = position;
        match self.pointers.iter().find(|pointer| pointer.0 != pointer_id) {
            None => vec![Gesture::Drag { position, delta: position - last_position, source: self.source }],
            Some(&(_, other)) => {
                let anchor = position.lerp(other, 0.5);
                let factor = (position - other).length() / (last_position - other).length().max(1.0);
                vec![
                    Gesture::Drag { position: anchor, delta: (position - last_position) * 0.5, source: None },
                    Gesture::Zoom { factor, anchor },
                ]
            }
        }
    }

    fn handle_event(&mut self, element: &Element, event: &MouseEvent) -> Vec<Gesture> {
        let position = get_pointer_position(element, event);
        let target = Hit::from_event(event);
        let pointer_id = event.dyn_ref::<PointerEvent>().map_or(0, PointerEvent::pointer_id);
        match event.type_().as_str() {
            "pointerdown" if event.button() == 0 => {
                if event.dyn_ref().is_some_and(PointerEvent::is_primary) {
                    self.pointers = Vec::new();
                    self.is_dragging = false;
                }
                self.pointers.push((pointer_id, position));
                self.pressed_node = event.target_dyn_into();
                self.has_reported_tap = false;
                let previous_source = std::mem::replace(&mut self.source, target.filter(|_| self.pointers.len() == 1));
                if self.is_dragging {
                    vec![Gesture::Drop { position: None, source: previous_source }]
                } else {
                    Vec::new()
                }
            }
            "pointermove" if event.buttons() != 0 => self.handle_move(element, pointer_id, position),
            event_type @ ("pointerup" | "pointercancel") => {
                self.pointers.retain(|pointer| pointer.0 != pointer_id);
                let position = (event_type == "pointerup").then_some(position);
                let source = self.source.take();
                if self.is_dragging {
                    return vec![Gesture::Drop { position, source }];
                }
                // Browsers send no `click` if a render has replaced the pressed element.
                self.has_reported_tap = self.pressed_node.take().is_some_and(|node| !node.is_connected());
                let tap_position = position.filter(|_| self.has_reported_tap);
                tap_position.map(|position| Gesture::Tap { position, target }).into_iter().collect()
            }
            "pointerover" if event.buttons() == 0 => vec![Gesture::Hover(target)],
            "pointerleave" => vec![Gesture::Hover(None)],
            // A click with a `detail` of 0 comes from the keyboard or a screen reader.
            "click" if !(self.is_dragging || self.has_reported_tap) || event.detail() == 0 => {
                vec![Gesture::Tap { position, target }]
            }
            "dblclick" => vec![Gesture::DoubleTap { position, target }],
            "wheel" if self.scroll_mode == ScrollMode::Never || event.ctrl_key() || event.meta_key() => {
                event.prevent_default();
                let wheel_delta = event
                    .dyn_ref::<WheelEvent>()
                    .map_or(0.0, |wheel| wheel.delta_y() * if wheel.delta_mode() == 0 { 1.0 } else { 30.0 });
                vec![Gesture::Zoom { factor: (-wheel_delta.clamp(-200.0, 200.0) / 500.0).exp(), anchor: position }]
            }
            _ => Vec::new(),
        }
    }
}

/// Calls `ongesture` for each gesture on the element `node`.
#[hook]
pub fn use_gestures(node: &NodeRef, scroll_mode: ScrollMode, ongesture: Callback<Gesture>) {
    let latest_callback = use_mut_ref(Callback::noop);
    let tracker = use_mut_ref(GestureTracker::default);
    let click_filter = use_repeated_click_filter();
    latest_callback.replace(ongesture);
    tracker.borrow_mut().scroll_mode = scroll_mode;
    use_effect_with(node.clone(), move |node| {
        let add_listeners = |element: Element| {
            EVENTS.map(|event_type| {
                let latest_callback = latest_callback.clone();
                let tracker = tracker.clone();
                let target = element.clone();
                let click_filter = click_filter.clone();
                let options = EventListenerOptions::enable_prevent_default();
                EventListener::new_with_options(&element, event_type, options, move |event| {
                    if event_type == "touchmove" {
                        tracker.borrow().prevent_touch_scroll(event);
                        return;
                    }
                    if matches!(event_type, "click" | "dblclick") && !click_filter.accepts(event.unchecked_ref()) {
                        return;
                    }
                    let gestures = tracker.borrow_mut().handle_event(&target, event.unchecked_ref());
                    let ongesture = latest_callback.borrow().clone();
                    for gesture in gestures {
                        ongesture.emit(gesture);
                    }
                })
            })
        };
        let listeners = node.cast().map(add_listeners);
        move || drop(listeners)
    });
}
