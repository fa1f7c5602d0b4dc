//! The Python editor: CodeMirror, and a plain text area until that has loaded.

use crate::browser::assets::{Asset, load_asset};
use crate::i18n::Message;
use crate::python::Source;
use crate::ui::context::use_app;
use js_sys::Function;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

// The interface of `static/code_editor/index.js`.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    type EditorModule;
    #[wasm_bindgen(method, js_name = createEditor)]
    fn create_editor(this: &EditorModule, parent: &Element, on_input: &Function, on_command: &Function) -> EditorView;

    type EditorView;
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &EditorView, text: &str, is_new_document: bool);
    #[wasm_bindgen(method)]
    fn configure(this: &EditorView, label: &str, is_read_only: bool);
    #[wasm_bindgen(method, js_name = markLines)]
    fn mark_lines(this: &EditorView, current_line: u32, error_line: u32, error_text: &str);
    #[wasm_bindgen(method, js_name = focusLine)]
    fn focus_line(this: &EditorView, line: u32);
    #[wasm_bindgen(method, js_name = focusRange)]
    fn focus_range(this: &EditorView, anchor: u32, head: u32);
    #[wasm_bindgen(method)]
    fn destroy(this: &EditorView);
}

/// A request to move the caret to a one-based `line`. A new `request_id` repeats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRequest {
    pub line: u32,
    pub request_id: u32,
}

#[derive(Clone, PartialEq, Properties)]
pub struct CodeEditorProps {
    pub text: Source,
    /// Identifies the file. When it changes, the editor scrolls to the top.
    pub document_key: AttrValue,
    /// The accessible name.
    pub label: AttrValue,
    /// One-based, as are the other lines.
    #[prop_or_default]
    pub current_line: Option<u32>,
    /// The line of an error, and its message.
    #[prop_or_default]
    pub error_line: Option<(u32, AttrValue)>,
    #[prop_or_default]
    pub line_request: Option<LineRequest>,
    #[prop_or_default]
    pub is_read_only: bool,
    pub on_input: Callback<String>,
    pub on_run: Callback<()>,
    pub on_undo: Callback<()>,
    pub on_redo: Callback<()>,
}

#[derive(Clone, PartialEq)]
enum ModuleStatus {
    /// Holds the downloaded fraction.
    Loading(f64),
    Loaded(EditorModule),
    Failed(Message),
}

#[hook]
fn use_editor_module() -> ModuleStatus {
    let status = use_state_eq(|| ModuleStatus::Loading(0.0));
    let setter = status.setter();
    use_effect_with((), move |()| {
        wasm_bindgen_futures::spawn_local(async move {
            let progress_setter = setter.clone();
            let on_progress = move |fraction| progress_setter.set(ModuleStatus::Loading(fraction));
            setter.set(match load_asset(Asset::Editor, on_progress).await {
                Ok(exports) => ModuleStatus::Loaded(exports.unchecked_into()),
                Err(message) => ModuleStatus::Failed(message),
            });
        });
    });
    (*status).clone()
}

/// A CodeMirror instance, with the props that it shows. Dropping it removes it from the page.
struct MountedEditor {
    view: EditorView,
    /// Shared with the view's callbacks.
    props: Rc<RefCell<CodeEditorProps>>,
}

impl MountedEditor {
    fn new(module: &EditorModule, parent: &Element, props: &CodeEditorProps) -> MountedEditor {
        let shared_props = Rc::new(RefCell::new(props.clone()));
        let create_callback = |handle: fn(CodeEditorProps, String)| -> Function {
            let props = shared_props.clone();
            let callback = move |argument| {
                let props = props.borrow().clone();
                handle(props, argument);
            };
            Closure::<dyn Fn(String)>::new(callback).into_js_value().unchecked_into()
        };
        // The app renders in a microtask, so it never updates the view during the view's own update.
        let on_input = create_callback(|props, text| props.on_input.emit(text));
        let on_command = create_callback(|props, command| match &*command {
            "run" => props.on_run.emit(()),
            "undo" => props.on_undo.emit(()),
            _ => props.on_redo.emit(()),
        });
        let editor = MountedEditor { view: module.create_editor(parent, &on_input, &on_command), props: shared_props };
        editor.view.set_text(&props.text, true);
        editor.view.configure(&props.label, props.is_read_only);
        editor.mark_lines(props);
        editor
    }

    fn mark_lines(&self, props: &CodeEditorProps) {
        let (error_line, error_text) = props.error_line.clone().unwrap_or_default();
        self.view.mark_lines(props.current_line.unwrap_or_default(), error_line, &error_text);
    }

    fn update(&self, props: &CodeEditorProps) {
        let previous = self.props.replace(props.clone());
        let is_new_document = previous.document_key != props.document_key;
        // Also when the text is unchanged, which reverts an edit that the app has refused.
        self.view.set_text(&props.text, is_new_document);
        if previous.label != props.label || previous.is_read_only != props.is_read_only {
            self.view.configure(&props.label, props.is_read_only);
        }
        if is_new_document || previous.current_line != props.current_line || previous.error_line != props.error_line {
            self.mark_lines(props);
        }
        if let Some(request) = props.line_request.filter(|_| previous.line_request != props.line_request) {
            self.view.focus_line(request.line);
        }
    }
}

impl Drop for MountedEditor {
    fn drop(&mut self) {
        self.view.destroy();
    }
}

/// Returns the selected range of `text_area` if it has the focus.
fn read_focused_selection(text_area: &HtmlTextAreaElement) -> Option<(u32, u32)> {
    if !text_area.matches(":focus").ok()? {
        return None;
    }
    Some((text_area.selection_start().ok()??, text_area.selection_end().ok()??))
}

fn render_text_area(props: &CodeEditorProps, node: NodeRef) -> Html {
    let oninput =
        props.on_input.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let on_run = props.on_run.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            on_run.emit(());
        }
    };
    html! {
        <textarea ref={node} aria-label={&props.label} value={props.text.to_string()} readonly={props.is_read_only}
            spellcheck="false" autocapitalize="off" {oninput} {onkeydown} />
    }
}

#[component]
pub fn CodeEditor(props: &CodeEditorProps) -> Html {
    let app = use_app();
    let status = use_editor_module();
    let view_node = use_node_ref();
    let text_area_node = use_node_ref();
    let editor = use_mut_ref(|| None::<MountedEditor>);
    // Read before the text area is removed, so that typing continues in the editor.
    let selection = text_area_node.cast().as_ref().and_then(read_focused_selection);
    {
        let status = status.clone();
        let view_node = view_node.clone();
        let props = props.clone();
        use_effect(move || {
            let mut editor = editor.borrow_mut();
            if let Some(editor) = &*editor {
                editor.update(&props);
            } else if let (ModuleStatus::Loaded(module), Some(parent)) = (status, view_node.cast()) {
                let editor = editor.insert(MountedEditor::new(&module, &parent, &props));
                if let Some((start, end)) = selection {
                    editor.view.focus_range(start, end);
                }
            }
        });
    }
    html! {
        <div class="sl-code-editor">
            <div class="sl-code-editor-view" ref={view_node} />
            if !matches!(status, ModuleStatus::Loaded(_)) {
                {render_text_area(props, text_area_node)}
            }
            if let ModuleStatus::Loading(fraction) = status {
                <progress aria-label={app.t("python.loading_editor")} value={fraction.to_string()} />
            }
            if let ModuleStatus::Failed(message) = &status {
                <p role="status">{message.text(app.lang)}</p>
            }
        </div>
    }
}
