//! The edges of the search tree and the search graph as SVG.

use crate::layout::tree::{ARROWHEAD_LENGTH, Content, Item, Picture, Placement, Route, TreeEdge, Vertices};
use crate::layout::{Point, Rect};
use crate::search::{StateId, Status};
use crate::ui::svg;
use yew::prelude::*;

/// The classes of edges, in painting order.
const EDGE_CLASSES: [&str; 6] =
    ["sl-cross", "sl-arc sl-dropped", "sl-arc", "sl-arc sl-current", "sl-arc sl-reference", "sl-arc sl-solution"];

struct EdgePath {
    class: &'static str,
    /// The indices of the source item and the target item.
    ends: [usize; 2],
    shaft: String,
    /// The path data of the arrowhead, or empty.
    head: String,
}

/// Returns the path data of the polyline `points`, with each corner rounded within `radius` of it.
pub fn format_rounded_polyline(points: &[Point], radius: f64) -> String {
    let Some((&first, &last)) = points.first().zip(points.last()) else { return String::new() };
    let mut path = format!("M{}", svg::format_point(first));
    for &[previous, corner, next] in points.array_windows() {
        let [entry, exit] = [previous, next].map(|end| corner.lerp(end, (radius / (end - corner).length()).min(0.5)));
        path += &format!("L{}Q{} {}", svg::format_point(entry), svg::format_point(corner), svg::format_point(exit));
    }
    format!("{path}L{}", svg::format_point(last))
}

/// Returns the path data of `edge`.
pub fn format_tree_edge(edge: TreeEdge) -> String {
    let [start, top, bottom, end] = edge.0.map(svg::format_point);
    let [first, second] = edge.control_points().map(svg::format_point);
    format!("M{start}L{top}C{first} {second} {bottom}L{end}")
}

fn get_edge_class(item: &Item, is_solved: bool, is_on_reference_path: bool) -> &'static str {
    match item.content {
        _ if item.is_on_path && is_solved => "sl-arc sl-solution",
        _ if is_on_reference_path => "sl-arc sl-reference",
        _ if item.is_on_path => "sl-arc sl-current",
        Content::Node(node) if matches!(node.status, Status::Open | Status::Closed(_)) => "sl-arc",
        _ => "sl-arc sl-dropped",
    }
}

fn is_on_screen(points: &[Point], screen: Rect) -> bool {
    let bounds = Rect::bounding(points.iter().map(|&point| Rect { min: point, max: point }));
    bounds.is_some_and(|bounds| bounds.inflate(2.0).overlaps(screen))
}

/// Returns the edges of `picture` that are on `screen`.
fn list_edge_paths(
    picture: &Picture,
    placement: &Placement,
    screen: Rect,
    reference_path: &[StateId],
) -> Vec<EdgePath> {
    let scene = &picture.scene;
    let is_on_reference_path = scene.find_items_on_path(reference_path);
    let head_length = ARROWHEAD_LENGTH.min(scene.row_gap / 2.0) * placement.scale;
    // A shaft ends inside its arrowhead, so that a wide stroke does not blunt the tip.
    let shaft_inset = 0.6 * head_length;
    let create_cross_edge = |route: &Route| {
        let mut points = placement.project_route(scene, route);
        let &[.., before_tip, tip] = points.as_slice() else { return None };
        points.pop();
        points.push(tip.lerp(before_tip, (shaft_inset / (tip - before_tip).length()).min(1.0)));
        is_on_screen(&points, screen).then(|| EdgePath {
            class: "sl-cross",
            ends: route.ends,
            shaft: format_rounded_polyline(&points, route.corner_radius * placement.scale),
            head: svg::format_arrowhead(tip, tip - before_tip, head_length),
        })
    };
    let create_tree_edge = |(index, item): (usize, &Item)| {
        let mut edge = placement.project_tree_edge(scene, index).filter(|edge| is_on_screen(&edge.0, screen))?;
        let mut head = String::new();
        if scene.vertices == Vertices::States {
            head = svg::format_arrowhead(edge.0[0], Point::new(0.0, -1.0), head_length);
            edge.0[0].y = edge.0[1].y.min(edge.0[0].y + shaft_inset);
        }
        let class = get_edge_class(item, scene.is_solved, is_on_reference_path[index]);
        Some(EdgePath { class, ends: [item.parent?, index], shaft: format_tree_edge(edge), head })
    };
    let tree_edges = scene.items.iter().enumerate().filter_map(create_tree_edge);
    picture.routes.iter().filter_map(create_cross_edge).chain(tree_edges).collect()
}

/// Renders the edges of `picture` that are on `screen`. If `is_merged`, all edges of one class are one path.
/// `reference_path` is the solution of the reference of a user's search, or empty.
pub fn render_edges(
    picture: &Picture,
    placement: &Placement,
    screen: Rect,
    is_merged: bool,
    reference_path: &[StateId],
) -> Html {
    let paths = list_edge_paths(picture, placement, screen, reference_path);
    let render_class = |class: &'static str| {
        let matching = || paths.iter().filter(move |path| path.class == class);
        let render_shaft = |path: &EdgePath| html!(<path class="sl-shaft" data-edge={svg::format_edge_ends(path.ends)} d={path.shaft.clone()} />);
        html! {
            <g {class}>
                if is_merged {
                    <path class="sl-shaft" d={matching().map(|path| path.shaft.as_str()).collect::<String>()} />
                } else {
                    {for matching().map(render_shaft)}
                }
                <path class="sl-head" d={matching().map(|path| path.head.as_str()).collect::<String>()} />
            </g>
        }
    };
    let is_graph = picture.scene.vertices == Vertices::States;
    let class = if is_graph { "sl-graph-edges" } else { "sl-tree-edges" };
    html!(<g {class}>{for EDGE_CLASSES.map(render_class)}</g>)
}
