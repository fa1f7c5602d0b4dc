//! Lays out a question's graph so that every name, h value and cost is legible.

use crate::layout::graph::{Camera, Detail, GraphModel, VisibleScene, fit_camera, fit_first_legible};
use crate::layout::{Point, Rect, Size};
use crate::problems::graph::{Graph, VertexId};
use std::rc::Rc;

/// The canvas sizes tried, as multiples of the preferred one. A narrow screen has spare height, so that grows first.
const SIZE_FACTORS: [(f64, f64); 6] = [(1.0, 1.0), (1.0, 1.3), (1.0, 1.7), (1.0, 2.2), (1.4, 2.2), (2.0, 2.8)];
/// The maximum number of times that a graph which fits none of those sizes is scaled up.
const MAX_ENLARGEMENTS: usize = 8;

pub struct QuestionLayout {
    pub model: GraphModel,
    pub scene: VisibleScene,
    pub magnification: f64,
}

/// Returns a camera for a graph that has no legible fit, by enlarging it.
fn enlarge_until_legible(model: &GraphModel, size: Size) -> Camera {
    let mut camera = fit_camera(model, size);
    camera.detail = Detail::Brief;
    for _ in 0..MAX_ENLARGEMENTS {
        let scene = VisibleScene::new(model, &camera, Rect::default());
        if scene.is_legible() && scene.has_all_costs() {
            break;
        }
        camera.viewport = camera.viewport.zoom_to(camera.viewport.scale * 1.2, Point::default());
    }
    camera
}

/// Lays out `graph` with `values`, if any, below the vertex names. Exceeds `width` rather than omit a label.
pub fn build_layout(graph: &Rc<Graph>, values: &[String], width: f64) -> QuestionLayout {
    let values = values.to_vec();
    let model =
        GraphModel::new(graph, Some(Box::new(move |vertex: VertexId| values.get(vertex.index()).cloned())), None);
    let height = if graph.vertices.len() > 12 { width * 0.8 } else { (width * 0.8).min(330.0) };
    let sizes = SIZE_FACTORS.map(|(x, y)| Size::new(width * x, height * y));
    let camera = fit_first_legible(&model, sizes, true)
        .unwrap_or_else(|| enlarge_until_legible(&model, Size::new(width, height * 1.5)));
    let scene = VisibleScene::new(&model, &camera, Rect::default());
    QuestionLayout { model, scene, magnification: camera.magnification }
}
