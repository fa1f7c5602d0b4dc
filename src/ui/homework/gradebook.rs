//! A class's grades: progress, rejected files, the most common misconceptions and the score table.

use super::uncounted::{render_key_changes, render_rejected_files};
use super::{grading_action, render_primary_button};
use crate::browser::download;
use crate::homework::class_results::{ClassResults, GradedSubmission, describe_diagnosis};
use crate::i18n::Message;
use crate::state::homework::GradingAction;
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{Field, render_button, render_placeholder};
use yew::prelude::*;

/// The number of rows that are rendered initially.
const PAGE_SIZE: usize = 100;
const MAX_MISCONCEPTIONS: usize = 8;

fn render_common_misconceptions(app: &AppContext, class: &ClassResults) -> Option<Html> {
    let misconceptions = class.count_diagnoses();
    if misconceptions.is_empty() {
        return None;
    }
    let student_count = class.graded().len();
    Some(html! {
        <section class="sl-hw-box sl-hw-commonest">
            <h2>{app.t("grading.commonest")}</h2>
            <ul>
                for &(misconception, count) in misconceptions.iter().take(MAX_MISCONCEPTIONS) {
                    <li>
                        <progress max={student_count.to_string()} value={count.to_string()} aria-hidden="true" />
                        <b>{count}</b><span>{app.format_message(describe_diagnosis(misconception))}</span>
                    </li>
                }
            </ul>
        </section>
    })
}

/// Renders one student, in a table with `question_count` questions and, if `shows_version`, a column for the version.
fn render_row(app: &AppContext, graded: &GradedSubmission, question_count: usize, shows_version: bool) -> Html {
    let student = &graded.submission.student;
    let points = graded.points.iter().zip(&graded.version.corrected.questions).zip(&graded.submission.answers);
    html! {
        <tr>
            <th scope="row">
                <button class="sl-link"
                    onclick={app.action_callback(grading_action(GradingAction::Review(Some(student.key()))))}>
                    {student.id()}
                </button>
            </th>
            <td><bdi>{student.name()}</bdi></td>
            for ((points, question), answer) in points {
                <td class={(points.0 < question.points * 100).then_some("sl-bad")}>
                    {if answer.is_empty() { "–".into() } else { points.to_string() }}
                </td>
            }
            for _ in graded.points.len()..question_count { <td></td> }
            <td>
                <b>{graded.total().to_string()}</b>
                if shows_version { <small>{format!(" /{}", graded.max_points())}</small> }
            </td>
            if shows_version { <td>{graded.version.number}</td> }
        </tr>
    }
}

#[component]
pub fn Gradebook() -> Html {
    let app = use_app();
    let row_limit = use_state(|| PAGE_SIZE);
    let query = use_state(String::new);
    let homework = app.homework();
    let grading = &homework.grading;
    let (graded_count, entry_count) = grading.class.as_ref().map_or((0, 0), ClassResults::progress);
    let total_count = entry_count + grading.pending_read_count;
    if graded_count < total_count {
        let label = app.format_message(Message::new("grading.progress").count(graded_count).with("all", total_count));
        return html! {
            <div class="sl-row">
                <progress max={total_count.to_string()} value={graded_count.to_string()} aria-label={label.clone()} />
                <span>{label}</span>
            </div>
        };
    }
    let Some(class) = grading.class.as_ref().filter(|_| total_count > 0) else { return render_placeholder() };
    let download_csv = {
        let app = app.clone();
        Callback::from(move |_| {
            let file = app
                .homework()
                .grading
                .class
                .as_ref()
                .map(|class| (format!("{}.csv", class.assignment().name(app.lang)), class.to_csv(app.lang)));
            if let Some((name, text)) = file {
                download::download_text(&app.store, &name, "text/csv", &text);
            }
        })
    };
    let normalized_query = query.trim().to_uppercase();
    let matches_query = |graded: &&GradedSubmission| {
        [graded.submission.student.id(), graded.submission.student.name()]
            .iter()
            .any(|text| text.to_uppercase().contains(&normalized_query))
    };
    let rows = class.graded().filter(matches_query);
    let columns = class.compute_columns();
    let shows_version = class.has_mixed_versions();
    let set_query = {
        let query = query.setter();
        Callback::from(move |text| {
            query.set(text);
            None
        })
    };
    let max_rows = *row_limit;
    let set_row_limit = row_limit.setter();
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-bar">
                <h2 role="status">{app.format_message(Message::new("grading.marked").count(class.graded().len()))}</h2>
                {render_primary_button(app.t("grading.csv"), download_csv)}
            </div>
            <>{render_key_changes(&app, class)}</>
            <>{render_rejected_files(&app, class, max_rows)}</>
            <div>{render_common_misconceptions(&app, class)}</div>
            if class.graded().len() > 20 {
                <div class="sl-hw-fields">
                    <Field label={app.t("grading.find")} value={(*query).clone()} preview={set_query.clone()}
                        commit={set_query} />
                </div>
            }
            <div class="sl-hw-table" role="group" aria-label={app.t("grading.table")} tabindex="0">
                <table aria-label={app.t("grading.table")}>
                    <thead>
                        <tr>
                            <th scope="col">{app.t("hw.table.id")}</th><th scope="col">{app.t("hw.table.name")}</th>
                            for column in &columns {
                                <th scope="col">
                                    {app.format_message(column.title.clone())}
                                    {column.max_points.map(|points| html!(<small>{format!(" /{points}")}</small>))}
                                </th>
                            }
                            if shows_version { <th scope="col">{app.t("hw.table.version")}</th> }
                        </tr>
                    </thead>
                    <tbody>
                        {for rows.clone().take(max_rows).map(
                            |graded| render_row(&app, graded, columns.len() - 1, shows_version),
                        )}
                    </tbody>
                    <tfoot>
                        <tr>
                            <th scope="row">{app.t("grading.mean")}</th>
                            <td></td>
                            {for columns.iter().map(|column| html!(<td>{column.mean.to_string()}</td>))}
                            if shows_version { <td></td> }
                        </tr>
                    </tfoot>
                </table>
            </div>
            if rows.count().max(class.rejected().len()) > max_rows {
                <div>
                    {render_button(
                        app.t("grading.more"), Callback::from(move |_| set_row_limit.set(max_rows + 4 * PAGE_SIZE))
                    )}
                </div>
            }
            <p class="sl-hint">{app.t("grading.hint")}</p>
        </div>
    }
}
