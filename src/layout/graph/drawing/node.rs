//! The shape and text of one vertex at one step.

use super::{DrawingInput, ParentPointer};
use crate::layout::graph::model::{
    FONT_SIZE, LINE_HEIGHT, RING_GAP, START_MARKER_WIDTH, VALUE_GAP, measure_name, measure_values,
};
use crate::layout::graph::obstacles::Obstacles;
use crate::layout::graph::vector::{find_min_by_score, heading};
use crate::layout::graph::{Detail, Outline, TextKind};
use crate::layout::{Point, Rect, Size, text_width};
use crate::problems::graph::VertexId;

const START_CORNER_RADIUS: f64 = 2.0;
/// The minimum radius of the dot of a start, a goal or the current vertex.
const MIN_NOTABLE_DOT_RADIUS: f64 = 4.0;
/// The directions tried for the edge handle, as fractions of a full turn from the right. Best first.
const HANDLE_HEADINGS: [f64; 8] = [0.0, 0.5, 0.25, 0.75, 0.08, 0.42, 0.92, 0.58];

#[derive(Clone, Debug, PartialEq)]
pub struct NodeText {
    pub kind: TextKind,
    pub content: String,
    pub bounds: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeDrawing {
    pub vertex: VertexId,
    /// The CSS class of its search status.
    pub class: &'static str,
    pub is_on_solution: bool,
    /// See [`crate::layout::graph::VertexMark::is_expected`].
    pub is_expected: bool,
    /// A start has square corners.
    pub outline: Outline,
    /// The second outline of a goal.
    pub ring: Option<Outline>,
    /// The tip of the triangle before the name of a start.
    pub start_marker: Option<Point>,
    /// The name, followed by the values. Empty for a dot.
    pub texts: Vec<NodeText>,
    /// The bounds and the number of its expansion order.
    pub badge: Option<(Rect, u32)>,
    pub pointer: Option<ParentPointer>,
    /// The centre of the handle from which the editor drags a new edge.
    pub handle: Point,
}

impl NodeDrawing {
    pub const HANDLE_RADIUS: f64 = 8.0;

    fn new(
        DrawingInput { model, marks, .. }: DrawingInput,
        vertex: VertexId,
        centre: Point,
        size: Size,
    ) -> NodeDrawing {
        let mut outline = Outline::from_center_size(centre, size);
        if model.graph.starts.contains(&vertex) {
            outline.corner_radius = outline.corner_radius.min(START_CORNER_RADIUS);
        }
        NodeDrawing {
            vertex,
            class: marks.get_vertex_class(vertex),
            is_on_solution: false,
            is_expected: marks.vertex(vertex).is_expected,
            outline,
            ring: model.graph.goals.contains(&vertex).then(|| outline.inflate(RING_GAP)),
            start_marker: None,
            texts: Vec::new(),
            badge: None,
            pointer: None,
            handle: centre + Point::new(size.width / 2.0 + Self::HANDLE_RADIUS, 0.0),
        }
    }

    pub(super) fn new_dot(input: DrawingInput, vertex: VertexId) -> NodeDrawing {
        let graph = &input.model.graph;
        let is_notable =
            input.marks.current == Some(vertex) || graph.starts.contains(&vertex) || graph.goals.contains(&vertex);
        let diameter = 2.0 * input.scene.radius.max(if is_notable { MIN_NOTABLE_DOT_RADIUS } else { 0.0 });
        NodeDrawing::new(input, vertex, input.scene.centre(vertex), Size::new(diameter, diameter))
    }

    pub(super) fn new_pill(input: DrawingInput, vertex: VertexId, shows_values: bool) -> NodeDrawing {
        let DrawingInput { model, scene, marks, .. } = input;
        let values =
            if shows_values { model.format_values(vertex, &marks.vertex(vertex), scene.detail) } else { Vec::new() };
        let values_width = measure_values(&values);
        let size = model.measure_pill(vertex, values_width);
        let mut centre = scene.centre(vertex);
        if scene.detail == Detail::Sparse {
            // The scene has reserved only the space of a dot, so a pill at its border moves inwards.
            let half = size.half() + Point::new(RING_GAP, RING_GAP);
            let (min, max) = (scene.bounds.min + half, scene.bounds.max - half);
            let clamp = |value: f64, min: f64, max: f64| if min < max { value.clamp(min, max) } else { value };
            centre = Point::new(clamp(centre.x, min.x, max.x), clamp(centre.y, min.y, max.y));
        }
        let mut node = NodeDrawing::new(input, vertex, centre, size);
        let mut add_text = |kind, content, min: Point, width| {
            let bounds = Rect { min, max: min + Point::new(width, LINE_HEIGHT) };
            node.texts.push(NodeText { kind, content, bounds });
        };
        let name = model.format_name(vertex);
        let name_width = measure_name(&name);
        let name_top = centre.y - if values.is_empty() { LINE_HEIGHT / 2.0 } else { LINE_HEIGHT };
        let name_left = centre.x + model.measure_name_row(vertex) / 2.0 - name_width;
        add_text(TextKind::Name, name, Point::new(name_left, name_top), name_width);
        let mut left = centre.x - values_width / 2.0;
        for (kind, content) in values {
            let width = text_width(&content, FONT_SIZE);
            add_text(kind, content, Point::new(left, centre.y), width);
            left += width + VALUE_GAP;
        }
        let marker_tip = Point::new(name_left - START_MARKER_WIDTH / 3.0, name_top + LINE_HEIGHT / 2.0);
        node.start_marker = model.graph.starts.contains(&vertex).then_some(marker_tip);
        node
    }

    pub fn is_dot(&self) -> bool {
        self.texts.is_empty()
    }

    /// Returns the outermost outline, at which edges end.
    pub fn border(&self) -> Outline {
        self.ring.unwrap_or(self.outline)
    }

    /// Moves the edge handle to the side that is clearest of `obstacles`, in which this node is vertex `index`.
    pub(super) fn position_handle(&mut self, index: usize, obstacles: &Obstacles, frame: Rect) {
        let orbit = self.border().inflate(Self::HANDLE_RADIUS);
        let candidates = HANDLE_HEADINGS.into_iter().map(|turns| {
            let centre = orbit.border_point(heading(turns));
            let bounds = Rect { min: centre, max: centre }.inflate(Self::HANDLE_RADIUS);
            let is_hidden = !frame.contains(centre) || obstacles.overlaps_vertex(bounds.inflate(4.0), Some(index));
            let covers_badge = self.badge.is_some_and(|(badge, _)| badge.overlaps(bounds));
            let covers_content = covers_badge || obstacles.overlaps_edge(bounds, None);
            (centre, 2.0 * f64::from(is_hidden) + f64::from(covers_content))
        });
        self.handle = find_min_by_score(candidates).unwrap_or(self.handle);
    }
}
