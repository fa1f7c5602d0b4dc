//! The union of several scenes, which gives a node the same position in each of them.

use super::arrangement::{Priority, Skeleton, Slot};
use super::fitting::Fit;
use super::{Key, Scene, Vertices};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub skeleton: Skeleton,
    /// The index of the slot for each key and parent slot. A node that is redirected has a slot under each parent.
    slot_indices: FxHashMap<(Key, Option<usize>), usize>,
}

impl Template {
    pub fn from_scene(scene: &Scene) -> Template {
        let mut template = Template::default();
        template.add_scene(scene);
        template
    }

    /// Reserves space for each item of `scene`. New slots follow their existing siblings.
    pub fn add_scene(&mut self, scene: &Scene) {
        self.skeleton.is_graph = scene.vertices == Vertices::States;
        self.skeleton.has_cross_edges |= !scene.cross.is_empty();
        let slots = &mut self.skeleton.slots;
        let mut indices: Vec<usize> = Vec::with_capacity(scene.items.len());
        for item in &scene.items {
            let parent = item.parent.map(|parent| indices[parent]);
            let index = *self.slot_indices.entry((item.key, parent)).or_insert(slots.len());
            match slots.get_mut(index) {
                Some(slot) => {
                    slot.metrics = slot.metrics.union(item.metrics);
                    slot.priority = slot.priority.max(item.priority);
                }
                None => slots.push(Slot { parent, metrics: item.metrics, priority: item.priority }),
            }
            indices.push(index);
        }
    }

    /// Gives all slots the same level of detail.
    pub fn clear_priorities(&mut self) {
        self.skeleton.slots.iter_mut().for_each(|slot| slot.priority = Priority::Normal);
    }

    /// Positions the items of `scene` by `fit`, which must have been made from this template's skeleton.
    /// Returns `false` and changes nothing if an item has no slot.
    pub fn position_scene(&self, scene: &mut Scene, fit: &Fit) -> bool {
        let mut indices: Vec<usize> = Vec::with_capacity(scene.items.len());
        for item in &scene.items {
            let parent = item.parent.map(|parent| indices[parent]);
            let Some(&index) = self.slot_indices.get(&(item.key, parent)) else { return false };
            indices.push(index);
        }
        let arrangement = &fit.arrangement;
        for (item, index) in scene.items.iter_mut().zip(indices) {
            let priority = self.skeleton.slots[index].priority;
            item.centre = arrangement.centres[index];
            item.card = arrangement.detail.lay_out_card(&self.skeleton, &item.metrics, priority);
        }
        scene.rows.clone_from(&arrangement.rows);
        scene.row_gap = arrangement.row_gap;
        scene.bounds = arrangement.bounds;
        true
    }
}
