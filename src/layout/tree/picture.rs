//! Everything that the tree view draws for one frame, canvas size and zoom.

use super::edges::{EdgeLabel, position_edge_labels};
use super::fitting::{Fit, Fitter, MIN_CAPTION_ZOOM};
use super::forest::Forest;
use super::routing::{Route, route_cross_edges};
use super::template::Template;
use super::{CaptionStyle, MAX_FULL_TREE_SIZE, Request, Scene, Shape, Vertices};
use crate::layout::Size;
use crate::search::{Frame, FrameData, Step};

/// The height of the minimap, which takes that space from the canvas.
pub const MINIMAP_HEIGHT: f64 = 48.0;
/// How much height a canvas may gain without being laid out again.
pub const MAX_UNUSED_HEIGHT: f64 = 50.0;
/// A lower canvas has no minimap.
const MIN_HEIGHT_WITH_MINIMAP: f64 = 300.0;
/// The maximum scale of a tree whose final size is known, and of one that may still grow.
const MAX_FINAL_SCALE: f64 = 1.5;
const MAX_GROWING_SCALE: f64 = 1.1;
/// The maximum number of steps whose scenes are merged into a [`RunLayout`].
const MAX_MERGED_STEPS: u32 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Zoom {
    /// `Legible` during the run, and `Fit` at the end of a run whose tree is drawn completely.
    #[default]
    Auto,
    /// Cards: the whole tree if it fits, and otherwise the part around the focus.
    Legible,
    /// The whole scene, as dots if necessary.
    Fit,
    /// A zoom level. From 1 it is the scale of the cards, and lower levels have less detail.
    Manual(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The space for the canvas and the minimap together.
    pub size: Size,
    pub zoom: Zoom,
    /// The user's choice of whether edges are labelled. With `None`, they are if there is space.
    pub edge_labels: Option<bool>,
}

impl Framing {
    /// Returns the size for which to lay out a canvas of `size` that was last laid out for `previous`. A slightly
    /// taller canvas keeps its layout, so that nodes do not move whenever the sentence below gains or loses a line.
    pub fn stabilize_size(previous: Size, size: Size) -> Size {
        let is_slightly_taller = (0.0..=MAX_UNUSED_HEIGHT).contains(&(size.height - previous.height));
        if size.width == previous.width && is_slightly_taller { previous } else { size }
    }

    fn create_fitter<'a>(&self, template: &'a Template, max_scale: f64) -> Fitter<'a> {
        Fitter { skeleton: &template.skeleton, viewport: self.size, max_scale, edge_labels: self.edge_labels }
    }
}

/// One layout for all steps of a small run or iteration, so that no node moves during playback.
#[derive(Debug, PartialEq)]
pub struct RunLayout {
    template: Template,
    fit: Fit,
}

impl RunLayout {
    /// Lays out the iteration that contains `frame`. Returns `None` if it is still being computed or its cards do not
    /// fit. The layout reveals later steps.
    pub fn new(frame: Frame, request: &Request, framing: &Framing) -> Option<RunLayout> {
        let run = frame.run;
        let end = run.iteration_end(frame.step());
        let is_recorded = end < run.step_count() || run.stop_reason().is_some();
        if !is_recorded || run.tree_size(end, run.counts(end)) > MAX_FULL_TREE_SIZE {
            return None;
        }
        let request = Request { focus: None, ..*request };
        let build_scene = |step| Scene::new(Frame { run, data: &FrameData::new(run, step, None) }, &request);
        // A depth is evident from the row, so fixed positions take precedence over a caption that repeats it.
        let needs_captions = !run.config().strategy.algorithm.compares_depth();
        let fit_template = |template: &mut Template| {
            template.clear_priorities();
            framing.create_fitter(template, MAX_FINAL_SCALE).fit_cards(needs_captions)
        };
        let mut template = Template::from_scene(&build_scene(end));
        fit_template(&mut template)?;
        let earlier_steps = (end.0.saturating_sub(MAX_MERGED_STEPS)..end.0).map(Step);
        for step in earlier_steps.filter(|&step| run.iteration_end(step) == end) {
            template.add_scene(&build_scene(step));
        }
        Some(RunLayout { fit: fit_template(&mut template)?, template })
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Picture {
    pub scene: Scene,
    /// The edges of the search graph that are not in the search tree.
    pub routes: Vec<Route>,
    /// The labels of the search graph's edges. In a tree, each card holds the label of its own edge.
    pub edge_labels: Vec<EdgeLabel>,
    pub shows_edge_labels: bool,
    /// The size of the canvas, without the minimap.
    pub viewport: Size,
    pub has_minimap: bool,
    pub scale: f64,
    pub zoom_level: f64,
    /// Whether the scene was laid out to fit in the viewport, so that zooming out would show no more.
    pub is_fitted: bool,
    /// Whether the nodes have the positions that they have at every step.
    pub has_run_layout: bool,
    /// Whether the cards have captions.
    pub has_captions: bool,
}

/// Returns the scene of `frame`, and a template in which successors that are generated one at a time have their
/// end-of-step positions. `forests` holds the forest of `frame` and, within a step, that of the completed step.
fn build_scene(forests: &(Forest, Option<Forest>), request: &Request, sibling_levels: u32) -> (Scene, Template) {
    let scene = Scene::from_forest(&forests.0, request, sibling_levels);
    let mut template = Template::default();
    if let Some(completed) = &forests.1 {
        template.add_scene(&Scene::from_forest(completed, request, sibling_levels));
    }
    template.add_scene(&scene);
    (scene, template)
}

impl Picture {
    /// Lays out `frame`. `run_layout` must have been made with the same `request`, size and edge labels.
    pub fn new(frame: Frame, request: &Request, framing: &Framing, run_layout: Option<&RunLayout>) -> Picture {
        let completed_data = frame.data.progress.is_some().then(|| FrameData::new(frame.run, frame.step(), None));
        let create_forest = |frame| Forest::new(frame, request.vertices, request.untried);
        let forests =
            (create_forest(frame), completed_data.as_ref().map(|data| create_forest(Frame { data, ..frame })));
        let (mut scene, template) = build_scene(&forests, request, u32::MAX);
        let zoom = match framing.zoom {
            Zoom::Auto if frame.is_last() && scene.is_small => Zoom::Fit,
            zoom => zoom,
        };
        let manual_level = if let Zoom::Manual(level) = zoom { Some(level) } else { None };

        if let Some(layout) = run_layout.filter(|layout| layout.template.position_scene(&mut scene, &layout.fit)) {
            let picture = Picture::from_fit(scene, &layout.fit, framing, manual_level);
            return Picture { has_run_layout: true, ..picture };
        }
        let fitter = framing.create_fitter(&template, MAX_GROWING_SCALE);
        let adds_captions = |fit: &Fit| {
            fit.arrangement.detail.shape == Shape::Card(CaptionStyle::Hidden) && manual_level >= Some(MIN_CAPTION_ZOOM)
        };
        let card_fit = if scene.is_small || zoom == Zoom::Fit { fitter.fit_cards(false) } else { None };
        if let Some(fit) = card_fit.filter(|fit| !adds_captions(fit)) {
            template.position_scene(&mut scene, &fit);
            return Picture::from_fit(scene, &fit, framing, manual_level);
        }

        // The overview of a large run is useful even if the part of it that is in the scene fits.
        let has_space = framing.size.height >= MIN_HEIGHT_WITH_MINIMAP;
        let reduced_height = framing.size.height - if has_space { MINIMAP_HEIGHT } else { 0.0 };
        let reduced = Framing { size: Size::new(framing.size.width, reduced_height), ..*framing };
        let level = if zoom == Zoom::Fit { 0.0 } else { manual_level.unwrap_or(1.0) };
        if level < MIN_CAPTION_ZOOM {
            let has_minimap = has_space && !scene.is_small;
            let framing = if has_minimap { &reduced } else { framing };
            let fit = framing.create_fitter(&template, 1.0).fit_dots();
            if level <= fit.zoom_level() {
                template.position_scene(&mut scene, &fit);
                return Picture { has_minimap, ..Picture::from_fit(scene, &fit, framing, None) };
            }
        }
        let picture = Picture::from_overflow(&forests, (scene, template), request, &reduced, level);
        Picture { has_minimap: has_space, ..picture }
    }

    /// Lays out a scene that need not fit at `zoom_level`. While cards have captions, the focus's siblings are folded
    /// until the focus and its parent fit in the viewport together.
    fn from_overflow(
        forests: &(Forest, Option<Forest>),
        (mut scene, mut template): (Scene, Template),
        request: &Request,
        framing: &Framing,
        zoom_level: f64,
    ) -> Picture {
        let (min_cost, max_cost) = request.problem.definition().cost_range();
        let prefers_edge_labels = min_cost != max_cost || framing.size.height >= 560.0;
        let mut sibling_levels = [3, 2, 1, 0].into_iter();
        loop {
            let fit = framing.create_fitter(&template, 1.0).zoom_to(zoom_level, prefers_edge_labels);
            template.position_scene(&mut scene, &fit);
            let [_, with_parent, _] = scene.focus_regions();
            let shows_parent = with_parent.size().width <= framing.size.width - 2.0 * super::camera::MARGIN;
            match sibling_levels.next().filter(|_| zoom_level >= MIN_CAPTION_ZOOM && !shows_parent) {
                Some(levels) => (scene, template) = build_scene(forests, request, levels),
                None => {
                    return Picture { is_fitted: false, zoom_level, ..Picture::from_fit(scene, &fit, framing, None) };
                }
            }
        }
    }

    /// Completes `scene`, which is positioned by `fit`. A `manual_level` above that of `fit` magnifies it.
    fn from_fit(scene: Scene, fit: &Fit, framing: &Framing, manual_level: Option<f64>) -> Picture {
        let detail = fit.arrangement.detail;
        let routes = route_cross_edges(&scene);
        let has_routed_labels = detail.shows_edge_labels && scene.vertices == Vertices::States;
        let zoom_level = fit.zoom_level().max(manual_level.unwrap_or_default());
        let scale = fit.scale.max(zoom_level);
        Picture {
            edge_labels: if has_routed_labels { position_edge_labels(&scene, &routes) } else { Vec::new() },
            scene,
            routes,
            shows_edge_labels: detail.shows_edge_labels,
            viewport: framing.size,
            has_minimap: false,
            scale,
            zoom_level,
            is_fitted: scale <= fit.scale,
            has_run_layout: false,
            has_captions: matches!(detail.shape, Shape::Card(style) if style != CaptionStyle::Hidden),
        }
    }

    /// Lays out `frame` with full detail on a canvas of its own size, for export and printing.
    pub fn new_figure(frame: Frame, request: &Request) -> Picture {
        let mut scene = Scene::new(frame, request);
        let template = Template::from_scene(&scene);
        let unbounded = Framing { size: Size::new(f64::MAX, f64::MAX), zoom: Zoom::Legible, edge_labels: Some(true) };
        let fit = unbounded.create_fitter(&template, 1.0).zoom_to(1.0, true);
        template.position_scene(&mut scene, &fit);
        let size = scene.bounds.inflate(24.0).size();
        Picture { has_run_layout: true, ..Picture::from_fit(scene, &fit, &Framing { size, ..unbounded }, None) }
    }
}
