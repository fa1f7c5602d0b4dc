//! The mapping from a graph's stored positions to the screen, and the detail that is legible there.

use super::{Detail, GraphModel, GraphScene, is_large};
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Rect, Size};
use crate::problems::graph::{Graph, VertexId};
use std::rc::Rc;

#[derive(Clone)]
pub struct Camera {
    pub viewport: Viewport,
    pub detail: Detail,
    /// An additional scale that also applies to text. The other fields are in pixels before magnification.
    pub magnification: f64,
    /// The horizontal scale and the graph for which the camera was created.
    fitted_scale: f64,
    fitted_graph: Rc<Graph>,
    /// The offset of each vertex of `fitted_graph` from its stored position, in graph coordinates. May be empty.
    displacements: Rc<[Point]>,
}

impl Camera {
    /// Creates a camera that draws each vertex of `model` at its position plus its entry of `displacements`, if any.
    pub fn new(
        model: &GraphModel,
        viewport: Viewport,
        detail: Detail,
        magnification: f64,
        displacements: Vec<Point>,
    ) -> Camera {
        Camera {
            viewport,
            detail,
            magnification,
            fitted_scale: viewport.scale.x,
            fitted_graph: model.graph.clone(),
            displacements: displacements.into(),
        }
    }

    /// Returns a value that is equal for two cameras if they differ only by a pan, which does not affect the scene.
    pub fn layout_key(&self) -> impl PartialEq + use<> {
        (self.viewport.scale, self.detail, self.displacements.clone())
    }

    /// Returns the displacement of `vertex` of `graph`, which may have been edited since the camera was created.
    fn find_displacement(&self, graph: &Graph, vertex: VertexId) -> Option<Point> {
        let fitted_vertex = self.fitted_graph.vertices.get(vertex.index());
        let find_renamed = || fitted_vertex.filter(|old| graph.find_vertex(&old.name).is_none()).map(|_| vertex);
        let original = self.fitted_graph.find_vertex(&graph.vertex(vertex).name).or_else(find_renamed)?;
        self.displacements.get(original.index()).copied()
    }

    /// Returns the position at which each vertex of `model` is drawn, in graph coordinates.
    pub fn compute_positions(&self, model: &GraphModel) -> Rc<[Point]> {
        if self.displacements.is_empty() || is_large(&model.graph) {
            return model.positions.clone();
        }
        let displacement = |vertex| self.find_displacement(&model.graph, vertex).unwrap_or_default();
        model.graph.vertex_ids().map(|vertex| model.positions[vertex.index()] + displacement(vertex)).collect()
    }

    /// Returns the centre of each vertex of `model`, in scene coordinates.
    pub(super) fn compute_centres(&self, model: &GraphModel) -> Vec<Point> {
        let scale = self.viewport.scale;
        self.compute_positions(model).iter().map(|point| Point::new(point.x * scale.x, point.y * scale.y)).collect()
    }

    /// Lays out the whole of a graph that is not large.
    pub(super) fn build_scene(&self, model: &GraphModel) -> GraphScene {
        let measure = |vertex| model.measure_reserved_size(vertex, self.detail);
        let sizes: Option<Vec<Size>> =
            (self.detail >= Detail::Brief).then(|| model.graph.vertex_ids().map(measure).collect());
        GraphScene::new(&model.graph.edges, &self.compute_centres(model), sizes.as_deref())
    }

    /// Returns the camera for a canvas of `size` pixels after magnification.
    #[must_use]
    pub fn resize(mut self, size: Size) -> Camera {
        self.viewport.size = Size::new(size.width / self.magnification, size.height / self.magnification);
        self
    }

    /// Zooms by `factor` about `anchor`, and selects the detail for the new scale. Zooming in never loses detail.
    #[must_use]
    pub fn zoom(self, model: &GraphModel, factor: f64, anchor: Point) -> Camera {
        let zoom = self.viewport.scale.x / self.fitted_scale;
        let max_zoom = (model.graph.vertices.len() as f64).max(200.0);
        let factor = (zoom * factor).clamp(0.25, max_zoom.max(zoom)) / zoom;
        let viewport = self.viewport.zoom_to(self.viewport.scale * factor, anchor);
        let min_detail = if factor >= 1.0 { self.detail.max(Detail::Sparse) } else { Detail::Sparse };
        let zoomed = |detail| Camera { viewport, detail, ..self.clone() };
        let is_legible = |camera: &Camera| {
            let scene = camera.build_scene(model);
            scene.is_legible && (camera.detail == Detail::Brief || scene.has_all_costs())
        };
        let details = [Detail::Full, Detail::Brief].into_iter();
        let mut candidates = details.filter(|&detail| detail > min_detail && !is_large(&model.graph)).map(zoomed);
        candidates.find(is_legible).unwrap_or_else(|| zoomed(min_detail))
    }

    /// Returns the offset that centres the scene position `point`, as far as the graph's `bounds` allow.
    pub fn compute_centering_offset(&self, point: Point, bounds: Rect) -> Point {
        let half = self.viewport.size.half();
        let offset_along = |axis: fn(Point) -> f64| {
            let min_offset = 2.0 * axis(half) - axis(bounds.max);
            let max_offset = -axis(bounds.min);
            if min_offset < max_offset {
                (axis(half) - axis(point)).clamp(min_offset, max_offset)
            } else {
                min_offset.midpoint(max_offset)
            }
        };
        Point::new(offset_along(|point| point.x), offset_along(|point| point.y))
    }
}
