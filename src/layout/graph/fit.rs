//! The camera that shows a whole graph as legibly as a canvas allows.
//!
//! The axes are scaled independently, and crowded pills are displaced. The stored positions do not change.

use super::relaxation::{Relaxation, SCHEDULES};
use super::scene::MARGIN;
use super::vector::{bounds, gaps, quantile};
use super::{Camera, Detail, GraphModel, GraphScene, is_large};
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Rect, Size};

/// Neighbours are drawn no further apart than this, in pixels before magnification.
const MAX_NEIGHBOR_DISTANCE: f64 = 190.0;
const MAX_MAGNIFICATION: f64 = 1.5;
/// The maximum number of vertices plus edges of a graph whose pills are displaced.
const MAX_RELAXED_ELEMENTS: usize = 160;
/// The number of times that each search places the labels, and the rounds of displacement before each time.
const PLACEMENT_COUNT: usize = 4;
const ROUNDS_PER_PLACEMENT: usize = 1;
/// The maximum number of times that the area for the pills is reduced to make space for curved edges.
const MAX_AREA_REDUCTIONS: usize = 2;
/// The fractions of the canvas that pills may cover: with all values, when magnified, and at most.
const MAX_FULL_DENSITY: f64 = 0.13;
const MAX_MAGNIFIED_DENSITY: f64 = 0.145;
const MAX_DENSITY: f64 = 0.4;
/// A narrower canvas is a thumbnail, whose dots have no text.
const MIN_SPARSE_WIDTH: f64 = 280.0;

/// A camera and its scene.
struct Fit {
    camera: Camera,
    scene: GraphScene,
}

impl Fit {
    /// Returns the distance by which the scene extends beyond each side of the canvas. Negative if it is inside.
    fn compute_overflow(&self) -> Point {
        self.scene.bounds.size().half() - self.camera.viewport.size.half()
    }

    fn is_inside(&self) -> bool {
        let overflow = self.compute_overflow();
        overflow.x <= 0.0 && overflow.y <= 0.0
    }

    fn is_legible(&self) -> bool {
        self.scene.is_legible && self.is_inside()
    }

    fn is_complete(&self) -> bool {
        self.is_legible() && self.scene.has_all_costs()
    }

    /// Returns a value that is greater for a better fit.
    fn compute_rank(&self) -> (bool, bool, usize) {
        (self.is_legible(), self.scene.is_legible, self.scene.edges.iter().filter(|edge| edge.cost.is_some()).count())
    }
}

fn may_displace(model: &GraphModel) -> bool {
    model.graph.vertices.len() + model.graph.edges.len() <= MAX_RELAXED_ELEMENTS
}

fn measure_pills(model: &GraphModel, detail: Detail) -> Vec<Size> {
    model.graph.vertex_ids().map(|vertex| model.measure_reserved_size(vertex, detail)).collect()
}

/// Returns the fraction of a canvas of `size` that the pills cover at `detail`.
fn compute_density(model: &GraphModel, detail: Detail, size: Size) -> f64 {
    let area: f64 = measure_pills(model, detail).iter().map(|pill| pill.width * pill.height).sum();
    area / (size.width * size.height).max(1.0)
}

/// Returns the viewport of `size` that centres the stored positions in `available_size`. One axis is scaled at most
/// `max_stretch` times as much as the other.
fn fit_positions(model: &GraphModel, size: Size, available_size: Size, max_stretch: f64) -> Viewport {
    let extent = bounds(model.positions.iter().copied());
    let Some(gap) = quantile(gaps(&model.positions), 0.5) else {
        return Viewport::from_centre(size, Point::new(1.0, 1.0), extent.centre());
    };
    let x = (available_size.width.max(1.0) / extent.size().width).min(MAX_NEIGHBOR_DISTANCE / gap);
    let y = (available_size.height.max(1.0) / extent.size().height).min(MAX_NEIGHBOR_DISTANCE / gap);
    Viewport::from_centre(size, Point::new(x.min(y * max_stretch), y.min(x * max_stretch)), extent.centre())
}

/// Returns the best layout found for pills of `sizes` inside `area`. `camera` gives their undisplaced positions.
/// It tries at most the first `search_count` schedules.
fn displace_pills(model: &GraphModel, camera: &Camera, sizes: &[Size], area: Rect, search_count: usize) -> Fit {
    let edges = &model.graph.edges;
    let viewport = camera.viewport;
    let create_fit = |centres: &[Point]| {
        let pairs = centres.iter().zip(model.positions.iter());
        let displacements = pairs.map(|(&centre, &position)| viewport.to_content(centre) - position).collect();
        let mut camera = Camera::new(model, viewport, camera.detail, camera.magnification, displacements);
        let scene = GraphScene::new(edges, &camera.compute_centres(model), Some(sizes));
        camera.viewport.offset = viewport.size.half() - scene.bounds.centre();
        Fit { camera, scene }
    };
    let targets: Vec<Point> = model.positions.iter().map(|&position| viewport.to_screen(position)).collect();
    let search_count = if may_displace(model) { search_count } else { 0 };
    let mut best_fit: Option<Fit> = None;
    for &schedule in &SCHEDULES[..search_count] {
        let mut relaxation = Relaxation::new(edges, &targets, sizes, area, schedule);
        for _ in 0..PLACEMENT_COUNT {
            relaxation.run_rounds(ROUNDS_PER_PLACEMENT);
            let fit = create_fit(&relaxation.centres);
            if fit.scene.is_legible && fit.scene.has_all_costs() {
                return fit;
            }
            relaxation.reweight(&fit.scene);
            if best_fit.as_ref().is_none_or(|best_fit| fit.compute_rank() > best_fit.compute_rank()) {
                best_fit = Some(fit);
            }
        }
    }
    best_fit.unwrap_or_else(|| create_fit(&targets))
}

/// Lays out pills at `detail` on a canvas of `size` pixels after `magnification`.
fn fit_pills(model: &GraphModel, size: Size, detail: Detail, magnification: f64, search_count: usize) -> Fit {
    let size = Size::new(size.width / magnification, size.height / magnification);
    let sizes = measure_pills(model, detail);
    let widest = sizes.iter().map(|pill| pill.width).fold(0.0, f64::max);
    let tallest = sizes.iter().map(|pill| pill.height).fold(0.0, f64::max);
    // A crowded graph needs the whole canvas more than it needs its proportions or a margin.
    let is_crowded = compute_density(model, detail, size) > MAX_MAGNIFIED_DENSITY * 1.01;
    let (max_stretch, padding) = if is_crowded { (4.0, 0.5) } else { (1.6, 6.0) };
    let fit_area = |area: Rect| {
        let available_size = Size::new(area.size().width - widest, area.size().height - tallest);
        let viewport = fit_positions(model, size, available_size, max_stretch);
        displace_pills(
            model,
            &Camera::new(model, viewport, detail, magnification, Vec::new()),
            &sizes,
            area,
            search_count,
        )
    };
    let mut area = Rect { min: MARGIN, max: size.half() * 2.0 - MARGIN }.inflate(-padding);
    let mut fit = fit_area(area);
    // Self-loops and curved edges may extend beyond the pills.
    for _ in 0..MAX_AREA_REDUCTIONS {
        if fit.is_inside() || !fit.scene.is_legible {
            break;
        }
        let overflow = fit.compute_overflow();
        let inset = Point::new((overflow.x + 2.0).max(0.0), (overflow.y + 2.0).max(0.0)) * 1.5;
        area = Rect { min: area.min + inset, max: area.max - inset };
        fit = fit_area(area);
    }
    fit
}

/// Returns the most detailed legible layout of pills on a canvas of `size`, if there is one.
fn find_legible_fit(model: &GraphModel, size: Size) -> Option<Fit> {
    let density = compute_density(model, Detail::Brief, size);
    if density > MAX_DENSITY {
        return None;
    }
    let full_density = compute_density(model, Detail::Full, size);
    let max_magnification = (size.width / 300.0).min(size.height / 220.0).clamp(1.0, MAX_MAGNIFICATION);
    let mut candidates = Vec::new();
    if full_density <= MAX_FULL_DENSITY {
        candidates.push((Detail::Full, (MAX_FULL_DENSITY / full_density).sqrt().min(max_magnification)));
    }
    let magnification = (MAX_MAGNIFIED_DENSITY / density).sqrt().min(max_magnification);
    if magnification > 1.04 {
        candidates.push((Detail::Brief, magnification));
    }
    let mut fits =
        candidates.into_iter().map(|(detail, magnification)| fit_pills(model, size, detail, magnification, 1));
    let complete_fit = fits.find(Fit::is_complete);
    complete_fit.or_else(|| Some(fit_pills(model, size, Detail::Brief, 1.0, SCHEDULES.len())).filter(Fit::is_legible))
}

/// Returns the camera that shows the whole graph on a canvas of `size`: as pills if they are legible, else as dots.
pub fn fit_camera(model: &GraphModel, size: Size) -> Camera {
    let fit = if is_large(&model.graph) { None } else { find_legible_fit(model, size) };
    fit.map(|fit| fit.camera).unwrap_or_else(|| {
        let available_size = Size::new(size.width - 2.0 * MARGIN.x - 14.0, size.height - 2.0 * MARGIN.y - 14.0);
        let detail = if size.width < MIN_SPARSE_WIDTH { Detail::Dots } else { Detail::Sparse };
        Camera::new(model, fit_positions(model, size, available_size, 1.0), detail, 1.0, Vec::new())
    })
}

/// Returns a legible camera for the first of `sizes` that has one, or `None` if none has or the graph is too large.
/// If `needs_all_costs`, every cost must have space too.
pub fn fit_first_legible(
    model: &GraphModel,
    sizes: impl IntoIterator<Item = Size>,
    needs_all_costs: bool,
) -> Option<Camera> {
    if !may_displace(model) {
        return None;
    }
    let mut fits = sizes.into_iter().filter_map(|size| find_legible_fit(model, size));
    fits.find(|fit| fit.is_complete() || !needs_all_costs).map(|fit| fit.camera)
}

/// Returns a legible camera that shows a part of a graph that is illegible as a whole on a canvas of `size`.
pub fn fit_partial_camera(model: &GraphModel, size: Size) -> Option<Camera> {
    let side = (size.width * size.height).sqrt();
    let sizes = [1.3, 1.8, 2.6].map(|factor| Size::new(size.width.max(side * factor), size.height.max(side * factor)));
    Some(fit_first_legible(model, sizes, false)?.resize(size))
}
