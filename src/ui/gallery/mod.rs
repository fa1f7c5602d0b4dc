//! The Examples dialog: the chapters of the course, each a grid of cards with thumbnails.

mod python_thumbnail;
mod thumbnail;
mod thumbnail_queue;

use super::context::{AppContext, use_app};
use super::share::{close_dialog_callback, show_dialog_callback};
use super::widgets::Dialog;
use crate::i18n::Message;
use crate::scenario::{Chapter, EXAMPLES, Example};
use crate::search::Named;
use crate::state::{Action, DialogKind, library};
use thumbnail::Thumbnail;
use thumbnail_queue::ThumbnailQueue;
use yew::prelude::*;

fn render_card(app: &AppContext, queue: &ThumbnailQueue, example: Example) -> Html {
    let is_current = app.state().document().example == Some(example);
    html! {
        <li>
            <button class="sl-gallery-card" aria-current={is_current.then_some("true")} autofocus={is_current}
                onclick={app.action_callback(Action::OpenLesson(example))}>
                <Thumbnail {example} queue={queue.clone()} />
                <span class="sl-gallery-number" aria-hidden="true">{example.index() + 1}</span>
                <span>{app.translate_value("example", example.name)}</span>
            </button>
        </li>
    }
}

#[component]
pub fn GalleryDialog() -> Html {
    let app = use_app();
    let queue = use_memo((), |()| ThumbnailQueue::default());
    let saved_count = library::list_entry_keys(app.state().records()).len();
    html! {
        <Dialog title={app.t("lessons.title")} class="sl-gallery" onclose={close_dialog_callback(&app)}>
            <div class="sl-buttons sl-gallery-header">
                <p>{app.t("lessons.intro")}</p>
                if saved_count > 0 {
                    <button class="sl-button" onclick={show_dialog_callback(&app, DialogKind::Library)}>
                        {app.format_message(Message::new("library.open").count(saved_count))}
                    </button>
                }
                <button class="sl-button sl-primary" onclick={app.action_callback(Action::OpenLesson(EXAMPLES[0]))}>
                    {app.t("lessons.begin")}
                </button>
            </div>
            <div class="sl-gallery-chapters">
                for &chapter in Chapter::all() {
                    <h3>{app.translate_value("chapter", chapter)}</h3>
                    <ol>
                        for &example in EXAMPLES.iter().filter(|example| example.chapter == chapter) {
                            {render_card(&app, &queue, example)}
                        }
                    </ol>
                }
            </div>
        </Dialog>
    }
}
