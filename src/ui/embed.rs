//! The bar that is shown when the app is embedded in a host page.

use super::MountMode;
use super::context::{AppContext, use_app};
use super::hooks::use_size;
use super::share::save_file_callback;
use crate::browser::base_url::BaseUrl;
use crate::browser::history;
use crate::state::{Action, CopyFallback, ExportDestination, LinkDetail, ShareAction};
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub root: NodeRef,
}

/// Opens the scenario in a new tab. Falls back to a download if it is too large for a link, and to a dialog with
/// the link if a sandbox blocks the tab.
fn open_in_new_tab(app: &AppContext) {
    let fragment = app.state().to_link_fragment(&app.state().localized_view_params(), LinkDetail::Full);
    let Some(link) = fragment.map(|fragment| BaseUrl::current().link(&fragment)) else {
        save_file_callback(app).emit(());
        return;
    };
    match window().open_with_url_and_target(&link, "_blank") {
        Ok(Some(tab)) => {
            let _ = tab.set_opener(&JsValue::NULL);
        }
        _ => app.dispatch(Action::SetCopyFallback(Some(CopyFallback {
            destination: ExportDestination::NewTab,
            text: link.into(),
        }))),
    }
}

#[component]
pub fn EmbedBar(Props { root }: &Props) -> Html {
    let app = use_app();
    let size = use_size(root);
    let state = app.state();
    // The height set by the host is the minimum, so the embed shrinks back to it after a device rotation.
    let initial_height = use_mut_ref(|| 0);
    if *initial_height.borrow() == 0 {
        initial_height.replace(size.height as u32);
    }
    let requested_height =
        state.embed_config().min_height(state.view_settings().tab, size.width).max(*initial_height.borrow());
    let can_resize = app.mount_mode == MountMode::FullPage && size.height > 0.0;
    use_effect_with(can_resize.then_some(requested_height), |height| {
        if let Some(height) = *height {
            history::request_frame_height(height);
        }
    });
    let onclick = {
        let app = app.clone();
        move |_| open_in_new_tab(&app)
    };
    html! {
        <div class="sl-embed-bar">
            <b>{app.t("app.name")}</b>
            if state.records().error().is_some() {
                <button class="sl-link sl-caution" onclick={save_file_callback(&app)}>{app.t("embed.not_saved")}
                    </button>
            }
            if !state.matches_url() {
                <button class="sl-link" onclick={app.action_callback(Action::Share(ShareAction::Reset))}>
                    {app.t("embed.again")}</button>
            }
            <button class="sl-link" {onclick}>{app.t("embed.open_in_full")}</button>
        </div>
    }
}
