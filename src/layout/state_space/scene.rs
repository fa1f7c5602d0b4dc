//! An enumerated state space, laid out with the most detail that fits.

use super::arrangement::{arrange, has_overlap, scale_to_viewport};
use super::routing::route_edge;
use crate::layout::tree::measure_badge;
use crate::layout::{Point, Rect, Size};
use crate::problems::StateGraph;
use crate::search::StateId;

/// The space around the states for their badges, and for edges that pass them.
pub const MARGIN: f64 = 16.0;
/// The largest expansion number for which a thumbnail has space.
pub const MAX_BADGE_NUMBER: u32 = 99;
/// When states are drawn as dots, only this many of those nearest to the start may show their names.
const MAX_NAME_CANDIDATES: usize = 400;
/// With more states, edges avoid only the named states.
pub const MAX_ROUTED_STATES: usize = 200;
const DOT_SIDES: [f64; 4] = [12.0, 9.0, 6.0, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Thumbnails,
    Names,
    Dots,
}

/// The part of the layout that does not depend on the size of the canvas.
pub struct StateSpaceLayout {
    pub graph: StateGraph,
    points: Vec<Point>,
    thumbnail_sizes: Vec<Size>,
    name_sizes: Vec<Size>,
}

pub struct Scene {
    pub detail: Detail,
    pub boxes: Vec<Rect>,
    /// For each state index, whether its name fits although the scene is drawn as dots.
    pub has_name: Vec<bool>,
    /// A polyline for each edge of the graph.
    pub routes: Vec<Vec<Point>>,
    /// Whether the states are few and far enough apart that the routes avoid them.
    pub is_routed: bool,
    /// The canvas, including its margin.
    pub bounds: Rect,
}

/// Returns the badge that shows `number` on the corner of the thumbnail `outline`.
pub fn compute_badge_rect(outline: Rect, number: u32) -> Rect {
    Rect::from_center_size(outline.min - Point::new(3.0, 2.0), measure_badge(number))
}

impl Scene {
    /// Returns the states' boxes, followed by the space that is reserved for their badges.
    pub fn list_obstacles(&self) -> Vec<Rect> {
        let with_badges = self.boxes.iter().filter(|_| self.detail == Detail::Thumbnails);
        self.boxes.iter().copied().chain(with_badges.map(|&rect| compute_badge_rect(rect, MAX_BADGE_NUMBER))).collect()
    }
}

impl StateSpaceLayout {
    /// Lays out `graph`. The two functions return the size of a state's thumbnail and of its name.
    pub fn new(
        graph: StateGraph,
        measure_thumbnail: &dyn Fn(StateId) -> Size,
        measure_name: &dyn Fn(StateId) -> Size,
    ) -> StateSpaceLayout {
        let measure_all = |measure: &dyn Fn(StateId) -> Size, padding: f64| {
            let sizes = graph.states.iter().map(|&state| measure(state));
            sizes.map(|size| Size::new(size.width + padding, size.height + padding)).collect()
        };
        StateSpaceLayout {
            points: arrange(&graph),
            thumbnail_sizes: measure_all(measure_thumbnail, 8.0),
            name_sizes: measure_all(measure_name, 2.0),
            graph,
        }
    }

    /// Lays out the states and edges on a canvas of `size`, whose top left corner is at `(-MARGIN, -MARGIN)`.
    pub fn build_scene(&self, size: Size) -> Scene {
        let mut scene = self.position_states(size);
        scene.is_routed = scene.boxes.len() <= MAX_ROUTED_STATES && !has_overlap(&scene.boxes, 0.0);
        let indexed_obstacles = scene.list_obstacles().into_iter().enumerate();
        let obstacles: Vec<(usize, Rect)> = indexed_obstacles
            .filter(|&(index, _)| scene.is_routed || scene.has_name.get(index) == Some(&true))
            .collect();
        let bounds = scene.bounds.inflate(-2.0);
        let route = |ends: [usize; 2]| {
            let avoids_obstacles = scene.is_routed || ends.iter().any(|&end| scene.has_name[end]);
            route_edge(&scene.boxes, ends, if avoids_obstacles { &obstacles } else { &[] }, bounds)
        };
        scene.routes = self.graph.edges.iter().map(|edge| route([edge.from, edge.to])).collect();
        scene
    }

    /// Returns a scene without routes. The layout is transposed if the names fit only that way.
    pub fn position_states(&self, size: Size) -> Scene {
        let available_size = Size::new((size.width - 2.0 * MARGIN).max(1.0), (size.height - 2.0 * MARGIN).max(1.0));
        let area = Rect::from_center_size(available_size.half(), available_size);
        let create_scene = |detail, points: &[Point], sizes: &[Size]| Scene {
            detail,
            boxes: scale_to_viewport(points, sizes, available_size),
            has_name: vec![false; sizes.len()],
            routes: Vec::new(),
            is_routed: false,
            bounds: area.inflate(MARGIN),
        };
        let transposed: Vec<Point> = self.points.iter().map(|position| Point::new(position.y, position.x)).collect();
        let candidates = [
            (Detail::Thumbnails, &self.points, &self.thumbnail_sizes, 14.0),
            (Detail::Names, &self.points, &self.name_sizes, 4.0),
            (Detail::Names, &transposed, &self.name_sizes, 4.0),
        ];
        let fitting = candidates.into_iter().find_map(|(detail, points, sizes, gap)| {
            let scene = create_scene(detail, points, sizes);
            let is_inside = scene.boxes.iter().all(|&rect| is_within(rect, area.inflate(0.5)));
            (is_inside && !has_overlap(&scene.boxes, gap)).then_some(scene)
        });
        fitting.unwrap_or_else(|| {
            let dots = |side| create_scene(Detail::Dots, &self.points, &vec![Size::new(side, side); self.points.len()]);
            let [larger_sides @ .., min_side] = DOT_SIDES;
            let separated = larger_sides.into_iter().map(dots).find(|scene| !has_overlap(&scene.boxes, 2.0));
            self.add_fitting_names(separated.unwrap_or_else(|| dots(min_side)))
        })
    }

    fn add_fitting_names(&self, mut scene: Scene) -> Scene {
        let centred = |(dot, &size): (&Rect, &Size)| Rect::from_center_size(dot.centre(), size);
        let names: Vec<Rect> = scene.boxes.iter().zip(&self.name_sizes).map(centred).collect();
        for (index, &name) in names.iter().enumerate().take(MAX_NAME_CANDIDATES) {
            let is_clear = |other: usize| other == index || !names[other].inflate(4.0).overlaps(name);
            if is_within(name, scene.bounds.inflate(-4.0)) && (0..names.len()).all(is_clear) {
                scene.boxes[index] = name;
                scene.has_name[index] = true;
            }
        }
        scene
    }
}

fn is_within(rect: Rect, bounds: Rect) -> bool {
    rect.union(bounds) == bounds
}
