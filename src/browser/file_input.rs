//! Reads chosen, dropped and pasted files and dispatches them to the app.

use super::{Store, scheduler};
use crate::i18n::Message;
use crate::import::common::{ParseError, ParseErrorKind};
use crate::import::{Encoding, is_xlsx, reject_binary_file};
use crate::scenario::MAX_FILE_BYTES;
use crate::state::Action;
use crate::state::import::{ImportAction, InputFile};
use gloo::file::{Blob, File};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{FileList, FileReader};

/// Text below this size is parsed too quickly to need a busy indicator.
pub const BUSY_THRESHOLD_BYTES: usize = 200_000;

/// Dispatches `action`, which blocks the page, after the busy indicator has been painted.
pub fn dispatch_with_busy_indicator(store: &Store, action: Action) {
    let store = store.clone();
    spawn_local(async move {
        store.dispatch(Action::Import(ImportAction::SetBusy(true)));
        scheduler::wait_for_paint().await;
        store.dispatch(action);
        store.dispatch(Action::Import(ImportAction::SetBusy(false)));
    });
}

/// Dispatches `action`, with a busy indicator if `bytes`, the size of its text, is large.
pub fn dispatch(store: &Store, action: ImportAction, bytes: usize) {
    if bytes < BUSY_THRESHOLD_BYTES {
        store.dispatch(Action::Import(action))
    } else {
        dispatch_with_busy_indicator(store, Action::Import(action))
    }
}

pub fn sum_text_sizes(files: &[InputFile]) -> usize {
    files.iter().flat_map(|file| &file.text).map(|text| text.len()).sum()
}

/// `FileReader`, unlike `TextDecoder`, heeds a byte-order mark, as encoding_rs does on the command line.
async fn decode(bytes: &[u8], encoding: Encoding) -> Result<Rc<str>, JsValue> {
    let reader = FileReader::new()?;
    reader.read_as_text_with_label(Blob::new(bytes).as_ref(), encoding.into())?;
    JsFuture::from(Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)))).await?;
    Ok(reader.result()?.as_string().ok_or(JsValue::NULL)?.into())
}

fn describe_read_error(reason: impl std::fmt::Display) -> Message {
    Message::new("error.unreadable").with("reason", reason)
}

async fn read_bytes(file: &File) -> Result<Vec<u8>, Message> {
    let describe_error = |kind| ParseError::from(kind).message();
    if file.size() > MAX_FILE_BYTES as u64 {
        return Err(describe_error(ParseErrorKind::TooLarge { megabytes: MAX_FILE_BYTES / 1_000_000 }));
    }
    let bytes = gloo::file::futures::read_as_bytes(file).await.map_err(describe_read_error)?;
    if !is_xlsx(&bytes) {
        reject_binary_file(&bytes).map_err(describe_error)?;
    }
    Ok(bytes)
}

/// Returns the text of `file`, or that of each sheet if it is a workbook.
async fn read_file(store: &Store, file: &File) -> Vec<InputFile> {
    match read_bytes(file).await {
        Ok(bytes) if is_xlsx(&bytes) => {
            store.dispatch(Action::Import(ImportAction::SetBusy(bytes.len() >= BUSY_THRESHOLD_BYTES)));
            scheduler::wait_for_paint().await;
            let sheets = InputFile::from_workbook(&file.name(), &bytes);
            store.dispatch(Action::Import(ImportAction::SetBusy(false)));
            sheets
        }
        Ok(bytes) => {
            let text = decode(&bytes, Encoding::default()).await;
            let text = text.map_err(|error| describe_read_error(format!("{error:?}")));
            let mut input_file = InputFile::new(Some(file.name()), text);
            input_file.bytes = Some(bytes.into());
            vec![input_file]
        }
        Err(error) => vec![InputFile::new(Some(file.name()), Err(error))],
    }
}

/// Returns the total size of the texts in the import preview, or 0 if it is closed.
fn measure_preview(store: &Store) -> usize {
    store.read().import_state().preview.as_ref().map_or(0, |preview| sum_text_sizes(&preview.files))
}

/// Reads the files in `list`. They are added to the import preview if one is open.
pub fn open(store: &Store, list: &FileList) {
    let files: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).map(File::from).collect();
    let store = store.clone();
    spawn_local(async move {
        let mut incoming = Vec::new();
        for file in &files {
            incoming.extend(read_file(&store, file).await);
        }
        let bytes = measure_preview(&store) + sum_text_sizes(&incoming);
        dispatch(&store, ImportAction::OpenFiles(incoming), bytes);
    });
}

/// Opens `text`, or adds it to the import preview if one is open.
pub fn paste(store: &Store, text: &str) {
    let bytes = measure_preview(store) + text.len();
    dispatch(store, ImportAction::OpenFiles(vec![InputFile::from_pasted_text(text)]), bytes);
}

/// Decodes the preview's file at `file_index` again with `encoding`.
pub fn decode_again(store: &Store, file_index: usize, encoding: Encoding) {
    let bytes =
        store.read().import_state().preview.as_ref().and_then(|preview| preview.files.get(file_index)?.bytes.clone());
    let store = store.clone();
    spawn_local(async move {
        if let Some(bytes) = bytes
            && let Ok(text) = decode(&bytes, encoding).await
        {
            dispatch(&store, ImportAction::SetDecodedText { file_index, encoding, text }, measure_preview(&store));
        }
    });
}
