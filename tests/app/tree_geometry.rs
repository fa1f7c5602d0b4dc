//! Shared setup and assertions for the geometry of trees, search graphs and state spaces.

use searchlab::i18n::Lang;
use searchlab::layout::line_labels::crosses_rect;
use searchlab::layout::tree::{DroppedSuccessors, Framing, Picture, Request, TreeEdge, Vertices, Zoom};
use searchlab::layout::{Point, Rect, Size, text_width};
use searchlab::problems::AnyProblem;
use searchlab::search::StateId;

/// The picture at 1366×768, at 1024×768 with one and with both side panels, and on two phones.
pub const PICTURE_SIZES: [Size; 5] = [
    Size::new(824.0, 455.0),
    Size::new(770.0, 455.0),
    Size::new(520.0, 455.0),
    Size::new(390.0, 480.0),
    Size::new(360.0, 480.0),
];

pub fn measure_name(problem: &AnyProblem, state: StateId) -> Size {
    Size::new(text_width(&problem.short_name(state), 15.0) + 8.0, 20.0)
}

/// Approximates the thumbnails of `ui`, which is compiled only for wasm. The browser tests measure the real ones.
pub fn measure_thumbnail(problem: &AnyProblem, state: StateId) -> Size {
    let name = measure_name(problem, state);
    match problem {
        AnyProblem::Puzzle(_) => Size::new(54.0, 51.0),
        AnyProblem::Graph(_) | AnyProblem::Maze(_) => name,
        _ => Size::new(name.width.max(52.0), 56.0),
    }
}

/// Calls `lay_out` with the request that a view of `problem` makes by default.
pub fn with_request<T>(problem: &AnyProblem, vertices: Vertices, lay_out: impl FnOnce(Request) -> T) -> T {
    lay_out(Request {
        vertices,
        dropped_successors: DroppedSuccessors::None,
        untried: false,
        focus: None,
        folded: &Default::default(),
        problem,
        locale: Lang::En.into(),
        measure_thumbnail: &|state| measure_thumbnail(problem, state),
    })
}

pub fn create_framing(size: Size, zoom: Zoom) -> Framing {
    Framing { size, zoom, edge_labels: None }
}

/// A rectangle that nothing else may overlap, with the index of its node if it belongs to one.
pub type Part = (Option<usize>, Rect);

/// Asserts that `parts` and `edges` lie within `bounds`, that parts of different nodes do not overlap, and that each
/// edge touches its two `outlines` and crosses no part.
pub fn assert_disjoint(
    parts: &[Part],
    outlines: &[Rect],
    edges: &[([usize; 2], Vec<Point>)],
    bounds: Rect,
    context: &str,
) {
    let bounds = bounds.inflate(0.01);
    for (index, &(owner, rect)) in parts.iter().enumerate() {
        assert!(rect.union(bounds) == bounds, "{context}: a part of node {owner:?} is clipped");
        for &(other_owner, other) in &parts[..index] {
            let is_same_node = owner.is_some() && owner == other_owner;
            assert!(is_same_node || !rect.overlaps(other), "{context}: nodes {owner:?} and {other_owner:?} overlap");
        }
    }
    for (ends, points) in edges {
        assert!(points.iter().all(|&point| bounds.contains(point)), "{context}: edge {ends:?} is clipped");
        assert!(outlines[ends[0]].inflate(2.0).contains(points[0]), "{context}: edge {ends:?} has a detached source");
        let end = points[points.len() - 1];
        assert!(outlines[ends[1]].inflate(2.0).contains(end), "{context}: edge {ends:?} has a detached target");
        let extent = Rect::bounding(points.iter().map(|&point| Rect { min: point, max: point })).unwrap();
        for &(owner, rect) in parts.iter().filter(|(_, rect)| rect.overlaps(extent)) {
            assert!(!crosses_rect(points, rect.inflate(-0.01)), "{context}: edge {ends:?} crosses node {owner:?}");
        }
    }
}

/// Asserts that no label of `picture` overlaps a label, node or edge, and that no edge passes behind a node.
pub fn assert_legible(picture: &Picture, context: &str) {
    let scene = &picture.scene;
    assert!(picture.scale >= 1.0, "{context}: text is scaled down");
    let mut parts: Vec<Part> = picture.edge_labels.iter().map(|label| (None, label.rect)).collect();
    let mut edges: Vec<_> = picture.routes.iter().map(|route| (route.ends, route.points.clone())).collect();
    for (index, item) in scene.items.iter().enumerate() {
        // A dot that is narrower than 3 px is drawn larger than its extent, and may touch its neighbours.
        if item.card.is_dot && item.card.labels.is_empty() {
            parts.push((Some(index), item.extent()));
        } else {
            parts.extend(item.list_parts().map(|rect| (Some(index), rect)));
        }
        for (label_index, (_, label)) in item.card.labels.iter().enumerate() {
            let mut others = item.card.labels[..label_index].iter().map(|&(_, rect)| rect).chain(item.card.badge);
            assert!(!others.any(|other| other.overlaps(label.inflate(-0.01))), "{context}: labels of {index} overlap");
        }
        let edge = item.parent.zip(TreeEdge::from_scene(scene, index));
        edges.extend(edge.map(|(parent, edge)| ([parent, index], edge.to_polyline())));
    }
    let outlines: Vec<Rect> = scene.items.iter().map(|item| item.rect()).collect();
    assert_disjoint(&parts, &outlines, &edges, scene.bounds.inflate(1.5), context);
}
