//! The row above the editor: the search's files or the example problems, and the commands for the text.

use crate::browser::download::download_text;
use crate::i18n::Message;
use crate::scenario::{Chapter, EXAMPLES, Example};
use crate::state::code::{CodeAction, CodePane, EditorFile, outline, parse_file_name, read_program, read_text};
use crate::state::{Action, Permission};
use crate::ui::context::{AppContext, use_app};
use crate::ui::import::use_file_picker;
use crate::ui::setup::render_history_buttons;
use crate::ui::widgets::{Field, Icon, Menu, render_icon_button, render_select};
use yew::prelude::*;

/// Returns the name under which `file` is shown and saved.
fn format_file_name(file: &EditorFile) -> String {
    let extension = if file.pane == CodePane::Trace { "txt" } else { "py" };
    file.helper_name.clone().unwrap_or_else(|| format!("{}.{extension}", <&str>::from(file.pane)))
}

fn render_file_tabs(app: &AppContext, visible_file: &EditorFile, start_naming: Callback<MouseEvent>) -> Html {
    let helper_names = read_program(&app.scenario(), app.lang).files.into_keys().map(Some);
    let files =
        [None].into_iter().chain(helper_names).map(|helper_name| EditorFile { pane: CodePane::Search, helper_name });
    html! {
        <div class="sl-code-file-list" role="group" aria-label={app.t("code.files")}>
            for file in files {
                <button aria-pressed={(file == *visible_file).to_string()}
                    onclick={app.action_callback(CodeAction::ShowFile(file.clone()))}>
                    {format_file_name(&file)}
                </button>
            }
            if app.embed_config().may_change(Permission::Strategy) {
                <button aria-label={app.t("code.file.add")} title={app.t("code.file.add")} onclick={start_naming}>
                    {Icon::Add.render()}
                </button>
            }
        </div>
    }
}

fn render_name_field(app: &AppContext, ondone: Callback<()>) -> Html {
    let store = app.store.clone();
    let commit = Callback::from(move |text: String| {
        if text.trim().is_empty() {
            return None;
        }
        parse_file_name(&text).map(|name| store.dispatch(CodeAction::AddHelperFile(name))).err()
    });
    html! {
        <div class="sl-code-file-name">
            <Field label={app.t("code.file.name")} value="" placeholder="util.py" {commit} {ondone} />
        </div>
    }
}

/// Renders the choice of the function to call, if the search defines several.
fn render_function_select(app: &AppContext) -> Option<Html> {
    let scenario = app.scenario();
    let program = read_program(&scenario, app.lang);
    let current = outline::resolve_function(&program, scenario.strategy.algorithm);
    let mut names = outline::list_search_functions(&program.source);
    if names.len() < 2 {
        return None;
    }
    if !names.contains(&current) {
        names.push(current);
    }
    let options = names.into_iter().map(|name| (name.to_owned(), name.to_owned().into(), name.to_owned().into()));
    let onselect = app.map_callback(CodeAction::SetFunction);
    let select = render_select(app.t("code.function"), options, &current.to_owned(), onselect);
    Some(html!(<div class="sl-code-function sl-unlabelled">{select}</div>))
}

#[component]
fn ExampleProblems() -> Html {
    let app = use_app();
    let examples = use_memo((), |()| {
        let has_python_problem =
            |example: &Example| example.load_scenario().is_ok_and(|scenario| scenario.problem.python().is_some());
        let examples = EXAMPLES.iter().copied().filter(|example| example.chapter == Chapter::Python);
        examples.filter(has_python_problem).collect::<Vec<_>>()
    });
    let current_example = app.history().present().example;
    html! {
        <div class="sl-code-file-list" role="group" aria-label={app.t("code.examples")}>
            for &example in examples.iter() {
                <button aria-pressed={(Some(example) == current_example).to_string()}
                    onclick={app.action_callback(Action::OpenExample(example))}>
                    {app.translate_value("example", example.name)}
                </button>
            }
        </div>
    }
}

fn render_item(label: String, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="sl-menu-item" data-closes="" {onclick}>{label}</button>)
}

fn render_menu(app: &AppContext, file: &EditorFile, open_picker: Callback<MouseEvent>) -> Html {
    let file_name = format_file_name(file);
    let describe = |key| app.format_message(Message::new(key).with("name", &file_name));
    let download = {
        let store = app.store.clone();
        let file = file.clone();
        Callback::from(move |_| {
            let text = read_text(store.read().scenario(), &file, store.read().lang());
            download_text(&store, &format_file_name(&file), "text/plain", &text);
        })
    };
    let may_edit = app.embed_config().may_change(file.pane.permission());
    let is_trace = file.pane == CodePane::Trace;
    let hint = Message::new(if is_trace { "code.open.trace_hint" } else { "code.open.hint" });
    html! {
        <Menu label={app.t("code.menu")} icon={Icon::More}>
            if may_edit {
                <div class="sl-described-item">
                    {render_item(app.t("code.open").into(), open_picker)}
                    <p class="sl-hint">{app.format_message(hint.count(file.pane.max_bytes() / 1_000_000))}</p>
                </div>
            }
            {render_item(describe("code.download"), download)}
            if let Some(name) = file.helper_name.clone().filter(|_| may_edit) {
                {render_item(describe("code.file.remove"), app.action_callback(CodeAction::RemoveHelperFile(name)))}
            } else if may_edit {
                {render_item(
                    app.t(if is_trace { "code.trace.clear" } else { "code.reset" }).into(),
                    app.action_callback(CodeAction::ResetToStarter),
                )}
            }
        </Menu>
    }
}

#[component]
pub fn FileBar() -> Html {
    let app = use_app();
    let (open_picker, file_input) = use_file_picker();
    let is_naming = use_state_eq(|| false);
    let set_naming = {
        let is_naming = is_naming.setter();
        Callback::from(move |value| is_naming.set(value))
    };
    let file = app.code_state().visible_file(&app.scenario());
    let may_edit = app.embed_config().may_change(file.pane.permission());
    let content = match file.pane {
        CodePane::Search if *is_naming => render_name_field(&app, set_naming.reform(|()| false)),
        CodePane::Search => render_file_tabs(&app, &file, set_naming.reform(|_| true)),
        CodePane::Problem if app.embed_config().may_open() => html!(<ExampleProblems />),
        _ => html!(<div class="sl-code-file-list"><span class="sl-hint">{format_file_name(&file)}</span></div>),
    };
    html! {
        <div class="sl-code-files">
            {content}
            if let Some(select) = (file.pane == CodePane::Search).then(|| render_function_select(&app)).flatten() {
                {select}
            }
            <div class="sl-row sl-history">
                {render_history_buttons(&app)}
                {render_icon_button(Icon::OpenFile, app.t("code.open"), may_edit, open_picker.clone())}
                {render_menu(&app, &file, open_picker)}
            </div>
            {file_input}
        </div>
    }
}
