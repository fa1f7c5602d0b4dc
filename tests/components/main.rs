//! The components in a real browser, each test with an app of its own.
#![cfg(target_arch = "wasm32")]

#[path = "../core/homework/golden.rs"]
mod golden_homework;

use gloo::utils::{body, document};
use searchlab::browser::{Store, scheduler};
use searchlab::i18n::Lang;
use searchlab::problems::graph::{GraphEdit, VertexId};
use searchlab::state::{Action, AppState, Edit, ExplorerAction, Feature, UrlParams};
use searchlab::task::Task;
use searchlab::ui::{self, MountMode};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, Event, EventInit, HtmlElement, HtmlInputElement, KeyboardEvent, KeyboardEventInit};

wasm_bindgen_test_configure!(run_in_browser);

const STYLES: [&str; 16] = [
    include_str!("../../static/styles/layers.css"),
    include_str!("../../static/styles/board.css"),
    include_str!("../../static/styles/colors.css"),
    include_str!("../../static/styles/controls.css"),
    include_str!("../../static/styles/drawing.css"),
    include_str!("../../static/styles/editors.css"),
    include_str!("../../static/styles/explanation.css"),
    include_str!("../../static/styles/frame.css"),
    include_str!("../../static/styles/graph.css"),
    include_str!("../../static/styles/main-panel.css"),
    include_str!("../../static/styles/open-queue.css"),
    include_str!("../../static/styles/procedure.css"),
    include_str!("../../static/styles/responsive.css"),
    include_str!("../../static/styles/step-views.css"),
    include_str!("../../static/styles/tables.css"),
    include_str!("../../static/styles/tree.css"),
];

struct Page {
    root: Element,
    store: Store,
}

impl Page {
    async fn open_at(address: &str) -> Page {
        let root = document().create_element("div").unwrap();
        let style = document().create_element("style").unwrap();
        style.set_text_content(Some(&STYLES.concat()));
        root.set_attribute("style", "width: 1366px; height: 768px").unwrap();
        body().append_with_node_2(&style, &root).unwrap();
        let store = Store::new(AppState::new(Lang::En));
        store.dispatch(Action::Navigate(UrlParams::parse(address)));
        drop(ui::mount(root.clone(), store.clone(), MountMode::Embedded));
        scheduler::wait_for_paint().await;
        Page { root, store }
    }

    async fn dispatch(&self, action: impl Into<Action>) {
        self.store.dispatch(action);
        scheduler::wait_for_paint().await;
    }

    fn query_all(&self, selector: &str) -> Vec<HtmlElement> {
        let found = self.root.query_selector_all(selector).unwrap();
        (0..found.length()).map(|index| found.get(index).unwrap().unchecked_into()).collect()
    }

    fn read_texts(&self, selector: &str) -> Vec<String> {
        self.query_all(selector).iter().map(|element| element.text_content().unwrap()).collect()
    }

    async fn click(&self, selector: &str) {
        self.query_all(selector)[0].click();
        scheduler::wait_for_paint().await;
    }

    async fn dispatch_event_at(&self, selector: &str, event: &Event) {
        self.query_all(selector)[0].dispatch_event(event).unwrap();
        scheduler::wait_for_paint().await;
    }

    async fn press(&self, selector: &str, key: &str) {
        let init = KeyboardEventInit::new();
        init.set_key(key);
        init.set_bubbles(true);
        init.set_cancelable(true);
        self.dispatch_event_at(selector, &KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &init).unwrap())
            .await;
    }

    async fn fill(&self, selector: &str, text: &str) {
        self.query_all(selector)[0].unchecked_ref::<HtmlInputElement>().set_value(text);
        let init = EventInit::new();
        init.set_bubbles(true);
        self.dispatch_event_at(selector, &Event::new_with_event_init_dict("input", &init).unwrap()).await;
    }

    fn read_open_list(&self) -> Vec<String> {
        self.read_texts("table[aria-label^=OPEN] .sl-state")
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.root.remove();
    }
}

#[wasm_bindgen_test]
async fn the_tables_and_the_tree_show_the_same_step() {
    let page = Page::open_at("example=lecture-ordered&step=1").await;
    assert_eq!(page.read_open_list(), ["283 1_4 765", "283 164 _75", "283 164 75_"]);
    assert_eq!(page.read_texts("table[aria-label^=CLOSED] td"), ["1", "283 164 7_5", "–", "4"]);
    assert_eq!(page.read_texts(".sl-card.sl-open .sl-caption"), ["f 6", "f 4", "f 6"]);
    assert_eq!(page.read_texts(".sl-card.sl-open .sl-terms"), ["1+5", "1+3", "1+5"]);
    assert_eq!(page.read_texts(".sl-card.sl-current .sl-badge"), ["1"]);
}

#[wasm_bindgen_test]
async fn two_apps_on_one_page_work_apart() {
    let first = Page::open_at("example=romania").await;
    let second = Page::open_at("example=five-cities&lang=zh").await;
    first.press(".sl", "ArrowRight").await;
    assert_eq!(first.read_open_list(), ["Sibiu", "Timisoara", "Zerind"]);
    assert_eq!(second.read_open_list(), ["A"]);
    second.click("[aria-label=下一步]").await;
    assert_eq!([first.read_texts(".sl-position"), second.read_texts(".sl-position")], [["1 / 6"], ["1 / 5"]]);
}

#[wasm_bindgen_test]
async fn a_name_with_markup_in_it_stays_text() {
    let page = Page::open_at("example=five-cities").await;
    let name = "<b>&\"{name}«";
    page.dispatch(Action::Edit(Edit::Graph(GraphEdit::Rename { vertex: VertexId(0), name: name.into() }))).await;
    assert_eq!(page.read_open_list(), [name]);
    assert_eq!(page.read_texts(".sl-vertex-name")[0], name);
    assert_eq!(page.read_texts(".sl-sentence b"), [name]);
}

#[wasm_bindgen_test]
async fn field_retains_invalid_text_and_its_error_until_corrected() {
    let page = Page::open_at("example=lecture-dfs-5").await;
    let field = "input[placeholder=none]";
    page.fill(field, "five").await;
    page.press(field, "Enter").await;
    assert_eq!(page.read_texts(".sl-error"), ["“five” is not a non-negative integer."]);
    assert_eq!(page.query_all(field)[0].unchecked_ref::<HtmlInputElement>().value(), "five");
    assert_eq!(page.store.read().scenario().strategy.depth_bound, Some(5));
    page.fill(field, "３").await;
    page.press(field, "Enter").await;
    assert!(page.query_all(".sl-error").is_empty());
    assert_eq!(page.store.read().scenario().strategy.depth_bound, Some(3));
}

#[wasm_bindgen_test]
async fn a_tile_slides_into_the_blank_and_two_others_swap() {
    let page = Page::open_at("example=lecture-bfs").await;
    let tile = |cell: usize| format!("[aria-label=Start] [data-hit='tile:{cell}']");
    page.click(&tile(4)).await;
    assert_eq!(page.read_open_list(), ["283 1_4 765"]);
    page.click(&tile(0)).await;
    page.click(&tile(2)).await;
    assert_eq!(page.read_open_list(), ["382 1_4 765"]);
    assert!(page.read_texts(".sl-bad")[0].starts_with("Unsolvable."));
}

#[wasm_bindgen_test]
async fn a_long_table_draws_only_the_rows_in_view() {
    let page = Page::open_at("example=lecture-bfs&aside=tables").await;
    page.click("[aria-label=Start] [data-hit='tile:0']").await;
    page.click("[aria-label=Start] [data-hit='tile:1']").await;
    page.dispatch(ExplorerAction::Seek(u32::MAX)).await;
    while page.store.read().has_work() {
        scheduler::wait_for_paint().await;
    }
    scheduler::wait_for_paint().await;
    let numbers = page.read_texts("table[aria-label^=CLOSED] tr:not(.sl-spacer) td:first-child");
    assert_eq!(numbers.last().unwrap(), "181440");
    assert!(numbers.len() < 40);
}

#[wasm_bindgen_test]
async fn a_practice_question_draws_only_what_has_been_answered() {
    let page = Page::open_at("tab=homework").await;
    page.store.wait_while(AppState::has_work).await;
    scheduler::wait_for_paint().await;
    assert_eq!(page.read_texts(".sl-hw-map .sl-order-badge"), [""; 0]);
    page.fill(".sl-hw-names", "ｓ→?").await;
    assert_eq!(page.read_texts(".sl-hw-map .sl-order-badge"), ["1"]);
    assert_eq!(page.read_texts(".sl-homework .sl-error"), ["“?” is not a valid state for this problem."]);
}

#[wasm_bindgen_test]
fn subscription_is_notified_only_of_the_features_that_it_read() {
    let store = Store::new(AppState::new(Lang::En));
    let notification_count = Rc::new(Cell::new(0));
    let subscription = store.subscribe(Box::new({
        let notification_count = notification_count.clone();
        move || notification_count.update(|count| count + 1)
    }));
    subscription.depend_on(Feature::Document, &store.read());
    store.dispatch(ExplorerAction::StepForward);
    assert_eq!(notification_count.get(), 0);
    store.dispatch(Action::Edit(Edit::Algorithm(searchlab::search::Algorithm::Dfs)));
    assert_eq!(notification_count.get(), 1);
}
