//! The callback factory that the parts of the import preview share.

use crate::browser::file_input;
use crate::state::import::{ImportAction, PreviewState};
use crate::ui::context::AppContext;
use yew::prelude::*;

/// Returns a callback that dispatches `action(event)`, with a busy indicator if the files in `preview` are large.
pub fn import_callback<E>(
    app: &AppContext,
    preview: &PreviewState,
    action: impl Fn(E) -> ImportAction + 'static,
) -> Callback<E> {
    let store = app.store.clone();
    let bytes = file_input::sum_text_sizes(&preview.files);
    Callback::from(move |event| file_input::dispatch(&store, action(event), bytes))
}
