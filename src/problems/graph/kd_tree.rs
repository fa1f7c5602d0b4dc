//! Exact nearest-neighbour queries on points with integer coordinates.

/// A position in millionths.
pub type Point = (i64, i64);

/// A subtree with at most this many points is scanned.
const LEAF_SIZE: usize = 8;

pub fn squared_distance(a: Point, b: Point) -> u128 {
    u128::from(a.0.abs_diff(b.0)).pow(2) + u128::from(a.1.abs_diff(b.1)).pow(2)
}

#[derive(Clone, Copy, Default)]
struct BoundingBox {
    min: Point,
    max: Point,
}

impl BoundingBox {
    /// `points` must not be empty.
    fn from_points(points: &[Point]) -> BoundingBox {
        let (mut min, mut max) = (points[0], points[0]);
        for &(x, y) in points {
            min = (min.0.min(x), min.1.min(y));
            max = (max.0.max(x), max.1.max(y));
        }
        BoundingBox { min, max }
    }

    fn squared_distance_to(self, point: Point) -> u128 {
        squared_distance(point, (point.0.clamp(self.min.0, self.max.0), point.1.clamp(self.min.1, self.max.1)))
    }
}

/// A balanced k-d tree. Node `i` covers a range of `points`, and nodes `2i + 1` and `2i + 2` cover its halves.
pub struct KdTree {
    points: Vec<Point>,
    bounds: Vec<BoundingBox>,
}

impl KdTree {
    pub fn new(mut points: Vec<Point>) -> KdTree {
        let leaf_count = points.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut bounds = vec![BoundingBox::default(); 2 * leaf_count - 1];
        if !points.is_empty() {
            build_subtree(&mut points, &mut bounds, 0);
        }
        KdTree { points, bounds }
    }

    /// Returns a point at the least distance from `query`, or `None` if the tree is empty.
    pub fn find_nearest(&self, query: Point) -> Option<Point> {
        let mut nearest = *self.points.first()?;
        self.search_subtree(&self.points, 0, query, &mut nearest);
        Some(nearest)
    }

    /// Replaces `nearest` if one of `points`, the range of node `node_index`, is nearer to `query`.
    fn search_subtree(&self, points: &[Point], node_index: usize, query: Point, nearest: &mut Point) {
        if points.len() <= LEAF_SIZE {
            for &point in points {
                if squared_distance(query, point) < squared_distance(query, *nearest) {
                    *nearest = point;
                }
            }
            return;
        }
        let (lower, upper) = points.split_at(points.len() / 2);
        let mut children = [(lower, 2 * node_index + 1), (upper, 2 * node_index + 2)]
            .map(|(half, child_index)| (self.bounds[child_index].squared_distance_to(query), half, child_index));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (lower_bound, half, child_index) in children {
            if lower_bound < squared_distance(query, *nearest) {
                self.search_subtree(half, child_index, query, nearest);
            }
        }
    }
}

/// Partitions `points`, the range of node `node_index`, along its longer axis. The recursion depth is logarithmic.
fn build_subtree(points: &mut [Point], bounds: &mut [BoundingBox], node_index: usize) {
    let bounding_box @ BoundingBox { min, max } = BoundingBox::from_points(points);
    bounds[node_index] = bounding_box;
    if points.len() <= LEAF_SIZE {
        return;
    }
    let splits_on_x = max.0 - min.0 >= max.1 - min.1;
    let middle = points.len() / 2;
    points.select_nth_unstable_by_key(middle, |&(x, y)| if splits_on_x { x } else { y });
    let (lower, upper) = points.split_at_mut(middle);
    build_subtree(lower, bounds, 2 * node_index + 1);
    build_subtree(upper, bounds, 2 * node_index + 2);
}

#[cfg(test)]
mod tests {
    use super::{KdTree, Point, squared_distance};

    #[test]
    fn find_nearest_agrees_with_a_linear_scan() {
        let make_point = |seed: i64| -> Point { (seed * seed * 31 % 53 - 26, seed * 17 % 41 - 20) };
        for point_count in 0..140 {
            let points: Vec<Point> = (0..point_count).map(make_point).collect();
            let tree = KdTree::new(points.clone());
            for query in (500..560).map(make_point).map(|(x, y)| (2 * x + 1, 2 * y)) {
                let expected = points.iter().map(|&point| squared_distance(query, point)).min();
                assert_eq!(tree.find_nearest(query).map(|point| squared_distance(query, point)), expected);
            }
        }
    }
}
