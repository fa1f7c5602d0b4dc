//! Buttons that copy or save a table as Markdown, CSV or LaTeX.

use super::render_button;
use crate::browser::download;
use crate::export::table::TableFormat;
use crate::i18n::Message;
use crate::search::Named;
use crate::ui::context::use_app;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Follows the document's name in the name of a saved file.
    pub file_suffix: &'static str,
    /// Returns the table in a format, or `None` if there is no table.
    pub write: Callback<TableFormat, Option<String>>,
}

#[component]
pub fn TableExport(Props { file_suffix, write }: &Props) -> Html {
    let app = use_app();
    let copied_format = use_state(|| None);
    let status = copied_format.map(|format: TableFormat| {
        app.format_message(Message::new("table.copied").with("format", app.translate_value("table.format", format)))
    });
    let copy = {
        let store = app.store.clone();
        let write = write.clone();
        Callback::from(move |format| {
            let is_copied = write.emit(format).is_some_and(|text| download::copy_or_show(&store, &text));
            copied_format.set(is_copied.then_some(format));
        })
    };
    let save = {
        let store = app.store.clone();
        let write = write.clone();
        let file_suffix = *file_suffix;
        Callback::from(move |format: TableFormat| {
            let Some(text) = write.emit(format) else { return };
            let name = format!("{}-{file_suffix}.{}", store.read().document().file_stem(), format.extension());
            download::download_text(&store, &name, format.mime(), &format!("{}{text}", format.file_prefix()));
        })
    };
    let render_buttons = |title: &'static str, onexport: Callback<TableFormat>| {
        html! {
            <div class="sl-row" role="group" aria-label={app.t(title)}>
                <span>{app.t(title)}</span>
                for &format in TableFormat::all() {
                    {render_button(app.translate_value("table.format", format), onexport.reform(move |_| format))}
                }
            </div>
        }
    };
    html! {
        <div class="sl-table-tools">
            {render_buttons("table.copy", copy)}
            <span role="status" class="sl-inline-status">{status}</span>
            {render_buttons("table.save", save)}
        </div>
    }
}
