//! A text editor for the graph, synchronized with the graph view.

use crate::i18n::Message;
use crate::import::common::{Warning, WarningKind};
use crate::import::graph_text;
use crate::problems::graph::Graph;
use crate::state::{Action, Edit, unparsed_text};
use crate::ui::context::use_app;
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// The user's text, which is preserved verbatim until the graph is changed by other means.
struct Draft {
    text: AttrValue,
    /// The graph that corresponds to `text`, as serialized by `graph_text::write`.
    graph: AttrValue,
    /// The graph before editing began. It preserves vertex positions while names are partially typed.
    original_graph: Rc<Graph>,
    error: Option<Message>,
    /// A note that lists the lines that were skipped as a title.
    title: Option<Message>,
}

#[component]
pub fn GraphTextEditor() -> Html {
    let app = use_app();
    let draft = use_mut_ref(|| None::<Draft>);
    let graph = app.explorer().editable_graph().cloned().unwrap_or_default();
    let serialized = use_memo((app.explorer().frame_id().run_id, app.lang), |_| {
        AttrValue::from(graph_text::write(&graph, app.lang))
    });
    draft.borrow_mut().take_if(|draft| draft.graph != *serialized);
    use_memo((*serialized).clone(), |serialized| {
        if draft.borrow().is_none()
            && let Some(text) = unparsed_text::load_graph_text(app.state().records(), &graph)
        {
            let error = graph_text::parse(&text).err().map(|error| error.message());
            let restored = Draft {
                text: text.into(),
                graph: serialized.clone(),
                original_graph: graph.clone(),
                error,
                title: None,
            };
            draft.replace(Some(restored));
        }
    });

    let oninput = {
        let is_editing = app.history().is_adjusting();
        let original_graph =
            draft.borrow().as_ref().filter(|_| is_editing).map_or(graph.clone(), |draft| draft.original_graph.clone());
        let app = app.clone();
        let draft = draft.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            let parsed = graph_text::parse(&text);
            let title = parsed
                .as_ref()
                .ok()
                .and_then(|parsed| parsed.warnings.get(WarningKind::SkippedLine))
                .map(Warning::message);
            let parsed = parsed.map(|parsed| graph_text::merge(parsed.graph, &original_graph));
            let serialized = graph_text::write(parsed.as_ref().unwrap_or(&graph), app.lang).into();
            let previous = draft.replace(Some(Draft {
                text: text.clone().into(),
                graph: serialized,
                original_graph: original_graph.clone(),
                error: parsed.as_ref().err().map(|error| error.message()),
                title: title.map(|note| Message::new("import.left_out_here").with_message("note", note)),
            }));
            let Ok(graph) = parsed else {
                app.dispatch(Action::SetUnparsedGraphText(Some(text)));
                return;
            };
            app.dispatch(Action::Adjust(Edit::ReplaceGraph(graph)));
            if previous.is_some_and(|previous| previous.error.is_some()) {
                app.dispatch(Action::SetUnparsedGraphText(None));
            }
        }
    };
    let draft = draft.borrow();
    let error = draft.as_ref().and_then(|draft| draft.error.as_ref());
    html! {
        <div class="sl-field sl-text-form">
            <textarea aria-label={app.t("map.text_label")} rows="11" wrap="off" spellcheck="false" autocapitalize="off"
                placeholder={app.t("map.text_sample")} aria-invalid={error.map(|_| "true")}
                value={draft.as_ref().map_or_else(|| (*serialized).clone(), |draft| draft.text.clone())}
                {oninput} onblur={app.action_callback(Action::EndAdjusting)} />
            <p class="sl-error" role="status">
                {error.or(
                    draft.as_ref().and_then(|draft| draft.title.as_ref())
                ).map(|message| app.render_message(message))}</p>
            <p class="sl-hint">{app.render_message(&Message::new("map.text_hint"))}</p>
        </div>
    }
}
