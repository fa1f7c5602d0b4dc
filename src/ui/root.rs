//! The root component: the dialogs, the global listeners and the context provider.

use super::context::{AppScope, use_app, use_root_app};
use super::frame::Frame;
use super::gallery::GalleryDialog;
use super::hooks::{use_focus_restoration, use_ime_filter, use_intersection_observer, use_media_query};
use super::import::{ImportDialogs, open_transferred_files};
use super::share::Dialogs;
use super::{MountMode, shortcuts};
use crate::browser::{Store, history, scheduler};
use crate::search::Named;
use crate::state::{DialogKind, EnumSet, ExplorerAction, Theme, find_visible_explorer};
use gloo::timers::callback::Interval;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct RootProps {
    pub store: Store,
    pub mount_mode: MountMode,
}

/// Returns the space-separated names of the values not in `set`, for CSS attribute selectors, or `None` if it is full.
fn format_missing_names<T: Named + PartialEq>(set: EnumSet<T>) -> Option<String> {
    let names: Vec<_> = T::all().iter().filter(|&&value| !set.contains(value)).map(|value| value.name()).collect();
    (!names.is_empty()).then(|| names.join(" "))
}

#[derive(Properties, PartialEq)]
struct MonitorProps {
    root: NodeRef,
}

/// Runs the effects that follow any change of the state: the playback timer and the restoration of the focus.
#[component]
fn StateMonitor(MonitorProps { root }: &MonitorProps) -> Html {
    let app = use_app();
    let state = app.state();
    let player = find_visible_explorer(&state).player();
    let tick_interval_ms = (player.is_playing && app.store.is_visible()).then(|| player.tick_ms() as u32);
    use_effect_with((app.store.clone(), tick_interval_ms), |(store, tick_interval_ms)| {
        let store = store.clone();
        let interval = tick_interval_ms
            .map(|interval_ms| Interval::new(interval_ms, move || store.dispatch(ExplorerAction::Tick)));
        move || drop(interval)
    });
    use_focus_restoration(root);
    use_ime_filter(root);
    Html::default()
}

#[component]
fn LessonsDialogHost() -> Html {
    let app = use_app();
    let is_open = app.state().dialogs().open == Some(DialogKind::Lessons);
    html!(<div class="sl-dialogs">if is_open { <GalleryDialog /> }</div>)
}

#[component]
pub fn Root(RootProps { store, mount_mode }: &RootProps) -> Html {
    let root = use_node_ref();
    let (app, scope) = use_root_app(store, *mount_mode);
    let view_settings = app.view_settings();

    use_effect_with((store.clone(), root.clone(), *mount_mode), |(store, root, mount_mode)| {
        let listeners = root.cast().map(|root| {
            (
                shortcuts::add_listeners(store, &root, *mount_mode),
                scheduler::flush_renders_after_input(&mount_mode.listener_target(&root)),
            )
        });
        move || drop(listeners)
    });
    use_effect_with((*mount_mode == MountMode::FullPage).then_some(view_settings.lang), |lang| {
        if let Some(lang) = *lang {
            history::set_document_lang(lang);
        }
    });
    let set_visible = {
        let store = store.clone();
        Callback::from(move |is_visible| store.set_visible(is_visible))
    };
    use_intersection_observer(&root, app.is_embedded(), set_visible);

    let system_is_dark = use_media_query("(prefers-color-scheme: dark)");
    let is_dark = view_settings.theme == Theme::Dark || view_settings.theme == Theme::System && system_is_dark;

    let ondrop = {
        let store = store.clone();
        move |event: DragEvent| {
            if open_transferred_files(&store, event.data_transfer()) {
                event.prevent_default();
            }
        }
    };
    let hidden_panels = format_missing_names(app.embed_config().regions);
    let denied_permissions = format_missing_names(app.embed_config().permissions);
    let modes = [
        (view_settings.is_projector_mode, "sl-projector"),
        (view_settings.is_embedded, "sl-embedded"),
        (app.is_embedded(), "sl-in-host"),
    ];
    html! {
        <ContextProvider<AppScope> context={scope}>
            <div ref={&root} data-hidden={hidden_panels} data-fixed={denied_permissions}
                class={classes!("sl", modes.map(|(is_enabled, class)| is_enabled.then_some(class)))}
                lang={view_settings.lang.tag()} data-theme={if is_dark { "dark" } else { "light" }} tabindex="-1"
                {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                <Frame root={root.clone()} />
                <LessonsDialogHost />
                <ImportDialogs />
                <Dialogs />
                <StateMonitor root={root.clone()} />
            </div>
        </ContextProvider<AppScope>>
    }
}
