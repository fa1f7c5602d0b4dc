//! A scene's items on the screen, and the transition from one placement to the next.

use super::{Camera, Key, Picture, Route, Scene, TreeEdge};
use crate::layout::Point;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedItem {
    pub key: Key,
    pub centre: Point,
    /// The target of its parent pointer: the parent's centre, or an interpolated point while the parent changes.
    pub anchor: Point,
    /// The progress of a new item from its parent's position (0) to its own (1).
    pub growth: f64,
}

/// A position for each item of a scene, in the same order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub items: Vec<PlacedItem>,
    /// Screen pixels for each unit of the scene.
    pub scale: f64,
}

impl Placement {
    pub fn new(picture: &Picture, camera: Camera) -> Placement {
        let scene = &picture.scene;
        let viewport = camera.to_viewport(picture);
        let items = scene.items.iter().map(|item| PlacedItem {
            key: item.key,
            centre: viewport.to_screen(item.centre),
            anchor: viewport.to_screen(item.parent.map_or(item.centre, |parent| scene.items[parent].centre)),
            growth: 1.0,
        });
        Placement { items: items.collect(), scale: picture.scale }
    }

    /// Returns each item's initial position in a transition: its position in `previous`, or else its parent's.
    pub fn transition_start(&self, scene: &Scene, previous: &Placement) -> Placement {
        let before: FxHashMap<Key, &PlacedItem> = previous.items.iter().map(|placed| (placed.key, placed)).collect();
        if !before.contains_key(&self.items[scene.focus].key) {
            return self.clone();
        }
        let mut items: Vec<PlacedItem> = Vec::with_capacity(self.items.len());
        for (placed, item) in self.items.iter().zip(&scene.items) {
            items.push(match (before.get(&placed.key), item.parent) {
                (Some(&&known), _) => known,
                (None, Some(parent)) => {
                    PlacedItem { key: placed.key, anchor: items[parent].centre, growth: 0.0, ..items[parent] }
                }
                (None, None) => *placed,
            });
        }
        Placement { items, scale: previous.scale }
    }

    /// Interpolates from `self` to `end` by `fraction`. Both must position the same scene.
    pub fn lerp(&self, end: &Placement, fraction: f64) -> Placement {
        let items = self.items.iter().zip(&end.items).map(|(from, to)| PlacedItem {
            key: to.key,
            centre: from.centre.lerp(to.centre, fraction),
            anchor: from.anchor.lerp(to.anchor, fraction),
            growth: from.growth + (to.growth - from.growth) * fraction,
        });
        Placement { items: items.collect(), scale: self.scale + (end.scale - self.scale) * fraction }
    }

    /// Returns the screen position of `point`, which moves with item `index` of `scene`.
    pub fn project_point(&self, scene: &Scene, index: usize, point: Point) -> Point {
        self.items[index].centre + (point - scene.items[index].centre) * self.scale
    }

    /// Returns the edge from the parent of item `index` of `scene` on screen, or `None` for a root.
    pub fn project_tree_edge(&self, scene: &Scene, index: usize) -> Option<TreeEdge> {
        let TreeEdge([start, top, bottom, end]) = TreeEdge::from_scene(scene, index)?;
        let placed = &self.items[index];
        let parent_centre = scene.items[scene.items[index].parent?].centre;
        let [start, top] = [start, top].map(|point| placed.anchor + (point - parent_centre) * self.scale);
        // The edge of a new item grows from its parent's bottom side.
        let grow = |point| start.lerp(self.project_point(scene, index, point), placed.growth);
        Some(TreeEdge([start, start.lerp(top, placed.growth), grow(bottom), grow(end)]))
    }

    /// Returns the points of `route`, an edge of `scene`, on screen. During a transition each half
    /// follows its own card.
    pub fn project_route(&self, scene: &Scene, route: &Route) -> Vec<Point> {
        let project_point = |(index, &point): (usize, &Point)| {
            self.project_point(scene, route.ends[usize::from(2 * index >= route.points.len())], point)
        };
        route.points.iter().enumerate().map(project_point).collect()
    }

    /// Returns the index of the item nearest to the screen position `point`, if one is within `max_distance`.
    pub fn nearest(&self, point: Point, max_distance: f64) -> Option<usize> {
        let distances = self.items.iter().map(|placed| (placed.centre - point).length()).enumerate();
        distances
            .filter(|&(_, distance)| distance <= max_distance)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(item, _)| item)
    }
}
