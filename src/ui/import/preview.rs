//! The dialog that previews a parsed file before it replaces the current document.

use super::FilePicker;
use super::callbacks::import_callback;
use super::candidates::{render_alternatives, render_candidates};
use super::source::render_source;
use super::summary::render_summary;

use crate::i18n::Message;
use crate::state::Action;
use crate::state::import::ImportAction;
use crate::ui::context::use_app;
use crate::ui::widgets::{Dialog, Severity, render_button, render_callout, render_placeholder};
use yew::prelude::*;

#[component]
pub fn PreviewDialog() -> Html {
    let app = use_app();
    let import_state = app.import_state();
    let Some(preview) = &import_state.preview else { return render_placeholder() };
    let names: Vec<Message> =
        preview.files.iter().filter_map(|file| file.name.as_ref()).map(Message::verbatim).collect();
    let title = if names.is_empty() {
        Message::new("import.title")
    } else {
        Message::new("import.title_of").with_all("names", names, "join.list")
    };
    let result = preview.result.as_ref().ok();
    let is_table = result.is_some_and(|result| result.format.is_vertex_table());
    let has_graph = result.is_some_and(|result| result.scenario.problem.graph().is_some());
    let cancel_action = || Action::Import(ImportAction::Cancel);
    html! {
        <Dialog title={app.format_message(title)} class="sl-wide sl-import"
            onclose={app.action_callback(cancel_action())}>
            <div class="sl-import-columns" aria-busy={import_state.is_busy.to_string()}>
                <div class="sl-import-findings">
                    <div role="alert">
                        if let Err(Some(error)) = &preview.result {
                            {render_callout(Severity::Error, app.render_message(error))}
                        }
                    </div>
                    <div role="status">
                        if let Some(notice) = &preview.notice {
                            {render_callout(Severity::Info, app.render_message(notice))}
                        }
                    </div>
                    {render_candidates(&app, preview)}
                    {match &preview.result {
                        Ok(result) => render_summary(&app, preview, result),
                        Err(None) if preview.ambiguities.is_empty() => {
                            html!(<p class="sl-hint">{app.render_message(&Message::new("import.hint"))}</p>)
                        }
                        Err(_) => render_placeholder(),
                    }}
                    {render_alternatives(&app, preview)}
                </div>
                {render_source(&app, preview)}
            </div>
            <div class="sl-buttons sl-import-foot">
                <button class="sl-button sl-primary" aria-disabled={(!preview.can_accept()).then_some("true")}
                    onclick={import_callback(&app, preview, |_| ImportAction::Accept)}>
                    {app.t(if is_table { "import.add" } else { "import.open" })}
                </button>
                {render_button(app.t("import.cancel"), app.action_callback(cancel_action()))}
                <FilePicker label={app.t(if has_graph { "import.choose_table" } else { "import.choose_file" })} />
                <span role="status" class="sl-hint sl-inline-status">
                    {import_state.is_busy.then(|| app.t("import.busy"))}
                </span>
            </div>
        </Dialog>
    }
}
