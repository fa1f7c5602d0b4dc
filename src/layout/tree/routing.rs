//! Routes the edges of the search graph around the cards that they do not join.
//!
//! Cards stand in rows. An edge moves sideways only in the empty band between two rows, and passes a
//! row only vertically, between two cards. No route can therefore intersect a card.

use super::{CrossArc, Scene};
use crate::layout::{Point, Rect};
use crate::sort::CompactSort;
use rustc_hash::{FxHashMap, FxHashSet};

/// How far a vertical edge stays from a card, its badge and its caption.
const SIDE_CLEARANCE: f64 = 4.0;
/// How far from a row an edge turns, if the gap between rows allows it.
const MAX_TURN_CLEARANCE: f64 = 7.0;
/// How far a port stays from the corners of its card, one of which carries the badge.
const CORNER_CLEARANCE: f64 = 6.0;
/// The distance between parallel edges.
const LANE_PITCH: f64 = 5.0;
/// How many lanes on each side of the preferred one are tried before two edges share a lane.
const MAX_LANE_OFFSET: i32 = 12;
/// How many horizontal lanes a band has for edges within one row.
const HORIZONTAL_LANE_COUNT: usize = 5;

/// The path of an edge that is not in the search tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The indices of the source item and the target item.
    pub ends: [usize; 2],
    /// How far from a corner its rounding may begin.
    pub corner_radius: f64,
    /// A polyline in scene coordinates, from the border of the source card to the border of the target card.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Top,
    Bottom,
}

/// The position where an edge meets a card.
#[derive(Clone, Copy)]
struct Port {
    item_index: usize,
    side: Side,
    /// The x toward which the edge leaves the card.
    heading_x: f64,
}

struct Row {
    /// The y at which an edge is clear of the top side, and of the bottom side.
    clear_ys: [f64; 2],
    /// The extents of the cards, from left to right.
    cards: Vec<Rect>,
    /// The vertical lanes that edges occupy, as multiples of [`LANE_PITCH`].
    used_lanes: FxHashSet<i32>,
    /// How many edges join two cards of this row.
    inner_edge_count: usize,
}

impl Row {
    /// Returns the y at which an edge is clear of this row's `side`.
    fn clear_y(&self, side: Side) -> f64 {
        match side {
            Side::Top => self.clear_ys[0],
            Side::Bottom => self.clear_ys[1],
        }
    }

    /// Returns `true` if a vertical line in `lane` keeps its clearance from every card.
    fn is_clear(&self, lane: i32) -> bool {
        let x = f64::from(lane) * LANE_PITCH;
        let next_index = self.cards.partition_point(|card| card.max.x + SIDE_CLEARANCE <= x);
        self.cards.get(next_index).is_none_or(|card| x <= card.min.x - SIDE_CLEARANCE)
    }

    /// Reserves a vertical lane near `preferred_x` and returns its x. Ties go to the side of `target_x`.
    fn reserve_lane(&mut self, preferred_x: f64, target_x: f64, scene_bounds: Rect) -> f64 {
        let direction = if target_x < preferred_x { -1 } else { 1 };
        let lanes_around =
            |lane: i32| (0..).flat_map(move |offset| [lane + direction * offset, lane - direction * (offset + 1)]);
        let preferred_lane = (preferred_x / LANE_PITCH).round() as i32;
        // The search ends, since every lane beyond the outermost card is clear.
        let nearest_lane = lanes_around(preferred_lane).find(|&lane| self.is_clear(lane)).unwrap_or(preferred_lane);
        let allowed_x = scene_bounds.min.x..=scene_bounds.max.x;
        let is_available = |&lane: &i32| {
            !self.used_lanes.contains(&lane)
                && allowed_x.contains(&(f64::from(lane) * LANE_PITCH))
                && self.is_clear(lane)
        };
        let lane = lanes_around(nearest_lane).take(2 * MAX_LANE_OFFSET as usize).find(is_available);
        let lane = lane.unwrap_or(nearest_lane);
        self.used_lanes.insert(lane);
        f64::from(lane) * LANE_PITCH
    }
}

/// An edge whose lanes are assigned, but whose ports have no position yet.
struct PartialRoute {
    ports: [Port; 2],
    /// The y at which the edge turns after leaving each port.
    turn_ys: [f64; 2],
    waypoints: Vec<Point>,
}

struct Router<'a> {
    scene: &'a Scene,
    turn_clearance: f64,
    rows: Vec<Row>,
}

impl Router<'_> {
    fn new(scene: &Scene) -> Router<'_> {
        let turn_clearance = MAX_TURN_CLEARANCE.min(scene.row_gap / 3.0);
        let create_row = |row: &super::arrangement::Row| Row {
            clear_ys: [row.top - turn_clearance, row.bottom + turn_clearance],
            cards: Vec::new(),
            used_lanes: FxHashSet::default(),
            inner_edge_count: 0,
        };
        let mut rows: Vec<Row> = scene.rows.iter().map(create_row).collect();
        for item in &scene.items {
            rows[item.row_index].cards.push(item.extent());
        }
        for row in &mut rows {
            row.cards.compact_sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        }
        Router { scene, turn_clearance, rows }
    }

    /// Routes `edge` between two cards of one row: above the row, or below it if it is the first.
    fn route_within_row(&mut self, edge: &CrossArc) -> PartialRoute {
        let row_index = self.scene.items[edge.from].row_index;
        let row = &mut self.rows[row_index];
        let free_height = self.scene.row_gap - 2.0 * self.turn_clearance;
        let lane_pitch = LANE_PITCH.min(free_height / HORIZONTAL_LANE_COUNT as f64);
        let lane_offset = (row.inner_edge_count % HORIZONTAL_LANE_COUNT + 1) as f64 * lane_pitch;
        row.inner_edge_count += 1;
        let (side, y) = if row_index == 0 {
            (Side::Bottom, row.clear_y(Side::Bottom) + lane_offset)
        } else {
            (Side::Top, row.clear_y(Side::Top) - lane_offset)
        };
        let port = |item_index, other: usize| Port { item_index, side, heading_x: self.scene.items[other].centre.x };
        let ports = [port(edge.from, edge.to), port(edge.to, edge.from)];
        PartialRoute { ports, turn_ys: [y; 2], waypoints: Vec::new() }
    }

    /// Routes `edge` between cards of different rows, through a lane in each row between them.
    fn route_across_rows(&mut self, edge: &CrossArc) -> PartialRoute {
        let source_row = self.scene.items[edge.from].row_index;
        let target_row = self.scene.items[edge.to].row_index;
        let source_x = self.scene.items[edge.from].centre.x;
        let target_x = self.scene.items[edge.to].centre.x;
        let (exit_side, entry_side, passed_rows): (_, _, Vec<usize>) = if source_row < target_row {
            (Side::Bottom, Side::Top, (source_row + 1..target_row).collect())
        } else {
            (Side::Top, Side::Bottom, (target_row + 1..source_row).rev().collect())
        };
        let mut waypoints: Vec<Point> = Vec::new();
        for row_index in passed_rows {
            let row = &mut self.rows[row_index];
            let previous_x = waypoints.last().map(|point| point.x);
            let x = row.reserve_lane(previous_x.unwrap_or(source_x.midpoint(target_x)), target_x, self.scene.bounds);
            if previous_x == Some(x) {
                waypoints.pop();
            } else {
                waypoints.push(Point::new(x, row.clear_y(entry_side)));
            }
            waypoints.push(Point::new(x, row.clear_y(exit_side)));
        }
        let source_heading = waypoints.first().map_or(target_x, |point| point.x);
        let target_heading = waypoints.last().map_or(source_x, |point| point.x);
        PartialRoute {
            ports: [
                Port { item_index: edge.from, side: exit_side, heading_x: source_heading },
                Port { item_index: edge.to, side: entry_side, heading_x: target_heading },
            ],
            turn_ys: [self.rows[source_row].clear_y(exit_side), self.rows[target_row].clear_y(entry_side)],
            waypoints,
        }
    }

    /// Returns the position of each of `ports`. Those on one half of a card's side are spread evenly over it, which
    /// leaves the middle to the tree's edges.
    fn position_ports(&self, ports: &[Port]) -> Vec<Point> {
        let mut groups: FxHashMap<(usize, Side, bool), Vec<usize>> = FxHashMap::default();
        for (port_index, port) in ports.iter().enumerate() {
            let is_left = port.heading_x < self.scene.items[port.item_index].centre.x;
            groups.entry((port.item_index, port.side, is_left)).or_default().push(port_index);
        }
        let mut positions = vec![Point::default(); ports.len()];
        for ((item_index, side, is_left), mut port_indices) in groups {
            port_indices.compact_sort_by(|&a, &b| ports[a].heading_x.total_cmp(&ports[b].heading_x));
            let item = &self.scene.items[item_index];
            let card = item.rect();
            let y = if side == Side::Top { card.min.y } else { card.max.y };
            let half_width = card.size().width / 2.0;
            let (inner, outer) =
                if item.card.is_dot { (0.0, 0.0) } else { (0.35 * half_width, half_width - CORNER_CLEARANCE) };
            let (first, last) = if is_left { (-outer, -inner) } else { (inner, outer) };
            let spacing = (last - first) / port_indices.len() as f64;
            for (rank, port_index) in port_indices.into_iter().enumerate() {
                positions[port_index] = Point::new(item.centre.x + first + spacing * (rank as f64 + 0.5), y);
            }
        }
        positions
    }
}

/// Returns a route for each edge in `scene.cross`. The items of `scene` must be in their final positions.
pub(super) fn route_cross_edges(scene: &Scene) -> Vec<Route> {
    if scene.cross.is_empty() {
        return Vec::new();
    }
    let mut router = Router::new(scene);
    let mut partial_routes = Vec::with_capacity(scene.cross.len());
    for edge in &scene.cross {
        let is_within_row = scene.items[edge.from].row_index == scene.items[edge.to].row_index;
        partial_routes.push(if is_within_row { router.route_within_row(edge) } else { router.route_across_rows(edge) });
    }
    let ports: Vec<Port> = partial_routes.iter().flat_map(|route| route.ports).collect();
    let port_positions = router.position_ports(&ports);
    let mut routes = Vec::with_capacity(partial_routes.len());
    for (index, route) in partial_routes.into_iter().enumerate() {
        let source = port_positions[2 * index];
        let target = port_positions[2 * index + 1];
        let mut points = vec![source, Point::new(source.x, route.turn_ys[0])];
        points.extend(route.waypoints);
        points.extend([Point::new(target.x, route.turn_ys[1]), target]);
        routes.push(Route {
            ends: route.ports.map(|port| port.item_index),
            corner_radius: router.turn_clearance,
            points,
        });
    }
    routes
}
