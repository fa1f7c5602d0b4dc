//! The embed builder: its options, a live preview and the HTML code.

use super::link::{Props, render_link_too_long};
use super::save_menu::save_page_callback;
use crate::export::embed_code;
use crate::export::embed_code::{EmbedFormat, EmbedSize};
use crate::i18n::{Lang, Message};
use crate::problems::text_input;
use crate::search::Named;
use crate::state::{EnumSet, LinkDetail, Permission, Region, Tab, Theme, UrlFlag, UrlParams};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{
    CopyBox, Field, FieldKind, render_button, render_button_group, render_checkbox, render_named_select, render_select,
};
use yew::prelude::*;

const SIZES: [EmbedSize; 4] = [
    EmbedSize { width: None, height: 480 },
    EmbedSize { width: None, height: 640 },
    EmbedSize { width: Some(640), height: 420 },
    EmbedSize { width: Some(960), height: 600 },
];

#[derive(Clone, PartialEq)]
struct EmbedOptions {
    url_params: UrlParams,
    size: EmbedSize,
    form: EmbedFormat,
    is_phone_preview: bool,
}

fn update_callback<T>(
    options: &UseStateHandle<EmbedOptions>,
    change: impl Fn(&mut EmbedOptions, T) + 'static,
) -> Callback<T> {
    let options = options.clone();
    Callback::from(move |value| {
        let mut changed = (*options).clone();
        change(&mut changed, value);
        options.set(changed);
    })
}

fn render_checkboxes<T: Named + PartialEq>(
    app: &AppContext,
    (title, group): (&'static str, &str),
    set: EnumSet<T>,
    onchange: Callback<EnumSet<T>>,
) -> Html {
    html! {
        <fieldset class="sl-ticks">
            <legend>{app.t(title)}</legend>
            for &value in T::all() {
                {render_checkbox(
                    app.translate_value(group, value),
                    set.contains(value),
                    onchange.reform(move |_| set.with(value, !set.contains(value))),
                )}
            }
        </fieldset>
    }
}

fn render_form(app: &AppContext, options: &UseStateHandle<EmbedOptions>) -> Html {
    let url_params = &options.url_params;
    let set_step = update_callback(options, |options, step| {
        options.url_params.step = Some(step);
        options.url_params.line = None;
    });
    let commit = Callback::from(move |text: String| {
        let Some(step) = text_input::parse_u32(&text) else { return Some(Message::new("embed.bad_step")) };
        set_step.emit(step);
        None
    });
    let is_autoplay = url_params.flags.contains(UrlFlag::Autoplay);
    let toggle_autoplay = update_callback(options, move |options, _| {
        options.url_params.flags = options.url_params.flags.with(UrlFlag::Autoplay, !is_autoplay)
    });
    let languages = Lang::all().iter().map(|&lang| (Some(lang), lang.name().into(), lang.text("app.language").into()));
    let languages = languages.chain([(None, "reader".into(), app.t("embed.readers_language").into())]);
    let sizes = SIZES.map(|size| {
        let text = match size.width {
            Some(width) => format!("{width} × {}", size.height),
            None => app.format_message(Message::new("embed.full_width").with("height", size.height)),
        };
        (size, format!("{}x{}", size.width.unwrap_or_default(), size.height).into(), text.into())
    });
    // Granting a permission also enables the setup panel, which contains the controls for it.
    let set_allow = update_callback(options, |options, allow: EnumSet<Permission>| {
        let has_grown = allow.iter().count() > options.url_params.permissions.unwrap_or_default().iter().count();
        options.url_params.panels = options
            .url_params
            .panels
            .map(|panels| panels.with(Region::Setup, has_grown || panels.contains(Region::Setup)));
        options.url_params.permissions = Some(allow);
    });
    html! {
        <div class="sl-stack">
            {render_checkboxes(
                app,
                ("embed.panels", "embed.panel"),
                url_params.panels.unwrap_or_default(),
                update_callback(options, |options, set| options.url_params.panels = Some(set)),
            )}
            {render_checkboxes(
                app, ("embed.allow", "embed.freedom"), url_params.permissions.unwrap_or_default(), set_allow
            )}
            <div class="sl-pairs">
                <Field label={app.t("embed.step")} kind={FieldKind::Number}
                    value={url_params.step.unwrap_or_default().to_string()} preview={commit.clone()} {commit} />
                {render_checkbox(app.t("embed.autoplay"), is_autoplay, toggle_autoplay)}
                {render_select(
                    app.t("embed.language"),
                    languages,
                    &url_params.lang,
                    update_callback(options, |options, lang| options.url_params.lang = lang),
                )}
                {render_named_select(
                    app,
                    ("theme.title", "theme"),
                    Theme::all(),
                    url_params.theme.unwrap_or(Theme::System),
                    update_callback(options, |options, theme| options.url_params.theme = Some(theme)),
                )}
            </div>
            {render_select(
                app.t("embed.size"),
                sizes,
                &options.size,
                update_callback(options, |options, size| options.size = size),
            )}
        </div>
    }
}

#[component]
pub fn EmbedBuilder(Props { site }: &Props) -> Html {
    let app = use_app();
    let state = app.state();
    let options = use_state(|| {
        let panels = Some(EnumSet::full().with(Region::Setup, false));
        // An embedded editor is read-only without its pane's permission.
        let shows_editor = state.view_settings().tab == Tab::Code;
        let allow = Some(EnumSet::default().with(state.code_state().pane().permission(), shows_editor));
        let url_params = UrlParams {
            embed: true,
            panels,
            permissions: allow,
            theme: Some(Theme::Light),
            ..state.localized_view_params()
        };
        EmbedOptions { url_params, size: SIZES[0], form: EmbedFormat::default(), is_phone_preview: false }
    });
    let fragment = use_memo((state.history().revision(), options.url_params.clone()), |(_, url_params)| {
        state.to_link_fragment(url_params, LinkDetail::Full)
    });
    let EmbedOptions { size, form: selected_form, is_phone_preview, .. } = *options;
    let forms = EmbedFormat::all().iter().map(|&form| {
        (
            app.translate_value("embed.form", form),
            form == selected_form,
            update_callback(&options, move |options, _| options.form = form),
        )
    });
    let screens = [("embed.on_computer", false), ("embed.on_phone", true)].map(|(text, is_phone)| {
        (
            app.t(text),
            is_phone == is_phone_preview,
            update_callback(&options, move |options, _| options.is_phone_preview = is_phone),
        )
    });
    let result = fragment.as_deref().map(|fragment| {
        let code = match selected_form {
            EmbedFormat::Iframe => embed_code::format_iframe(&site.link(fragment), app.t("embed.frame_title"), size),
            EmbedFormat::Element => embed_code::format_element(&site.script(), fragment, app.t("embed.fallback"), size),
        };
        let width = size.width.map(|width| width.to_string());
        html! {
            <>
                <div class="sl-heading">
                    <h2>{app.t("embed.preview")}</h2>
                    {render_button_group("sl-segments", app.t("embed.preview"), screens)}
                </div>
                <div class={classes!("sl-preview", is_phone_preview.then_some("sl-phone"))} data-width={width}>
                    <search-lab key={format!("{} {fragment}", size.height)} transient=""
                        height={size.height.to_string()} address={fragment.to_owned()} />
                </div>
                <div class="sl-code">
                    {render_button_group("sl-segments", app.t("embed.code"), forms)}
                    <p class="sl-hint">{app.translate_value("embed.form_hint", selected_form)}</p>
                    <CopyBox label={app.t("embed.code")} text={code} />
                </div>
            </>
        }
    });
    html! {
        <div class="sl-builder">
            {render_form(&app, &options)}
            {result.unwrap_or_else(|| html! {
                <div class="sl-stack">
                    {render_link_too_long(&app)}
                    <p>{app.t("embed.as_page")}</p>
                    <div>{render_button(app.t("save.page"), save_page_callback(&app, Some(options.url_params.clone())))}
                        </div>
                </div>
            })}
        </div>
    }
}
