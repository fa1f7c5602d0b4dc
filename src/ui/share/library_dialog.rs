//! The library dialog: scenarios saved under a name, and drafts.

use super::close_dialog_callback;
use crate::i18n::Message;
use crate::scenario::CodeDrafts;
use crate::state::library::{LibraryEntry, MAX_NAME_LENGTH};
use crate::state::{Action, ShareAction, library};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{
    CallbackExt, Dialog, Icon, Severity, render_button, render_callout, render_delete_button, render_icon_button,
};
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

fn format_title(app: &AppContext, entry: &LibraryEntry) -> String {
    let example = entry.snapshot.example.map(|example| app.translate_value("example", example.name));
    let kind = entry.snapshot.scenario.as_ref().map(|scenario| app.translate_value("problem", scenario.problem.kind()));
    entry.snapshot.name.clone().unwrap_or_else(|| example.or(kind).unwrap_or_default().into())
}

/// Formats `time`, in milliseconds since 1970, for the page's language.
fn format_time(app: &AppContext, time: u64) -> String {
    js_sys::Date::new(&JsValue::from(time as f64)).to_locale_string(app.lang.tag(), &JsValue::UNDEFINED).into()
}

/// Renders the offer to continue the most recently edited scenario, if there is one.
pub fn render_resume_offer(app: &AppContext) -> Option<Html> {
    let offer = app.state().library().resume_offer()?.clone();
    let title = match (offer.header.name, offer.header.example) {
        (Some(name), _) => name,
        (None, Some(example)) => app.translate_value("example", example.name).into(),
        (None, None) => app.translate_value("problem", offer.header.problem_kind).into(),
    };
    let message = Message::new("library.resume_offer").with("name", title);
    let content = html! {
        <>
            <p>
                {app.render_message(&message)}{" "}
                {offer.header.time.map(|time| html!(<span class="sl-hint">{format_time(app, time)}</span>))}
            </p>
            {render_button(app.t("library.resume"), app.action_callback(Action::Share(ShareAction::Open(offer.key))))}
        </>
    };
    Some(html! {
        <div class="sl-notice sl-warning sl-resume-offer">
            {render_callout(Severity::Info, content)}
            {render_icon_button(
                Icon::Close,
                app.t("main_panel.dismiss"),
                true,
                app.action_callback(Action::Share(ShareAction::DismissResumeOffer)),
            )}
        </div>
    })
}

fn format_details(app: &AppContext, entry: &LibraryEntry) -> String {
    let time = entry.snapshot.time.map(|time| format_time(app, time));
    let strategy =
        entry.snapshot.scenario.as_ref().map(|scenario| app.translate_value("strategy", scenario.strategy.algorithm));
    let has_code = entry.snapshot.scenario.iter().any(|scenario| !CodeDrafts::from_latest(scenario).is_empty());
    let notes = [
        strategy,
        has_code.then(|| app.t("code.library_note")),
        entry.is_current.then(|| app.t("library.current")),
        entry.is_in_memory_only.then(|| app.t("library.in_memory")),
    ];
    time.into_iter().chain(notes.into_iter().flatten().map(String::from)).collect::<Vec<_>>().join(" · ")
}

fn render_row(app: &AppContext, entry: &LibraryEntry) -> Html {
    let title = format_title(app, entry);
    html! {
        <li key={format!("{}{}", entry.key, entry.is_in_memory_only)}>
            <button class="sl-menu-item"
                onclick={app.action_callback(Action::Share(ShareAction::Open(entry.key.clone())))}>
                <bdi>{&title}</bdi><span class="sl-hint">{format_details(app, entry)}</span>
            </button>
            if !(entry.is_current && entry.snapshot.is_draft) {
                {render_delete_button(
                    app,
                    &title,
                    app.action_callback(Action::Share(ShareAction::Delete(entry.key.clone()))),
                )}
            }
        </li>
    }
}

#[component]
pub fn LibraryDialog() -> Html {
    let app = use_app();
    let name = use_node_ref();
    let state = app.state();
    let entries = use_memo(state.records().revision(), |_| library::list_entries(state.records(), state.document()));
    let save = {
        let name = name.clone();
        app.map_callback(move |()| {
            Action::Share(ShareAction::SaveAs(
                name.cast::<HtmlInputElement>().map(|name| name.value()).unwrap_or_default(),
            ))
        })
    };
    use_effect_with((name.clone(), state.document().identity.name()), |(input, name)| {
        input.cast::<HtmlInputElement>().inspect(|input| input.set_value(name.as_deref().unwrap_or_default()));
    });
    let onkeydown = save.filter_map_input(|event: KeyboardEvent| (event.key() == "Enter").then_some(()));
    let render_list = |title, hint, is_draft| {
        let rows: Vec<_> = entries
            .iter()
            .filter(|entry| entry.snapshot.is_draft == is_draft)
            .map(|entry| render_row(&app, entry))
            .collect();
        html! {
            <div class="sl-library">
                <h2>{app.t(title)}</h2>
                <p class="sl-hint">{app.t(hint)}</p>
                if rows.is_empty() {
                    <p class="sl-none">{app.t("library.none")}</p>
                } else {
                    <ul aria-label={app.t(title)}>{for rows}</ul>
                }
            </div>
        }
    };
    html! {
        <Dialog title={app.t("library.title")} onclose={close_dialog_callback(&app)}>
            <div class="sl-save-as">
                <label class="sl-field">
                    <span>{app.t("library.name")}</span>
                    <input ref={name} type="text" autofocus=true autocomplete="off"
                        maxlength={MAX_NAME_LENGTH.to_string()} {onkeydown} />
                </label>
                {render_button(app.t("library.keep"), save.reform(drop))}
            </div>
            {render_list("library.kept", "library.kept.hint", false)}
            {render_list("library.drafts", "library.drafts.hint", true)}
            if let Some(error) = state.records().error() {
                <div class="sl-sticky-notice">
                    {render_callout(Severity::Warning, app.render_message(&error.message()))}
                </div>
            }
        </Dialog>
    }
}
