//! The views of the two graph problems: route finding and the travelling salesman.

use super::{AppContext, ProblemView, measure_captioned, measure_name, render_captioned, render_name};
use crate::layout::tour_figure::list_vertex_positions;
use crate::layout::{Point, Rect, Size};
use crate::problems::ProblemDefinition;
use crate::problems::graph::{EdgeId, Graph, GraphEdit, VertexId, parse_action};
use crate::problems::salesman::Salesman;
use crate::search::StateId;
use crate::state::Edit;
use crate::ui::graph::{GraphPanel, MapView, render_figure};
use crate::ui::svg;
use crate::ui::widgets::Field;
use yew::prelude::*;

/// Renders the field for the action of `edge`, which must be an edge of `graph`.
pub fn render_action_field(app: &AppContext, graph: &Graph, edge: EdgeId) -> Html {
    let value = graph.edges[edge.index()].action.as_deref().cloned().unwrap_or_default();
    let commit = app.parse_callback(move |text| {
        parse_action(text).map_err(|error| error.message())?;
        Ok(Edit::Graph(GraphEdit::SetAction { edge, action: text.into() }))
    });
    html!(<Field label={app.t("map.action")} {value} {commit} />)
}

impl ProblemView for Graph {
    fn render_editor(&self, _: &AppContext) -> Html {
        html!(<GraphPanel />)
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_name(&self.vertex(VertexId::from_state(state)).name)
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        render_name(&self.vertex(VertexId::from_state(state)).name)
    }

    fn render_map(&self) -> Option<Html> {
        Some(html!(<MapView />))
    }

    fn render_map_figure(&self, app: &AppContext) -> Option<(Size, Html)> {
        render_figure(app)
    }
}

const THUMBNAIL_SIZE: Size = Size::new(52.0, 38.0);

/// Returns the vertex positions scaled to the thumbnail. If any vertex has no position, all are put on a circle.
fn compute_thumbnail_positions(map: &Graph) -> Vec<Point> {
    let points = list_vertex_positions(map);
    let bounds = Rect::bounding(points.iter().map(|&position| Rect::from_center_size(position, Size::new(1e-6, 1e-6))))
        .unwrap_or_default();
    let scale =
        ((THUMBNAIL_SIZE.width - 6.0) / bounds.size().width).min((THUMBNAIL_SIZE.height - 6.0) / bounds.size().height);
    points.into_iter().map(|position| THUMBNAIL_SIZE.half() + (position - bounds.centre()) * scale).collect()
}

/// Formats the tour `state`. A long tour is truncated to its suffix, which distinguishes it from its siblings.
fn format_tour_name(salesman: &Salesman, state: StateId) -> String {
    let name = salesman.short_name(state);
    match name.char_indices().nth_back(15) {
        Some((offset, _)) if offset > 2 => format!("(…{}", &name[offset..]),
        _ => name,
    }
}

impl ProblemView for Salesman {
    fn render_editor(&self, _: &AppContext) -> Html {
        html!(<GraphPanel />)
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_captioned(THUMBNAIL_SIZE, &format_tour_name(self, state))
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        let vertices = compute_thumbnail_positions(Salesman::graph(self));
        let tour: Vec<Point> = self.visited_vertices(state).map(|vertex| vertices[vertex.index()]).collect();
        let thumbnail = html! {
            <>
                <path class="sl-faint" d={svg::format_dots(vertices, 1.8)} />
                <path class="sl-stroke" d={svg::format_polyline(tour.clone())} />
                <path class="sl-ink" d={svg::format_dots(tour.last().copied(), 3.0)} />
            </>
        };
        render_captioned(THUMBNAIL_SIZE, thumbnail, &format_tour_name(self, state))
    }

    fn render_map(&self) -> Option<Html> {
        ProblemView::render_map(&**Salesman::graph(self))
    }

    fn render_map_figure(&self, app: &AppContext) -> Option<(Size, Html)> {
        render_figure(app)
    }
}
