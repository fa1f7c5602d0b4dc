//! Routes an edge between two boxes around the other boxes, by A* over the corners of those boxes.

use crate::layout::graph::Segment;
use crate::layout::{Point, Rect};

/// How far from a corner of a route its rounding may begin.
pub const CORNER_RADIUS: f64 = 5.0;
/// The minimum distance from an edge to a box that it does not join.
const CLEARANCE: f64 = 1.5;
/// How far from a box an edge turns around it.
const CORNER_OFFSET: f64 = 7.0;
/// How far a route may leave the bounding box of its two ends.
const MAX_DETOUR: f64 = 90.0;
/// The number of expansions after which the search gives up.
const MAX_EXPANSIONS: usize = 80;

/// Returns the point at which the line from the centre of `from` to `target` crosses the border of `from`.
fn intersect_border(from: Rect, target: Point) -> Point {
    let direction = target - from.centre();
    let half = from.size().half();
    from.centre() + direction * (half.x / direction.x.abs()).min(half.y / direction.y.abs()).min(1.0)
}

/// Returns the corners of a shortest path from `start` to `end` within `region` that avoids `obstacles`.
/// Returns `None` if there is none within [`MAX_EXPANSIONS`].
fn find_waypoints(start: Point, end: Point, obstacles: &[Rect], region: Rect) -> Option<Vec<Point>> {
    let is_visible = |from, to| !obstacles.iter().any(|&obstacle| Segment(from, to).touches(obstacle));
    if is_visible(start, end) {
        return Some(Vec::new());
    }
    let mut points = vec![start, end];
    for obstacle in obstacles {
        let Rect { min, max } = obstacle.inflate(CORNER_OFFSET - CLEARANCE);
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        let is_free = |&corner: &Point| {
            region.contains(corner) && !obstacles.iter().any(|rect| rect.inflate(1.0).contains(corner))
        };
        points.extend(corners.into_iter().filter(is_free));
    }
    let mut costs = vec![f64::INFINITY; points.len()];
    let mut parents = vec![0; points.len()];
    let mut is_closed = vec![false; points.len()];
    costs[0] = 0.0;
    for _ in 0..MAX_EXPANSIONS {
        let open = (0..points.len()).filter(|&index| !is_closed[index] && costs[index].is_finite());
        let estimates = open.map(|index| (index, costs[index] + (end - points[index]).length()));
        let (current, _) = estimates.min_by(|a, b| a.1.total_cmp(&b.1))?;
        if current == 1 {
            let ancestors = std::iter::successors(Some(parents[1]), |&index| Some(parents[index]));
            let mut waypoints: Vec<Point> =
                ancestors.take_while(|&index| index != 0).map(|index| points[index]).collect();
            waypoints.reverse();
            return Some(waypoints);
        }
        is_closed[current] = true;
        for (next, &point) in points.iter().enumerate() {
            let cost = costs[current] + (point - points[current]).length();
            if cost < costs[next] && is_visible(points[current], point) {
                costs[next] = cost;
                parents[next] = current;
            }
        }
    }
    None
}

/// Returns a polyline within `bounds` from the border of `boxes[from]` to the border of `boxes[to]` that avoids the
/// `obstacles` of other indices than those two. The line is straight if no route is found.
pub fn route_edge(boxes: &[Rect], [from, to]: [usize; 2], obstacles: &[(usize, Rect)], bounds: Rect) -> Vec<Point> {
    let [source, target] = [from, to].map(|index| boxes[index].inflate(CLEARANCE));
    let Rect { min, max } = source.union(target).inflate(MAX_DETOUR);
    let region = Rect { min: bounds.clamp_point(min), max: bounds.clamp_point(max) };
    let others = obstacles.iter().filter(|&&(index, _)| index != from && index != to);
    let nearby: Vec<Rect> =
        others.map(|(_, rect)| rect.inflate(CLEARANCE)).filter(|rect| rect.overlaps(region)).collect();
    let mut points = find_waypoints(source.centre(), target.centre(), &nearby, region).unwrap_or_default();
    points.retain(|&point| !source.contains(point) && !target.contains(point));
    let start = intersect_border(source, points.first().copied().unwrap_or(target.centre()));
    let end = intersect_border(target, points.last().copied().unwrap_or(source.centre()));
    points.insert(0, start);
    points.push(end);
    points
}
