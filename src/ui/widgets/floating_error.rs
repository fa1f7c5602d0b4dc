//! An error message that is drawn over the layout, so that showing it moves no control.

use crate::ui::hooks::set_pixel_properties;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use web_sys::{DomRect, Element, HtmlElement};
use yew::prelude::*;

/// The minimum distance in pixels between the message and the edge of the area that clips it.
const MARGIN: f64 = 6.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub children: Html,
}

/// Returns the nearest ancestor of `element` that clips its overflow, or else the app's root element.
fn find_clipping_ancestor(element: &Element) -> Option<Element> {
    let clips_overflow = |ancestor: &Element| {
        let style = window().get_computed_style(ancestor).ok().flatten();
        style.and_then(|style| style.get_property_value("overflow-x").ok()).is_some_and(|value| value != "visible")
    };
    std::iter::successors(element.parent_element(), |ancestor| ancestor.parent_element())
        .find(|ancestor| clips_overflow(ancestor) || ancestor.matches(".sl").unwrap_or(true))
}

/// Returns the `data-side` value for a message of `height`. With `auto`, both sides of `anchor` are inside `clip`.
fn select_side(height: f64, anchor: &DomRect, clip: &DomRect) -> &'static str {
    let fits_above = anchor.top() - height - MARGIN >= clip.top();
    let fits_below = anchor.bottom() + height + MARGIN <= clip.bottom();
    match (fits_above, fits_below) {
        (true, true) => "auto",
        (true, false) => "above",
        (false, _) => "below",
    }
}

/// Positions the message `node` beside its parent, inside the area that would clip it.
fn position_message(node: &NodeRef) -> Option<()> {
    let message = node.cast::<HtmlElement>()?;
    let parent = message.parent_element()?;
    let anchor = parent.get_bounding_client_rect();
    let clipping_ancestor = find_clipping_ancestor(&parent)?;
    let clip = clipping_ancestor.get_bounding_client_rect();
    // Client rectangles include the CSS zoom of projector mode, and CSS lengths do not.
    let zoom = anchor.width().max(1.0) / f64::from(parent.client_width().max(1));
    let clip_width = f64::from(clipping_ancestor.client_width());
    set_pixel_properties(node, &[("--available-width", clip_width - 2.0 * MARGIN)]);
    let anchor_left = (anchor.left() - clip.left()) / zoom;
    let overflow = anchor_left + f64::from(message.offset_width()) + MARGIN - clip_width;
    let shift = overflow.clamp(0.0, anchor_left.max(0.0));
    let input = parent.query_selector("input, textarea").ok().flatten();
    let label_height = input.map_or(0.0, |input| (input.get_bounding_client_rect().top() - anchor.top()) / zoom);
    set_pixel_properties(node, &[("--shift", shift), ("--label-height", label_height)]);
    message.set_attribute("data-side", select_side(message.get_bounding_client_rect().height(), &anchor, &clip)).ok()
}

/// An error beside its parent element, which must be positioned. It ignores the pointer. It may cover other controls,
/// so after the next key press or click it is visible only while the parent has the focus or the pointer.
#[component]
pub fn FloatingError(Props { children }: &Props) -> Html {
    let node = use_node_ref();
    let is_dismissed = use_state_eq(|| false);
    use_effect_with((children.clone(), node.clone()), |(_, node)| {
        position_message(node);
    });
    use_effect_with(is_dismissed.setter(), |set_dismissed| {
        let listeners = ["keydown", "pointerdown"].map(|event_type| {
            let set_dismissed = set_dismissed.clone();
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&window(), event_type, options, move |_| set_dismissed.set(true))
        });
        move || drop(listeners)
    });
    html! {
        <p ref={node} class={classes!("sl-error", "sl-floating", is_dismissed.then_some("sl-dismissed"))} role="alert">
            {children.clone()}
        </p>
    }
}
