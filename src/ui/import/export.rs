//! The dialog that exports the graph as text for another program.

use crate::browser::download;
use crate::browser::file_input::BUSY_THRESHOLD_BYTES;
use crate::export::graph::GraphFormat;
use crate::search::Named;
use crate::state::Action;
use crate::state::import::{ImportAction, list_export_omissions};
use crate::ui::context::use_app;
use crate::ui::widgets::{CopyBox, Dialog, Severity, render_button, render_button_group, render_callout};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub format: GraphFormat,
}

#[component]
pub fn ExportDialog(&Props { format }: &Props) -> Html {
    let app = use_app();
    let state = app.state();
    let text = use_memo((state.history().revision(), format, app.lang), |_| {
        state.explorer().editable_graph().map(|graph| format.write(graph, app.lang)).unwrap_or_default()
    });
    let export_action = |format| Action::Import(ImportAction::Export(format));
    let formats = GraphFormat::all().iter().map(|&candidate| {
        (
            app.translate_value("import.written", candidate),
            candidate == format,
            app.action_callback(export_action(Some(candidate))),
        )
    });
    let save_button = {
        let store = app.store.clone();
        let text = text.clone();
        let (extension, mime) = format.file_type();
        let name = format!("{}.{extension}", state.document().file_stem());
        render_button(
            app.t("import.save"),
            Callback::from(move |_| download::download_text(&store, &name, mime, &text)),
        )
    };
    html! {
        <Dialog title={app.t("import.export_title")} class="sl-export"
            onclose={app.action_callback(export_action(None))}>
            {render_button_group("sl-segments", app.t("import.format"), formats)}
            if text.len() < BUSY_THRESHOLD_BYTES {
                <CopyBox label={app.translate_value("import.written", format)}
                    text={text.trim_start_matches('\u{FEFF}').to_string()} rows=14>
                    {save_button}
                </CopyBox>
            } else {
                <div class="sl-buttons">{save_button}</div>
            }
            <p class="sl-hint">{app.translate_value("import.about", format)}</p>
            for omission in list_export_omissions(&state.scenario().problem, format) {
                {render_callout(Severity::Warning, app.render_message(&omission))}
            }
            <p class="sl-hint">{app.t("import.omitted.strategy")}</p>
        </Dialog>
    }
}
