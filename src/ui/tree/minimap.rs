//! A minimap of a small tree that outlines the visible area. A tap or a drag on it moves the camera.

use crate::layout::tree::Picture;
use crate::layout::{Point, Rect};
use crate::search::Status;
use crate::ui::context::use_app;
use crate::ui::hooks::{Gesture, ScrollMode, use_gestures, use_size};
use crate::ui::svg;
use crate::ui::widgets::CallbackExt;
use std::rc::Rc;
use yew::prelude::*;

const MARGIN: f64 = 6.0;

/// A picture that is compared by pointer.
#[derive(Clone)]
pub struct SharedPicture(pub Rc<Picture>);

impl PartialEq for SharedPicture {
    fn eq(&self, other: &SharedPicture) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub picture: SharedPicture,
    /// The visible rectangle, in scene coordinates.
    pub view: Rect,
    pub onnavigate: Callback<Point>,
}

#[component]
pub fn Minimap(Props { picture, view, onnavigate }: &Props) -> Html {
    let app = use_app();
    let node = use_node_ref();
    let size = use_size(&node);
    let bounds = picture.0.scene.bounds;
    let scales = Point::new(
        (size.width - 2.0 * MARGIN) / bounds.size().width,
        (size.height - 2.0 * MARGIN) / bounds.size().height,
    );
    let to_minimap = move |position: Point| {
        Point::new((position.x - bounds.min.x) * scales.x + MARGIN, (position.y - bounds.min.y) * scales.y + MARGIN)
    };
    use_gestures(
        &node,
        ScrollMode::WheelOnly,
        onnavigate.filter_map_input(move |gesture| match gesture {
            Gesture::Tap { position, .. } | Gesture::Drag { position, .. } => {
                Some(bounds.min + Point::new((position.x - MARGIN) / scales.x, (position.y - MARGIN) / scales.y))
            }
            _ => None,
        }),
    );
    let tree = use_memo((picture.clone(), size), |(SharedPicture(picture), _)| {
        let items = &picture.scene.items;
        let format_edges = |on_path: bool| -> String {
            let matching = items.iter().filter(|item| item.content.node().is_some() && item.is_on_path == on_path);
            matching
                .filter_map(|item| {
                    Some(svg::format_polyline([items[item.parent?].centre, item.centre].map(to_minimap)))
                })
                .collect()
        };
        let format_dots = |is_open: bool| {
            let matching = items
                .iter()
                .filter(|item| item.content.node().is_some_and(|node| (node.status == Status::Open) == is_open));
            svg::format_dots(matching.map(|item| to_minimap(item.centre)), if items.len() > 80 { 1.2 } else { 1.8 })
        };
        html! {
            <>
                <path class="sl-arc" d={format_edges(false)} />
                <g class="sl-small sl-closed"><path class="sl-shape" d={format_dots(false)} /></g>
                <g class="sl-small sl-open"><path class="sl-shape" d={format_dots(true)} /></g>
                <path class={classes!("sl-arc", if picture.scene.is_solved { "sl-solution" } else { "sl-current" })}
                    d={format_edges(true)} />
            </>
        }
    });
    let clamp_to_minimap = |position: Point| {
        Point::new(position.x.max(1.0).min(size.width - 1.0), position.y.max(1.0).min(size.height - 1.0))
    };
    html! {
        <div ref={node} class="sl-minimap" title={app.t("camera.overview")} aria-hidden="true">
            if size.width > 0.0 {
                <svg class="sl-drawing sl-dots" viewBox={svg::format_view_box(size)}>
                    {svg::render_rect(
                        "sl-window",
                        Rect {
                            min: clamp_to_minimap(to_minimap(view.min)), max: clamp_to_minimap(to_minimap(view.max))
                        },
                        3.0
                    )}
                    {(*tree).clone()}
                </svg>
            }
        </div>
    }
}
