//! Renders an algebraic expression as a formula, a tree and a prefix string.

use super::{AppContext, ProblemView, replace_problem_callback};
use crate::i18n::Message;
use crate::layout::tree::tidy;
use crate::layout::{Point, Size, text_width};
use crate::problems::ProblemDefinition;
use crate::problems::algebra::{Algebra, AlgebraDraft, Endpoint, Law};
use crate::search::{Named, StateId};
use crate::ui::context::use_app;
use crate::ui::svg;
use crate::ui::widgets::{Field, Severity, render_callout, render_checkbox};
use std::cell::RefCell;
use yew::prelude::*;

const LEVEL_HEIGHT: f64 = 19.0;
const LINE_HEIGHT: f64 = 18.0;

impl Algebra {
    /// Returns the position of each symbol, with the root at y = 0 and the tree centred on x = 0.
    fn compute_symbol_positions(&self, state: StateId) -> Vec<Point> {
        let nodes: Vec<_> = self.to_tree(state).into_iter().map(|(_, parent)| (parent, 2.0)).collect();
        let xs = tidy::arrange(&nodes);
        let middle = xs.iter().copied().fold(f64::MAX, f64::min).midpoint(xs.iter().copied().fold(f64::MIN, f64::max));
        let mut positions: Vec<Point> = Vec::new();
        for (&(parent, _), x) in nodes.iter().zip(xs) {
            positions.push(Point::new(x - middle, parent.map_or(0.0, |parent| positions[parent].y + LEVEL_HEIGHT)));
        }
        positions
    }

    fn format_prefix(&self, state: StateId) -> String {
        self.to_tree(state).into_iter().map(|(symbol, _)| symbol).collect::<Vec<_>>().join("\u{2009}")
    }
}

#[derive(Properties, PartialEq)]
struct EditorProps {
    problem: Algebra,
}

fn render_law_checkbox(app: &AppContext, problem: &Algebra, law: Law) -> Html {
    let is_enabled = problem.laws().contains(&law);
    let laws: Vec<Law> =
        problem.laws().iter().copied().chain([law]).filter(|&other| other != law || !is_enabled).collect();
    let toggled = problem.with_laws(&laws);
    render_checkbox(
        app.translate_value("algebra.law", law),
        is_enabled,
        replace_problem_callback(app, move |_| toggled.clone()),
    )
}

fn describe_draft(problem: &Algebra, draft: &AlgebraDraft) -> (Severity, Message) {
    match (draft.to_problem(problem.laws()), problem.find_counterexample()) {
        (Err(cause), _) => (Severity::Warning, Message::new("algebra.pending").with_message("cause", cause)),
        (Ok(_), Some(counterexample)) => (Severity::Error, counterexample),
        (Ok(_), None) => (Severity::Success, Message::new("algebra.equal")),
    }
}

#[component]
fn AlgebraEditor(EditorProps { problem }: &EditorProps) -> Html {
    let app = use_app();
    let force_update = use_force_update();
    let identity = app.history().present().identity.clone();
    let draft = use_memo((identity, AlgebraDraft::new(problem)), |(_, applied)| RefCell::new(applied.clone()));
    let render_field = |label, endpoint: Endpoint| {
        let value = draft.borrow().text(endpoint).to_owned();
        let draft = draft.clone();
        let laws = problem.laws().to_vec();
        let force_update = force_update.clone();
        let apply = replace_problem_callback(&app, |problem: Algebra| problem);
        let commit = Callback::from(move |text: String| {
            let error = draft.borrow_mut().set_text(endpoint, &text).err();
            let problem = draft.borrow().to_problem(&laws);
            if let (None, Ok(problem)) = (&error, problem) {
                draft.replace(AlgebraDraft::new(&problem));
                apply.emit(problem);
            }
            force_update.force_update();
            error
        });
        html!(<Field label={app.t(label)} {value} {commit} />)
    };
    let (severity, status) = describe_draft(problem, &draft.borrow());
    html! {
        <>
            {render_field("algebra.start", Endpoint::Start)}
            {render_field("algebra.target", Endpoint::Target)}
            <div class="sl-laws" role="group" aria-label={app.t("algebra.laws")}>
                for &law in Law::all() { {render_law_checkbox(&app, problem, law)} }
            </div>
            <div class="sl-algebra-status" role="status">{render_callout(severity, app.render_message(&status))}</div>
        </>
    }
}

impl ProblemView for Algebra {
    fn render_editor(&self, _: &AppContext) -> Html {
        html!(<AlgebraEditor problem={self.clone()} />)
    }

    fn measure_state(&self, state: StateId) -> Size {
        let extent = self
            .compute_symbol_positions(state)
            .into_iter()
            .fold(Point::default(), |extent, position| Point::new(extent.x.max(position.x), extent.y.max(position.y)));
        let label_width = text_width(&self.name(state), 14.0)
            .max(text_width(&self.format_prefix(state).replace('\u{2009}', "."), 12.0) * 0.92);
        Size::new(label_width.max(2.0 * extent.x + 14.0), extent.y + 3.0 * LINE_HEIGHT)
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        let top = -self.measure_state(state).height / 2.0;
        let tree = self.to_tree(state);
        let positions: Vec<Point> = self
            .compute_symbol_positions(state)
            .into_iter()
            .map(|position| position + Point::new(0.0, top + 1.5 * LINE_HEIGHT))
            .collect();
        let branch = |(from, to): (Point, Point)| svg::format_polyline([from.lerp(to, 0.32), from.lerp(to, 0.66)]);
        let branches = tree.iter().zip(&positions).filter_map(|(&(_, parent), &to)| Some((positions[parent?], to)));
        html! {
            <>
                {svg::render_text("sl-formula-line", Point::new(0.0, top + LINE_HEIGHT / 2.0), self.name(state))}
                <path class="sl-outline" d={branches.map(branch).collect::<String>()} />
                for (&(symbol, _), &position) in tree.iter().zip(&positions) {
                    {svg::render_text("sl-symbol", position, symbol)}
                }
                {svg::render_text(
                    "sl-site-label", Point::new(0.0, -top - LINE_HEIGHT / 2.0), self.format_prefix(state)
                )}
            </>
        }
    }

    fn get_replay_note(&self, state: StateId) -> Option<Message> {
        self.describe_value(state)
    }
}
