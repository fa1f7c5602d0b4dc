//! Builds the standalone HTML file from the running app's own source and the assets that its content needs.

use super::Store;
use super::assets::{self, Asset, AssetError};
use crate::export::standalone_html::{self, AppSource};
use crate::i18n::Message;
use crate::state::{Action, ShareAction, UrlParams};
use gloo::timers::callback::Timeout;
use std::cell::OnceCell;
use wasm_bindgen::JsValue;

/// If the assets take longer than this to download, a notice says why the file has not been saved yet.
const DOWNLOAD_NOTICE_DELAY_MILLIS: u32 = 1_000;

thread_local! {
    static SOURCE: OnceCell<js_sys::Function> = const { OnceCell::new() };
}

/// Registers `source`, the function in `static/boot.js` that returns the app's script and styles.
pub fn set_app_source(source: js_sys::Function) {
    SOURCE.with(|cell| drop(cell.set(source)));
}

/// Returns the app's script and styles, or `None` if `static/boot.js` did not start it, as in component tests.
fn read_app_source() -> Option<AppSource> {
    let parts = js_sys::Array::from(&SOURCE.with(|source| source.get()?.call0(&JsValue::NULL).ok())?);
    Some(AppSource { script: parts.get(0).as_string()?, styles: parts.get(1).as_string()?, asset_scripts: Vec::new() })
}

fn show_notice(store: &Store, notice: Message) {
    // A dialog would hide the notice.
    store.dispatch(Action::Share(ShareAction::Show(None)));
    store.dispatch(Action::SetNotice(Some(notice)));
}

/// Returns the scripts of `assets`. A standalone file omits those that it does not include, so it can always be saved.
async fn collect_asset_scripts(store: &Store, assets: &[Asset]) -> Result<Vec<String>, Message> {
    let download_notice = Message::new("assets.export.downloading");
    let _timeout = Timeout::new(DOWNLOAD_NOTICE_DELAY_MILLIS, {
        let (store, download_notice) = (store.clone(), download_notice.clone());
        move || show_notice(&store, download_notice)
    });
    let mut scripts = Vec::new();
    for &asset in assets {
        match assets::read_asset_scripts(asset).await {
            Ok(asset_scripts) => scripts.extend(asset_scripts),
            Err(AssetError::NotIncluded) if asset == Asset::Python => {
                show_notice(store, Message::new("assets.export.without_python"));
            }
            Err(AssetError::NotIncluded) => {}
            Err(error) => return Err(error.describe(asset)),
        }
    }
    if store.read().notice() == Some(&download_notice) {
        store.dispatch(Action::SetNotice(None));
    }
    Ok(scripts)
}

/// The content of a standalone file.
pub struct StandalonePage {
    pub title: String,
    /// What the file opens. Without a language in it, the file uses the reader's.
    pub url_params: UrlParams,
    pub assets: &'static [Asset],
}

impl StandalonePage {
    async fn build_html(&self, store: &Store) -> Result<String, Message> {
        let mut source = read_app_source().ok_or(Message::new("file.not_saved"))?;
        source.asset_scripts = collect_asset_scripts(store, self.assets).await?;
        let lang = self.url_params.lang.unwrap_or_default();
        Ok(standalone_html::write(&source, &self.title, lang, &self.url_params.to_string()))
    }

    /// Passes the HTML to `save` once the assets have loaded. An error of either step is displayed as a notice.
    pub fn export(self, store: &Store, save: impl FnOnce(&Store, &str) -> Result<(), Message> + 'static) {
        let store = store.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Err(error) = self.build_html(&store).await.and_then(|html| save(&store, &html)) {
                show_notice(&store, error);
            }
        });
    }
}
