//! The context that every component receives: read access to the `AppState`, and action dispatch.

use super::MountMode;
use super::hooks::ScrollMode;
use crate::browser::{Store, Subscription};
use crate::i18n::{Lang, Locale, Message, Span};
use crate::scenario::Scenario;
use crate::search::{StateId, Textbook};
use crate::state::code::CodeState;
use crate::state::compare::{CompareAction, CompareState};
use crate::state::heuristics::HeuristicsState;
use crate::state::homework::HomeworkState;
use crate::state::import::ImportState;
use crate::state::{
    Action, AppState, Edit, EmbedConfig, Explorer, ExplorerAction, Feature, History, ViewSettings,
    find_visible_explorer,
};
use std::cell::{Ref, RefCell};
use std::rc::Rc;
use yew::prelude::*;

/// Bold text of at most this many bytes, such as a board, is not wrapped.
const MAX_NOWRAP_BYTES: usize = 12;

/// Selects the explorer that a subtree of components displays and controls.
#[derive(Clone, Copy, PartialEq)]
pub enum ExplorerId {
    Document,
    ComparedRun(usize),
    /// The run of the Code tab's test case with this index.
    TestCase(usize),
}

/// The Yew context. A change to it re-renders every component, so it holds nothing that changes often.
#[derive(Clone, PartialEq)]
pub struct AppScope {
    pub store: Store,
    pub locale: Locale,
    pub mount_mode: MountMode,
    pub explorer_id: ExplorerId,
}

/// One component's access to the state. The component re-renders when a feature that it has read changes.
#[derive(Clone)]
pub struct AppContext {
    pub store: Store,
    pub lang: Lang,
    /// `lang` with the textbook's vocabulary. Text that describes a search is rendered in it.
    pub locale: Locale,
    pub mount_mode: MountMode,
    explorer_id: ExplorerId,
    /// An explorer outside the `AppState` that replaces the one of `explorer_id`.
    detached_explorer: Option<Rc<RefCell<Explorer>>>,
    subscription: Rc<Subscription>,
}

#[hook]
pub fn use_app() -> AppContext {
    let scope = use_context().expect("the component must be a descendant of `Root`");
    use_app_in_scope(scope)
}

/// Returns the root component's context, and the scope that it provides. It re-renders when the locale changes.
#[hook]
pub fn use_root_app(store: &Store, mount_mode: MountMode) -> (AppContext, AppScope) {
    let locale = store.read().locale();
    let scope = AppScope { store: store.clone(), locale, mount_mode, explorer_id: ExplorerId::Document };
    let app = use_app_in_scope(scope.clone());
    for feature in [Feature::Document, Feature::ViewSettings] {
        app.subscription.depend_on(feature, &store.read());
    }
    (app, scope)
}

#[hook]
fn use_app_in_scope(scope: AppScope) -> AppContext {
    let AppScope { store, locale, mount_mode, explorer_id } = scope;
    let rerender = use_force_update();
    // Subscribes during rendering, because a search may report progress before any effect has run.
    let subscription = use_memo(store.clone(), |store| store.subscribe(Box::new(move || rerender.force_update())));
    subscription.reset();
    AppContext {
        store,
        lang: locale.lang,
        locale,
        mount_mode,
        explorer_id,
        detached_explorer: None,
        subscription: Rc::clone(&*subscription),
    }
}

impl AppContext {
    /// Returns the context for descendants that display the explorer `explorer_id`.
    pub fn scope_for(&self, explorer_id: ExplorerId) -> AppScope {
        AppScope { store: self.store.clone(), locale: self.locale, mount_mode: self.mount_mode, explorer_id }
    }

    /// Returns a context that translates in the vocabulary of `textbook`.
    pub fn with_textbook(&self, textbook: Textbook) -> AppContext {
        AppContext { locale: Locale { lang: self.lang, vocabulary: textbook.vocabulary() }, ..self.clone() }
    }

    /// Returns a context for static drawings of `explorer`, which receives no actions.
    pub fn with_detached_explorer(&self, explorer: Rc<RefCell<Explorer>>) -> AppContext {
        AppContext { detached_explorer: Some(explorer), ..self.clone() }
    }

    /// Borrows the entire state, so the component re-renders after every action. Prefer one feature's accessor.
    pub fn state(&self) -> Ref<'_, AppState> {
        self.subscription.depend_on_everything();
        self.store.read()
    }

    fn read_feature(&self, feature: Feature) -> Ref<'_, AppState> {
        let state = self.store.read();
        self.subscription.depend_on(feature, &state);
        state
    }

    pub fn explorer(&self) -> Ref<'_, Explorer> {
        if let Some(explorer) = &self.detached_explorer {
            return explorer.borrow();
        }
        match self.explorer_id {
            ExplorerId::Document => Ref::map(self.read_feature(Feature::Explorer), AppState::explorer),
            ExplorerId::TestCase(_) => Ref::map(self.read_feature(Feature::Code), find_visible_explorer),
            // An animation frame can run between the restart of a comparison and the render that removes its views.
            ExplorerId::ComparedRun(index) => Ref::map(self.read_feature(Feature::Compare), |state| {
                state.compare_state().playback().explorer(index).unwrap_or(state.explorer())
            }),
        }
    }

    pub fn history(&self) -> Ref<'_, History> {
        Ref::map(self.read_feature(Feature::Document), AppState::history)
    }

    /// Borrows the document's scenario, or a test case's. A view of a run reads that of its [`AppContext::explorer`].
    pub fn scenario(&self) -> Ref<'_, Scenario> {
        if let ExplorerId::TestCase(_) = self.explorer_id {
            return Ref::map(self.explorer(), Explorer::scenario);
        }
        Ref::map(self.read_feature(Feature::Document), AppState::scenario)
    }

    pub fn compare_state(&self) -> Ref<'_, CompareState> {
        Ref::map(self.read_feature(Feature::Compare), AppState::compare_state)
    }

    pub fn heuristics_state(&self) -> Ref<'_, HeuristicsState> {
        Ref::map(self.read_feature(Feature::Heuristics), AppState::heuristics_state)
    }

    pub fn code_state(&self) -> Ref<'_, CodeState> {
        Ref::map(self.read_feature(Feature::Code), AppState::code_state)
    }

    pub fn homework(&self) -> Ref<'_, HomeworkState> {
        Ref::map(self.read_feature(Feature::Homework), AppState::homework)
    }

    pub fn import_state(&self) -> Ref<'_, ImportState> {
        Ref::map(self.read_feature(Feature::Import), AppState::import_state)
    }

    pub fn view_settings(&self) -> Ref<'_, ViewSettings> {
        Ref::map(self.read_feature(Feature::ViewSettings), AppState::view_settings)
    }

    pub fn embed_config(&self) -> EmbedConfig {
        self.read_feature(Feature::EmbedConfig).embed_config()
    }

    /// Dispatches `action`. An [`ExplorerAction`] goes to this component's explorer.
    pub fn dispatch(&self, action: impl Into<Action>) {
        self.dispatch_action(action.into());
    }

    fn dispatch_action(&self, action: Action) {
        // A control whose change is rejected must be rendered again, to restore its value.
        self.subscription.depend_on_everything();
        self.store.dispatch(match (action, self.explorer_id) {
            (Action::Explore(action), ExplorerId::ComparedRun(index)) => {
                Action::Compare(CompareAction::Explore(index, action))
            }
            (action, _) => action,
        });
    }

    /// Sets the hovered search state. Dispatches nothing if `state` is already hovered, which avoids a render.
    pub fn set_hovered_state(&self, state: Option<StateId>) {
        if state != find_visible_explorer(&self.store.read()).selection().hovered {
            self.dispatch(ExplorerAction::Hover(state));
        }
    }

    /// Returns a callback that ignores its event and dispatches `action`.
    pub fn action_callback<E>(&self, action: impl Into<Action>) -> Callback<E> {
        self.constant_callback(action.into())
    }

    fn constant_callback<E>(&self, action: Action) -> Callback<E> {
        self.map_callback(move |_| action.clone())
    }

    /// Returns a callback that dispatches `action(event)`.
    pub fn map_callback<E, A: Into<Action>>(&self, action: impl Fn(E) -> A + 'static) -> Callback<E> {
        let app = self.clone();
        Callback::from(move |event| app.dispatch(action(event)))
    }

    /// Returns a callback that dispatches `Action::Edit(edit(event))`.
    pub fn edit_callback<E>(&self, edit: impl Fn(E) -> Edit + 'static) -> Callback<E> {
        self.map_callback(move |event| Action::Edit(edit(event)))
    }

    /// Returns a `Field` callback that dispatches the edit that `parse` derives from the text, or returns its error.
    pub fn parse_callback(
        &self,
        parse: impl Fn(&str) -> Result<Edit, Message> + 'static,
    ) -> Callback<String, Option<Message>> {
        let app = self.clone();
        Callback::from(move |text: String| match parse(&text) {
            Ok(edit) => {
                app.dispatch(Action::Edit(edit));
                None
            }
            Err(error) => Some(error),
        })
    }

    /// Returns `true` if the app is inside a host page, whose wheel and touch scrolling views must not intercept.
    pub fn is_embedded(&self) -> bool {
        self.mount_mode == MountMode::Embedded || self.view_settings().is_embedded
    }

    pub fn scroll_mode(&self) -> ScrollMode {
        if self.is_embedded() { ScrollMode::WheelAndTouch } else { ScrollMode::Never }
    }

    /// Returns the translation of the locale key `key`.
    pub fn t(&self, key: &'static str) -> &'static str {
        self.locale.text(key)
    }

    /// Returns the translation of the locale key `{group}.{value}`.
    pub fn translate_value(&self, group: &str, value: impl Into<&'static str>) -> &'static str {
        self.locale.label(group, value)
    }

    pub fn format_message(&self, message: Message) -> String {
        message.text(self.locale)
    }

    /// Renders `message` with its emphasized spans in bold.
    pub fn render_message(&self, message: &Message) -> Html {
        let spans = message.spans(self.locale).into_iter();
        let render_span = |span: Span| {
            // No-break spaces keep a value on the same line as its symbol.
            let text = span.text.replace(" = ", "\u{A0}=\u{A0}");
            let class = (text.len() <= MAX_NOWRAP_BYTES).then_some("sl-whole");
            if span.is_bold { html!(<b {class}>{text}</b>) } else { text.into() }
        };
        spans.map(render_span).collect()
    }
}
