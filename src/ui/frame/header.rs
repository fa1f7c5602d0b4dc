//! The top bar: tabs, examples, file commands, display options and the language switch.

use super::file_menu::FileMenu;
use crate::search::Named;
use crate::state::{Action, DialogKind, Tab, Theme};
use crate::ui::context::{AppContext, use_app};
use crate::ui::share::show_dialog_callback;
use crate::ui::widgets::{Icon, Menu, render_button, render_button_group};
use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

const SHORTCUT_LOCALE_KEYS: [(&str, &str); 7] = [
    ("keys.space", "keys.play"),
    ("keys.arrows", "keys.step"),
    ("keys.ends", "keys.jump"),
    ("keys.signs", "keys.speed"),
    ("keys.undo_keys", "keys.undo"),
    ("keys.shift_arrows", "keys.walk"),
    ("keys.enter", "keys.edit"),
];

fn render_options_menu(app: &AppContext) -> Html {
    let theme = app.view_settings().theme;
    let themes = Theme::all().iter().map(|&option| {
        (app.translate_value("theme", option), option == theme, app.action_callback(Action::SetTheme(option)))
    });
    html! {
        <Menu label={app.t("header.options")} icon={Icon::Sliders}>
            <h2>{app.t("theme.title")}</h2>
            {render_button_group("sl-segments", app.t("theme.title"), themes)}
            <h2>{app.t("keys.title")}</h2>
            <dl class="sl-keys">
                for (keys, description) in SHORTCUT_LOCALE_KEYS {
                    <dt>{app.t(keys)}</dt><dd>{app.t(description)}</dd>
                }
            </dl>
        </Menu>
    }
}

#[component]
pub fn Header() -> Html {
    let app = use_app();
    let header = use_node_ref();
    let is_projector = app.view_settings().is_projector_mode;
    use_effect_with((is_projector, header.clone()), |(is_projector, header)| {
        let root = header.cast::<Element>().and_then(|header| header.closest(".sl").ok()?);
        match root {
            // If the browser denies full screen, projector mode still enlarges the text.
            Some(root) if *is_projector && document().fullscreen_enabled() => {
                let _ = root.request_fullscreen();
            }
            Some(root) if document().fullscreen_element().as_ref() == Some(&root) => document().exit_fullscreen(),
            _ => {}
        }
    });

    let tab = app.view_settings().tab;
    let tabs = Tab::all().iter().map(|&option| {
        (app.translate_value("tab", option), option == tab, app.action_callback(Action::SetTab(option)))
    });
    let other_lang = app.lang.other();
    let projector_label = app.t(if is_projector { "header.leave_projector" } else { "header.projector" });
    html! {
        <header ref={header} class="sl-header">
            <h1>{app.t("app.name")}</h1>
            <nav>{render_button_group("sl-tabs", app.t("tab.title"), tabs)}</nav>
            {render_button(app.t("header.examples"), show_dialog_callback(&app, DialogKind::Lessons))}
            <FileMenu />
            // Share would share the scenario, which a student would mistake for their answers.
            if tab != Tab::Homework {
                {render_button(app.t("share.title"), show_dialog_callback(&app, DialogKind::Link))}
            }
            <button class="sl-button sl-present" onclick={app.action_callback(Action::SetProjector(!is_projector))}>
                {projector_label}
            </button>
            {render_options_menu(&app)}
            <button class="sl-button" lang={other_lang.tag()}
                onclick={app.action_callback(Action::SetLang(other_lang))}>
                {other_lang.text("app.language")}
            </button>
        </header>
    }
}
