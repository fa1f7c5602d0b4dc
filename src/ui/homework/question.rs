//! Renders a question's prompt, diagram, rules and answer form, for attempts, the editor and worksheets.

use super::map::QuestionMap;
use super::question_view::{QuestionView, render_state_card};
use super::{answer, answer_fields, maze, step_editor, tree};
use crate::homework::StateNameParser;
use crate::homework::questions::Form;
use crate::i18n::Message;
use crate::problems::algebra::Endpoint;
use crate::problems::{AnyProblem, Evaluator};
use yew::prelude::*;

impl QuestionView<'_> {
    pub fn render_prompt(&self) -> Html {
        let text = self.question.text.get(self.app.lang);
        let prompt = self.instance.prompt();
        html! {
            <div class="sl-hw-words" tabindex="-1" data-landing={self.attempt.map(|_| "")}>
                if !text.is_empty() { <p class="sl-hw-text">{text}</p> }
                {self.instance.strategy().map(|strategy| html!(<p><b>{self.app.render_message(&strategy)}</b></p>))}
                if !prompt.text(self.app.lang).is_empty() { <p>{self.app.render_message(&prompt)}</p> }
            </div>
        }
    }

    /// Renders the start states, the last state of a given path, and up to three goal states.
    fn render_states(&self, problem: &AnyProblem) -> Html {
        let render_figure = |caption: &'static str, state| {
            html! {
                <figure>{render_state_card(problem, state)}<figcaption>{self.app.t(caption)}</figcaption></figure>
            }
        };
        let goals = match problem {
            AnyProblem::Puzzle(puzzle) => Some(vec![puzzle.goal.state()]),
            AnyProblem::Algebra(algebra) => Some(vec![algebra.endpoint_state(Endpoint::Target)]),
            _ => problem.state_space().ok().and_then(|space| space.goals()).filter(|goals| goals.len() <= 3),
        };
        let queried_state =
            self.overlay.path.last().filter(|_| self.overlay.path.len() > 1 && self.overlay.unknown.is_some());
        html! {
            <div class="sl-hw-states">
                {for StateNameParser::new(problem).starts().into_iter().map(|state| render_figure("side.start", state))}
                {queried_state.map(|&state| render_figure("homework_ui.the_node", state))}
                {for goals.into_iter().flatten().map(|state| render_figure("side.goal", state))}
            </div>
        }
    }

    pub fn render_diagram(&self) -> Option<Html> {
        let scenario = self.instance.scenario()?;
        let problem = self.overlay.graph.clone().map_or_else(|| scenario.problem.clone(), AnyProblem::Graph);
        if let AnyProblem::Maze(maze) = &problem {
            return Some(html!(<div class="sl-hw-picture">{maze::render_maze(self, maze)}</div>));
        }
        let AnyProblem::Graph(graph) = &problem else {
            return Some(html! {
                <div class="sl-hw-picture">
                    {answer::render_problem_map(&problem)}
                    {self.render_states(&problem)}
                </div>
            });
        };
        let evaluator =
            Evaluator::new(&problem, &self.instance.displayed_heuristic()).ok().filter(|_| self.instance.shows_h());
        let h_label = |state| {
            let h = evaluator.as_ref()?.h(state)?;
            let is_hidden = self.overlay.unknown == Some(state) && self.instance.hides_h();
            Some(if is_hidden { "h = ?".into() } else { format!("h = {h}") })
        };
        let h_labels: Vec<String> = graph.vertex_ids().filter_map(|vertex| h_label(vertex.state())).collect();
        let ontap = self.tap_callback();
        let wrong_state = self.first_wrong_state();
        let vertex_names =
            |vertices: &[_]| vertices.iter().map(|&vertex| Message::verbatim(&graph.vertex(vertex).name)).collect();
        let endpoints = Message::new("homework_ui.ends").with_all("starts", vertex_names(&graph.starts), "join.list");
        Some(html! {
            <div class="sl-hw-picture">
                <QuestionMap graph={graph.clone()} {h_labels} overlay={self.overlay.clone()} {wrong_state} {ontap} />
                <p class="sl-hint">
                    {self.app.render_message(&endpoints.with_all("goals", vertex_names(&graph.goals), "join.list"))}
                </p>
            </div>
        })
    }

    pub fn render_rules(&self) -> Option<Html> {
        let rules = self.instance.rules();
        if rules.is_empty() {
            return None;
        }
        Some(html! {
            <details class="sl-more sl-hw-rules" open=true>
                <summary>{self.app.t("homework_ui.rules")}</summary>
                <dl>
                    for (name, value) in rules {
                        <div><dt>{self.app.render_message(&name)}</dt><dd>{self.app.render_message(&value)}</dd></div>
                    }
                </dl>
            </details>
        })
    }

    pub fn render_form(&self) -> Html {
        match self.instance.form(self.answer, self.app.lang) {
            Form::Fields(fields) => answer_fields::render_answer_fields(self, &fields),
            Form::OpenClosed => step_editor::render_list_table(self),
            Form::Tree => tree::render_tree_answer(self),
        }
    }

    /// Renders the complete question, with `footer` under the answer form.
    pub fn render_question(&self, footer: Html) -> Html {
        html! {
            <div class="sl-hw-question" data-ask={<&str>::from(self.instance.kind())}>
                {self.render_prompt()}
                {self.render_diagram().unwrap_or_default()}
                <div class="sl-hw-answer">{self.render_form()}{footer}</div>
                {self.render_rules().unwrap_or_default()}
            </div>
        }
    }
}
