//! The competing readings of the import's files, as cards, and the less well supported ones, as links.

use super::callbacks::import_callback;
use super::thumbnail::Thumbnail;
use crate::i18n::Message;
use crate::import::Candidate;
use crate::state::import::{Ambiguity, ImportAction, PreviewState};
use crate::ui::context::AppContext;
use yew::prelude::*;

/// Returns the description of `candidate`, after its file's name if there are several files.
fn describe_candidate(preview: &PreviewState, candidate: &Candidate) -> Message {
    let description = candidate.description.clone();
    if preview.files.len() == 1 {
        return description;
    }
    let name = preview.files[candidate.file_index].describe(candidate.file_index);
    Message::new("error.at_field").with_message("field", name).with_message("cause", description)
}

fn render_ambiguity(app: &AppContext, preview: &PreviewState, ambiguity_index: usize, ambiguity: &Ambiguity) -> Html {
    let is_one_file = ambiguity.candidates.windows(2).all(|pair| pair[0].file_index == pair[1].file_index);
    let render_card = |(candidate_index, candidate): (usize, &Candidate)| {
        let action = move |_| ImportAction::SelectCandidate { ambiguity_index, candidate_index };
        let is_selected = ambiguity.selected_index == Some(candidate_index);
        let title = if is_one_file { describe_candidate(preview, candidate) } else { candidate.description.clone() };
        html! {
            <button aria-pressed={is_selected.to_string()} onclick={import_callback(app, preview, action)}>
                <b>{app.render_message(&title)}</b>
                if let Some(result) = &candidate.result {
                    <span aria-hidden="true"><Thumbnail problem={result.scenario.problem.clone()} /></span>
                    for (heading, fact) in &result.summary {
                        if *heading != "import.positions" || result.has_positions {
                            <span><span class="sl-hint">{app.t(heading)}</span>{" "}{app.render_message(fact)}</span>
                        }
                    }
                }
            </button>
        }
    };
    let is_resolved = ambiguity.selected_index.is_some();
    html! {
        <div class={classes!("sl-import-candidates", is_resolved.then_some("sl-resolved"))} role="group"
            aria-label={app.t("import.candidates")}>
            <p role="status">{app.t(if is_resolved { "import.change_candidate" } else { "import.choose_candidate" })}</p>
            <div>{for ambiguity.candidates.iter().enumerate().map(render_card)}</div>
        </div>
    }
}

pub fn render_candidates(app: &AppContext, preview: &PreviewState) -> Html {
    let ambiguities = preview.ambiguities.iter().enumerate();
    ambiguities.map(|(index, ambiguity)| render_ambiguity(app, preview, index, ambiguity)).collect()
}

pub fn render_alternatives(app: &AppContext, preview: &PreviewState) -> Html {
    let alternatives = preview.alternatives();
    let render_link = |alternative: &&Candidate| {
        let action = ImportAction::SetReading { file_index: alternative.file_index, ids: alternative.ids.clone() };
        html! {
            <button class="sl-link" onclick={import_callback(app, preview, move |_| action.clone())}>
                {app.render_message(&describe_candidate(preview, alternative))}
            </button>
        }
    };
    html! {
        if !alternatives.is_empty() {
            <p class="sl-import-alternatives">
                <span class="sl-hint">{app.t("import.alternatives")}</span>
                {for alternatives.iter().map(render_link)}
            </p>
        }
    }
}
