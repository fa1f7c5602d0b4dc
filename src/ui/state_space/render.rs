//! Renders the state space as SVG.

use crate::layout::line_labels::LabelPositioner;
use crate::layout::node_style::NodeStyle;
use crate::layout::state_space::{CORNER_RADIUS, Detail, MAX_BADGE_NUMBER, Scene, compute_badge_rect};
use crate::layout::{Point, Rect};
use crate::problems::{AnyProblem, IndexedEdge, StateGraph};
use crate::search::{Named, Node, Status};
use crate::state::StateOverlay;
use crate::ui::context::AppContext;
use crate::ui::hooks::Hit;
use crate::ui::problems::render_name;
use crate::ui::tree::format_rounded_polyline;
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

/// With more visible states than this, they are merged into a few SVG paths.
const MAX_INDIVIDUAL_STATES: usize = 400;
/// With more edges than this, only those on the solution or out of the current state are labelled.
const MAX_LABELLED_EDGES: usize = 12;

pub struct Renderer<'a> {
    app: &'a AppContext,
    problem: &'a AnyProblem,
    graph: &'a StateGraph,
    scene: &'a Scene,
    overlays: &'a StateOverlay,
    /// For each state index: the node that represents the state, and the state index of that node's parent.
    nodes: Vec<Option<(Node, Option<usize>)>>,
    styles: Vec<NodeStyle>,
    on_path: Vec<bool>,
    end: Option<usize>,
}

impl<'a> Renderer<'a> {
    pub fn new(
        app: &'a AppContext,
        problem: &'a AnyProblem,
        graph: &'a StateGraph,
        scene: &'a Scene,
        overlays: &'a StateOverlay,
    ) -> Renderer<'a> {
        let explorer = app.explorer();
        let mut nodes = vec![None; graph.states.len()];
        let mut on_path = vec![false; graph.states.len()];
        let mut styles = vec![NodeStyle::Closed; graph.states.len()];
        let visited = overlays.statuses.iter().filter(|overlay| overlay.style != NodeStyle::Unseen);
        for overlay in visited.clone() {
            if let Some(index) = graph.index_of(overlay.node.state) {
                styles[index] = overlay.style;
            }
        }
        for node in visited.map(|overlay| &overlay.node).chain(&overlays.path) {
            let parent = node.parent.and_then(|parent| graph.index_of(explorer.frame()?.run.state(parent)));
            if let Some(index) = graph.index_of(node.state) {
                nodes[index] = Some((*node, parent));
            }
        }
        for index in overlays.path.iter().filter_map(|node| graph.index_of(node.state)) {
            on_path[index] = true;
        }
        Renderer {
            app,
            problem,
            graph,
            scene,
            overlays,
            nodes,
            styles,
            on_path,
            end: overlays.path.last().and_then(|node| graph.index_of(node.state)),
        }
    }

    pub fn current_position(&self) -> Option<Point> {
        Some(self.scene.boxes[self.end?].centre())
    }

    fn path_class(&self) -> &'static str {
        if self.overlays.is_solution { "sl-solution" } else { "sl-current" }
    }

    fn get_state_class(&self, index: usize) -> &'static str {
        match self.nodes[index] {
            _ if self.end == Some(index) => self.path_class(),
            None => "sl-unseen",
            Some(_) if self.on_path[index] && self.overlays.is_solution => "sl-closed sl-on-path",
            Some(_) => self.styles[index].class(),
        }
    }

    fn get_edge_class(&self, edge: &IndexedEdge) -> &'static str {
        let is_tree_edge = self.nodes[edge.to].is_some_and(|(_, parent)| parent == Some(edge.from));
        if !is_tree_edge {
            "sl-unseen"
        } else if self.on_path[edge.to] {
            self.path_class()
        } else {
            "sl-tree"
        }
    }

    /// Renders those of the edges at `edge_indices` that have `class`.
    fn render_edges(&self, edge_indices: &[usize], class: &'static str) -> Html {
        let edges = &self.graph.edges;
        let matching = edge_indices.iter().copied().filter(|&index| self.get_edge_class(&edges[index]) == class);
        let format_shaft = |index: usize| format_rounded_polyline(&self.scene.routes[index], CORNER_RADIUS);
        let render_shaft = |index: usize| {
            let ends = svg::format_edge_ends([edges[index].from, edges[index].to]);
            html!(<path data-edge={ends} d={format_shaft(index)} />)
        };
        let has_heads = self.scene.detail != Detail::Dots || edge_indices.len() < MAX_INDIVIDUAL_STATES / 4;
        let heads = matching.clone().filter(|_| has_heads).filter_map(|index| {
            let &[before_tip, tip] = self.scene.routes[index].last_chunk()?;
            Some(svg::format_arrowhead(tip, tip - before_tip, 8.0))
        });
        html! {
            <g class={classes!("sl-arc", class)}>
                if self.scene.is_routed {
                    {for matching.clone().map(render_shaft)}
                } else {
                    <path d={matching.clone().map(format_shaft).collect::<String>()} />
                }
                <path class="sl-head" d={heads.collect::<String>()} />
            </g>
        }
    }

    /// Returns the text of `edge` if it is labelled.
    fn format_edge_label(&self, edge: &IndexedEdge) -> Option<String> {
        let is_relevant = if self.overlays.is_solution {
            self.get_edge_class(edge) == self.path_class()
        } else {
            self.end == Some(edge.from)
        };
        if self.scene.detail == Detail::Dots || (!is_relevant && self.graph.edges.len() > MAX_LABELLED_EDGES) {
            return None;
        }
        Some(self.app.format_message(self.problem.definition().edge_label(edge.operator)?))
    }

    /// Renders the labels that have free space: the name of the current dot, and those of the edges at `edge_indices`.
    fn render_labels(&self, edge_indices: &[usize]) -> Html {
        let scene = self.scene;
        let mut positioner = LabelPositioner::new(scene.list_obstacles(), &scene.routes, scene.bounds);
        let mut labels = Vec::new();
        if let Some(end) = self.end.filter(|&end| scene.detail == Detail::Dots && !scene.has_name[end]) {
            let name = svg::truncate_name(&self.problem.short_name(self.graph.states[end]));
            let rect = positioner.position_beside_node(scene.boxes[end], &name);
            labels.extend(rect.map(|rect| svg::render_text("sl-dot-name", rect.centre(), name)));
        }
        for &index in edge_indices {
            if let Some(text) = self.format_edge_label(&self.graph.edges[index])
                && let Some(rect) = positioner.position_beside_line(&scene.routes[index], &text)
            {
                labels.push(svg::render_text("sl-operator", rect.centre(), text));
            }
        }
        html!(<g>{for labels}</g>)
    }

    fn render_thumbnail(&self, index: usize) -> Html {
        let explorer = self.app.explorer();
        let problem = self.problem;
        let state = self.graph.states[index];
        if self.end == Some(index)
            && let Some(heuristic) = explorer.displayed_heuristic()
        {
            return state_thumbnail::render_explained_thumbnail(problem, &heuristic, state);
        }
        state_thumbnail::render_thumbnail(problem, state, None)
    }

    fn render_state(&self, index: usize) -> Html {
        let explorer = self.app.explorer();
        let state = self.graph.states[index];
        let name = self.problem.short_name(state);
        let detail = if self.scene.has_name[index] { Detail::Names } else { self.scene.detail };
        let outline = Rect::from_center_size(Point::default(), self.scene.boxes[index].size());
        let is_on_solution = self.on_path[index] && self.overlays.is_solution;
        let number = match self.nodes[index].map(|(node, _)| node.status) {
            Some(Status::Closed(number @ ..=MAX_BADGE_NUMBER)) if detail == Detail::Thumbnails => Some(number),
            _ => None,
        };
        html! {
            <g key={index} class={classes!("sl-card", self.get_state_class(index))}
                data-hit={Hit::Node.format_attribute(index)}
                transform={svg::format_translate(self.scene.boxes[index].centre())}>
                if explorer.is_highlighted(state) { {svg::render_rect("sl-halo", outline.inflate(2.5), 8.5)} }
                if self.graph.goals.contains(&index) { {svg::render_rect("sl-ring", outline.inflate(3.0), 9.0)} }
                {svg::render_node_outline(outline, 6.0, Some(index))}
                {match detail {
                    Detail::Thumbnails => self.render_thumbnail(index),
                    Detail::Names => render_name(&name),
                    Detail::Dots => html!(<title>{name}</title>),
                }}
                if let Some(number) = number {
                    {svg::render_badge(compute_badge_rect(outline, number).centre(), number, is_on_solution)}
                }
            </g>
        }
    }

    pub fn render(&self, view: Rect) -> Html {
        let graph = self.graph;
        let boxes = &self.scene.boxes;
        let is_edge_visible = |&index: &usize| {
            self.scene.is_routed || boxes[graph.edges[index].from].union(boxes[graph.edges[index].to]).overlaps(view)
        };
        let edges: Vec<usize> = (0..graph.edges.len()).filter(is_edge_visible).collect();
        let indices: Vec<usize> = (0..boxes.len()).filter(|&index| boxes[index].inflate(12.0).overlaps(view)).collect();
        let is_dense = indices.len() > MAX_INDIVIDUAL_STATES;
        let (individual, indices): (Vec<usize>, Vec<usize>) =
            indices.into_iter().partition(|&index| !is_dense || self.scene.has_name[index] || self.end == Some(index));
        let goals = indices.iter().filter(|index| graph.goals.binary_search(index).is_ok());
        let explorer = self.app.explorer();
        let highlighted = indices.iter().filter(|&&index| explorer.is_highlighted(graph.states[index]));
        let render_dots = |class: &'static str| {
            let centres = indices
                .iter()
                .filter(|&&index| self.get_state_class(index) == class)
                .map(|&index| boxes[index].centre());
            html!(
                <g class={classes!("sl-small", class)}><path class="sl-shape" d={svg::format_dots(centres, 2.0)} /></g>
            )
        };
        html! {
            <g class={classes!("sl-space", is_dense.then_some("sl-dots"))}>
                {for ["sl-unseen", "sl-tree", self.path_class()].map(|class| self.render_edges(&edges, class))}
                <g>
                    {for NodeStyle::all().iter().rev().map(|style| style.class()).chain(
                        ["sl-closed sl-on-path"]
                    ).map(render_dots)}</g>
                <path class="sl-goal-dots" d={svg::format_dots(goals.map(|&index| boxes[index].centre()), 3.0)} />
                <path class="sl-halo" d={svg::format_dots(highlighted.map(|&index| boxes[index].centre()), 6.0)} />
                <g>{for individual.iter().map(|&index| self.render_state(index))}</g>
                {self.render_labels(&edges)}
            </g>
        }
    }
}
