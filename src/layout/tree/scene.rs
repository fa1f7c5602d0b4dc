//! The nodes and edges of a frame that are drawn: those near a focus, with the other subtrees collapsed.

use super::arrangement::{Priority, Row};
use super::forest::Forest;
use super::visible_nodes::{MAX_CHILDREN, Window};
use super::{CardLayout, CardMetrics, CardText, Vertices};
use crate::i18n::{Locale, Message};
use crate::layout::{Point, Rect, Size};
use crate::problems::AnyProblem;
use crate::search::{Cost, Frame, Node, NodeId, Operator, StateId, Successor, SuccessorOutcome};
use rustc_hash::{FxHashMap, FxHashSet};

/// The maximum length of a name that is shown beside a dot.
const MAX_DOT_NAME_CHARS: usize = 10;

/// The identity of an item across steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Node(NodeId),
    State(StateId),
    /// A parent, and a position among its successors.
    Dropped(NodeId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Node(Node),
    /// A successor that was dropped.
    Dropped(Successor),
}

impl Content {
    pub fn state(&self) -> StateId {
        match self {
            Content::Node(node) => node.state,
            Content::Dropped(successor) => successor.state,
        }
    }

    pub fn node(&self) -> Option<&Node> {
        match self {
            Content::Node(node) => Some(node),
            Content::Dropped(_) => None,
        }
    }

    /// Returns `[g, h, key]`.
    pub fn values(&self) -> [Cost; 3] {
        match *self {
            Content::Node(Node { g, h, key, .. }) | Content::Dropped(Successor { g, h, key, .. }) => [g, h, key],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: Key,
    pub content: Content,
    /// The index of the parent item, which is lower than this item's.
    pub parent: Option<usize>,
    pub row_index: usize,
    pub text: CardText,
    pub metrics: CardMetrics,
    pub priority: Priority,
    /// Whether it is on the solution path if a solution is shown, and otherwise on the path to the current node.
    pub is_on_path: bool,
    /// The centre of the outline. It and `card` are set when the scene becomes part of a picture.
    pub centre: Point,
    pub card: CardLayout,
}

impl Item {
    /// Converts `rect`, a part of `self.card`, to scene coordinates.
    pub fn to_scene(&self, rect: Rect) -> Rect {
        Rect { min: rect.min + self.centre, max: rect.max + self.centre }
    }

    /// Returns the outline.
    pub fn rect(&self) -> Rect {
        self.to_scene(self.card.outline)
    }

    /// Returns the bounds of the outline, the badge and the labels.
    pub fn extent(&self) -> Rect {
        self.to_scene(self.card.extent)
    }

    /// Returns the outline, and then the badge, the fold marker and the labels.
    pub fn list_parts(&self) -> impl Iterator<Item = Rect> {
        let card = &self.card;
        let labels = card.labels.iter().map(|&(_, rect)| rect);
        let parts = [card.outline].into_iter().chain(card.badge).chain(card.fold_marker).chain(labels);
        parts.map(|rect| self.to_scene(rect))
    }
}

/// An edge of the search graph that is not in the search tree, between two items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrossArc {
    pub from: usize,
    pub to: usize,
    /// Its action or its cost.
    pub label: String,
}

/// The nodes whose dropped successors are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DroppedSuccessors {
    None,
    Current,
    All,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub vertices: Vertices,
    pub dropped_successors: DroppedSuccessors,
    /// Whether the depth-first family's untried nodes are drawn.
    pub untried: bool,
    /// The node to keep in view, if not the current one.
    pub focus: Option<NodeId>,
    pub folded: &'a FxHashSet<NodeId>,
    pub problem: &'a AnyProblem,
    pub locale: Locale,
    pub measure_thumbnail: &'a dyn Fn(StateId) -> Size,
}

impl Request<'_> {
    fn format_edge_label(&self, operator: Operator) -> String {
        self.problem.definition().edge_label(operator).map(|label| label.text(self.locale)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub vertices: Vertices,
    /// Every item comes after its parent.
    pub items: Vec<Item>,
    pub cross: Vec<CrossArc>,
    pub focus: usize,
    /// Whether the scene contains every node of the frame.
    pub is_complete: bool,
    /// Whether the tree is small enough that no node is omitted because of its size.
    pub is_small: bool,
    /// Whether the items' path is a solution.
    pub is_solved: bool,
    pub rows: Vec<Row>,
    pub row_gap: f64,
    pub bounds: Rect,
}

impl Scene {
    /// Returns the scene of `frame`, without positions.
    pub fn new(frame: Frame, request: &Request) -> Scene {
        Scene::from_forest(&Forest::new(frame, request.vertices, request.untried), request, u32::MAX)
    }

    /// Returns a scene in which the focus's siblings show at most `sibling_levels` of their descendants.
    pub(super) fn from_forest(forest: &Forest, request: &Request, sibling_levels: u32) -> Scene {
        let frame = forest.frame;
        let requested = request.focus.filter(|&id| frame.exists(id)).or(frame.solution_ends().first().copied());
        let default_focus =
            frame.data.stack.last().copied().or(frame.data.step_record.as_ref().map(|record| record.node));
        let focus = forest.vertex(requested.or(default_focus).unwrap_or(NodeId::new(0)));
        let mut scene =
            Scene::from_window(forest, &Window::new(forest, focus, request.folded, sibling_levels), request);
        scene.mark_path(frame);
        if request.vertices == Vertices::States {
            scene.cross = scene.find_cross_edges(forest, request);
        }
        scene
    }

    fn from_window(forest: &Forest, window: &Window, request: &Request) -> Scene {
        let frame = forest.frame;
        let item = |key, content: Content, parent: Option<usize>, is_folded| {
            let mut text = CardText::new(frame, &content, request.locale);
            if window.is_small {
                let name = request.problem.short_name(content.state());
                text.name = if name.chars().count() <= MAX_DOT_NAME_CHARS { name } else { String::new() };
            }
            let operator = match content {
                Content::Node(node) if parent.is_some() => frame.operator(node.id),
                Content::Node(node) => {
                    if node.depth > 0 {
                        text.note = Message::new("tree.levels_above").count(node.depth).text(request.locale);
                    }
                    None
                }
                Content::Dropped(successor) => Some(successor.operator),
            };
            text.edge_label = operator.map(|operator| request.format_edge_label(operator)).unwrap_or_default();
            let mut metrics = CardMetrics::new((request.measure_thumbnail)(content.state()), &text);
            metrics.is_goal = content.node().is_some_and(|node| node.is_goal);
            metrics.is_folded = is_folded;
            Item {
                key,
                content,
                parent,
                row_index: 0,
                text,
                metrics,
                priority: Priority::Normal,
                is_on_path: false,
                centre: Point::default(),
                card: CardLayout::default(),
            }
        };
        let vertex = |id: NodeId, parent| {
            let node = frame.node(id);
            let key = if request.vertices == Vertices::States { Key::State(node.state) } else { Key::Node(id) };
            item(key, Content::Node(node), parent, window.is_folded(forest, id))
        };
        let mut items: Vec<Item> = window.roots.iter().map(|&id| vertex(id, None)).collect();
        let mut index = 0;
        let mut focus = 0;
        while let Some(content) = items.get(index).map(|item| item.content) {
            if let Content::Node(Node { id, .. }) = content {
                if id == window.focus {
                    focus = index;
                }
                let mut children = window.children(id).iter().copied().peekable();
                let shows_dropped = match request.dropped_successors {
                    _ if request.vertices == Vertices::States || items[index].metrics.is_folded => false,
                    DroppedSuccessors::None => false,
                    DroppedSuccessors::Current => frame.current() == Some(id),
                    DroppedSuccessors::All => true,
                };
                let successors = if shows_dropped { frame.successors(id) } else { Vec::new() };
                for (successor_index, successor) in successors.into_iter().enumerate().take(MAX_CHILDREN) {
                    match successor.node {
                        Some(node) => items.extend(children.next_if_eq(&node).map(|id| vertex(id, Some(index)))),
                        None if matches!(successor.outcome, SuccessorOutcome::Redirects(_)) => {}
                        None => items.push(item(
                            Key::Dropped(id, successor_index),
                            Content::Dropped(successor),
                            Some(index),
                            false,
                        )),
                    }
                }
                items.extend(children.map(|id| vertex(id, Some(index))));
            }
            items[index].row_index = items[index].parent.map_or(0, |parent| items[parent].row_index + 1);
            index += 1;
        }
        let is_complete = window.reaches_starts && items.iter().all(|item| !item.metrics.is_folded);
        Scene { vertices: request.vertices, items, focus, is_complete, is_small: window.is_small, ..Scene::default() }
    }

    /// Sets `is_solved`, and each item's `is_on_path` and `priority`.
    fn mark_path(&mut self, frame: Frame) {
        let depths = || self.items.iter().filter_map(|item| Some(item.content.node()?.depth));
        let min_depth = depths().min().unwrap_or_default();
        let max_depth = depths().max().unwrap_or_default();
        let mut ends = frame.solution_ends();
        self.is_solved = !ends.is_empty();
        if !self.is_solved {
            ends.extend(frame.current().or(frame.data.stack.last().copied()));
        }
        let visible_ancestors = |end| frame.path_to_root(end).take_while(|&id| frame.path_info(id).depth >= min_depth);
        let path: FxHashSet<NodeId> =
            ends.into_iter().flat_map(visible_ancestors).filter(|&id| frame.path_info(id).depth <= max_depth).collect();
        for (index, item) in self.items.iter_mut().enumerate() {
            item.is_on_path = item.content.node().is_some_and(|node| path.contains(&node.id));
            item.text.is_on_solution = item.is_on_path && self.is_solved;
            if index == self.focus {
                item.priority = Priority::Focus;
            } else if item.text.is_on_solution {
                item.priority = Priority::SolutionPath;
            }
        }
    }

    /// Returns, for each item, whether it is a node that the search has reached along `path`, which begins at a start.
    pub fn find_items_on_path(&self, path: &[StateId]) -> Vec<bool> {
        let mut is_on_path: Vec<bool> = Vec::with_capacity(self.items.len());
        for item in &self.items {
            let has_state = item.content.node().is_some_and(|node| path.get(node.depth as usize) == Some(&node.state));
            is_on_path.push(has_state && item.parent.is_none_or(|parent| is_on_path[parent]));
        }
        is_on_path
    }

    fn find_cross_edges(&self, forest: &Forest, request: &Request) -> Vec<CrossArc> {
        let lookup: FxHashMap<StateId, usize> = self.items.iter().map(|item| item.content.state()).zip(0..).collect();
        let mut edges = Vec::new();
        for (from, item) in self.items.iter().enumerate() {
            let expanded = item.content.node().and_then(|node| forest.last_expanded(node.id));
            for successor in expanded.map(|id| forest.frame.successors(id)).unwrap_or_default() {
                let Some(&to) = lookup.get(&successor.state) else { continue };
                let in_tree = self.items[to].parent == Some(from) || item.parent == Some(to);
                if !in_tree && to != from && !matches!(successor.outcome, SuccessorOutcome::Ancestor(_)) {
                    edges.push(CrossArc { from, to, label: request.format_edge_label(successor.operator) });
                }
            }
        }

        edges
    }

    pub(super) fn centres(&self) -> FxHashMap<Key, Point> {
        self.items.iter().map(|item| (item.key, item.centre)).collect()
    }

    /// Returns the displacement since `earlier` of the focus, or of its nearest ancestor that is in both scenes.
    pub fn offset_from(&self, earlier: &Scene) -> Option<Point> {
        let before = earlier.centres();
        let mut upward = std::iter::successors(self.items.get(self.focus), |item| self.items.get(item.parent?));
        upward.find_map(|item| Some(item.centre - *before.get(&item.key)?))
    }

    /// Returns the regions to keep in view, from the preferred to the minimal one.
    pub fn focus_regions(&self) -> [Rect; 3] {
        let focus = &self.items[self.focus];
        let with_parent =
            focus.parent.map_or(focus.extent(), |parent| focus.extent().union(self.items[parent].extent()));
        let children = self.items.iter().filter(|item| item.parent == Some(self.focus));
        [children.map(Item::extent).fold(with_parent, Rect::union), with_parent, focus.extent()]
    }
}
