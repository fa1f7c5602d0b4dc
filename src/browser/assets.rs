//! Loads the code editor and the Python runtime on first use, through `static/assets.js`.

pub use crate::export::standalone_html::Asset;
use crate::i18n::Message;
use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// `./dev package` puts these functions in the glue's scope. In component tests they are undefined, and calls throw.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = loadAsset)]
    fn request_asset(name: &str, on_progress: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = readAssetScripts)]
    fn request_asset_scripts(name: &str) -> Result<Promise, JsValue>;
}

/// The `AssetErrorCode` of `static/boot.d.ts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetError {
    /// The app is a standalone HTML file that was saved without the asset.
    NotIncluded,
    DownloadFailed,
    /// The server has another release of the asset than the running app.
    Outdated,
}

impl AssetError {
    fn from_js(error: JsValue) -> AssetError {
        match Reflect::get(&error, &"code".into()).ok().and_then(|code| code.as_string()).as_deref() {
            Some("not_included") => AssetError::NotIncluded,
            Some("outdated") => AssetError::Outdated,
            _ => AssetError::DownloadFailed,
        }
    }

    pub fn describe(self, asset: Asset) -> Message {
        Message::new(match (self, asset) {
            (AssetError::NotIncluded, Asset::Editor) => "assets.editor.not_included",
            (AssetError::NotIncluded, Asset::Python) => "assets.python.not_included",
            (AssetError::DownloadFailed, Asset::Editor) => "assets.editor.download_failed",
            (AssetError::DownloadFailed, Asset::Python) => "assets.python.download_failed",
            (AssetError::Outdated, _) => "assets.outdated",
        })
    }
}

async fn await_request(request: Result<Promise, JsValue>) -> Result<JsValue, AssetError> {
    JsFuture::from(request.map_err(AssetError::from_js)?).await.map_err(AssetError::from_js)
}

/// Returns the exports of `asset`, downloading it unless it is loaded. After an error, another call retries.
/// `on_progress` receives the downloaded fraction, from 0 to 1, and is never called synchronously.
pub async fn load_asset(asset: Asset, on_progress: impl FnMut(f64) + 'static) -> Result<JsValue, Message> {
    // JavaScript owns the callback, since the download continues if this future is dropped.
    let on_progress = Closure::<dyn FnMut(f64)>::new(on_progress).into_js_value();
    await_request(request_asset(asset.name(), &on_progress)).await.map_err(|error| error.describe(asset))
}

/// Returns the text of each script of `asset`, for the standalone HTML file.
pub async fn read_asset_scripts(asset: Asset) -> Result<Vec<String>, AssetError> {
    let scripts = await_request(request_asset_scripts(asset.name())).await?;
    Ok(Array::from(&scripts).iter().filter_map(|script| script.as_string()).collect())
}
