//! The editor of the visible file: CodeMirror for Python, and a plain text area for a trace.

use super::editor::{CodeEditor, LineRequest};
use crate::python::Source;
use crate::scenario::starter_code::build_trace_starter;
use crate::search::Named;
use crate::state::code::{CodeAction, CodePane, LineMarks, read_text};
use crate::state::{Action, find_visible_explorer};
use crate::ui::context::{AppContext, use_app};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Returns an example of a trace for the problem of the document's run.
#[hook]
pub fn use_example_trace() -> Source {
    let app = use_app();
    let explorer = app.explorer();
    let cache_key = (explorer.frame_id().run_id, app.lang);
    (*use_memo(cache_key, |_| Source::from(build_trace_starter(explorer.scenario(), app.lang)))).clone()
}

/// Focuses `text_area`, and selects and reveals its one-based `line`.
fn select_line(text_area: &HtmlTextAreaElement, line: u32) {
    let text = text_area.value();
    let line_index = line.saturating_sub(1) as usize;
    // The selection's offsets are in UTF-16 code units.
    let mut line_lengths = text.split('\n').map(|line| line.encode_utf16().count() as u32);
    let start: u32 = line_lengths.by_ref().take(line_index).map(|length| length + 1).sum();
    let _ = text_area.focus();
    let _ = text_area.set_selection_range(start, start + line_lengths.next().unwrap_or_default());
    let line_height = f64::from(text_area.scroll_height()) / text.split('\n').count() as f64;
    text_area.set_scroll_top((line_height * line_index as f64) as i32 - text_area.client_height() / 2);
}

/// Returns the action for the shortcut of `event`. The app's history replaces the text area's own.
fn map_key_to_action(event: &KeyboardEvent) -> Option<Action> {
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
        return None;
    }
    match event.key().to_lowercase().as_str() {
        "enter" => Some(CodeAction::Run.into()),
        "z" if !event.shift_key() => Some(Action::Undo),
        "z" | "y" => Some(Action::Redo),
        _ => None,
    }
}

#[derive(Properties, PartialEq)]
struct TraceEditorProps {
    text: Source,
    is_read_only: bool,
    line_request: Option<LineRequest>,
    on_input: Callback<String>,
}

#[component]
fn TraceEditor(props: &TraceEditorProps) -> Html {
    let app = use_app();
    let node = use_node_ref();
    let example = use_example_trace();
    use_effect_with((props.line_request, node.clone()), |(request, node)| {
        if let (Some(request), Some(text_area)) = (request, node.cast()) {
            select_line(&text_area, request.line);
        }
    });
    // Setting the value on each step of playback would copy a long trace each time.
    use_effect_with((props.text.clone(), props.on_input.clone(), node.clone()), |(text, _, node)| {
        if let Some(text_area) = node.cast::<HtmlTextAreaElement>().filter(|text_area| text_area.value() != **text) {
            text_area.set_value(text);
        }
    });
    let oninput =
        props.on_input.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let store = app.store.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(action) = map_key_to_action(&event) {
            event.prevent_default();
            store.dispatch(action);
        }
    };
    html! {
        <textarea ref={node} class="sl-code-trace" aria-label={app.t("code.editor.trace")}
            placeholder={example.to_string()} readonly={props.is_read_only} spellcheck="false" autocapitalize="off"
            {oninput} {onkeydown} />
    }
}

/// Returns the callback for an editor's input. It is the same until text is refused, which the editor must then revert.
#[hook]
fn use_input_callback(app: &AppContext) -> Callback<String> {
    let has_notice = app.state().notice().is_some();
    let store = app.store.clone();
    use_callback(has_notice, move |text: String, _| store.dispatch(CodeAction::SetText(text.into())))
}

#[component]
pub fn PaneEditor() -> Html {
    let app = use_app();
    let on_input = use_input_callback(&app);
    let state = app.state();
    let code_state = state.code_state();
    let file = code_state.visible_file(state.scenario());
    let text = read_text(state.scenario(), &file, app.lang);
    let is_read_only = !state.embed_config().may_change(file.pane.permission());
    let line_request = code_state.caret_request().map(|caret| LineRequest { line: caret.line, request_id: caret.id });
    let LineMarks { current_line, error } = LineMarks::new(state.scenario(), find_visible_explorer(&state), &file);
    let error_line = error.map(|(line, message)| (line, AttrValue::from(app.format_message(message))));
    let label = file.helper_name.clone().unwrap_or_else(|| app.translate_value("code.editor", file.pane).into());
    let document_key = file.helper_name.clone().unwrap_or_else(|| file.pane.name().into());
    html! {
        <div class="sl-code-text">
            if file.pane == CodePane::Trace {
                <TraceEditor {text} {is_read_only} {line_request} {on_input} />
            } else {
                <CodeEditor {text} {document_key} {label} {current_line} {error_line} {line_request} {is_read_only}
                    {on_input} on_run={app.action_callback(CodeAction::Run)}
                    on_undo={app.action_callback(Action::Undo)} on_redo={app.action_callback(Action::Redo)} />
            }
            <div class="sl-code-status" role="status">
                if let Some(status) = code_state.status() { <p>{app.render_message(status)}</p> }
            </div>
        </div>
    }
}
