//! A static picture of the whole tree at a given size.

use super::{render, request};
use crate::layout::Size;
use crate::layout::tree::{Camera, Framing, Picture, Placement, Request, Vertices, Zoom};
use crate::ui::context::AppContext;
use yew::Html;

/// Returns SVG content that shows the tree of the current frame in the rectangle from the origin to `size`.
/// Unless `allows_cards`, every node is a dot.
pub fn render_tree_thumbnail(app: &AppContext, size: Size, allows_cards: bool) -> Option<Html> {
    let framing = Framing { size, zoom: Zoom::Fit, edge_labels: Some(false) };
    let picture = request::with_request(&app.explorer(), app.locale, Vertices::Nodes, |frame, request| {
        // A card of the picture's own size never fits.
        let dots_request = Request { measure_thumbnail: &|_| size, ..*request };
        Picture::new(frame, if allows_cards { request } else { &dots_request }, &framing, None)
    })?;
    let placement = Placement::new(&picture, Camera { centre: picture.scene.bounds.centre() });
    Some(render::render_tree(app, &picture, &placement))
}
