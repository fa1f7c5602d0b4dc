//! Reading the files that an instructor adds to a class.

use crate::homework::archive::{Decoders, read_files};
use crate::homework::entry::{File, FileError};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor, catch)]
    fn new(label: &str) -> Result<TextDecoder, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> Result<String, JsValue>;
}

/// Decodes `bytes` from the encoding named `label`.
fn decode_as(label: &str, bytes: &[u8]) -> String {
    TextDecoder::new(label).and_then(|decoder| decoder.decode(bytes)).unwrap_or_default()
}

const DECODERS: Decoders = Decoders {
    decode_text: |bytes| match bytes {
        [0xFF, 0xFE, ..] => decode_as("utf-16le", bytes),
        [0xFE, 0xFF, ..] => decode_as("utf-16be", bytes),
        _ => decode_as("utf-8", bytes),
    },
    decode_gbk: |bytes| decode_as("gbk", bytes),
};

/// Bytes in JavaScript's heap. Wasm memory never shrinks, so only the parts that are needed are copied into it.
struct ByteArray(Uint8Array);

impl rawzip::ReaderAt for ByteArray {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> std::io::Result<usize> {
        let start = offset.min(self.0.length().into()) as u32;
        let length = buffer.len().min((self.0.length() - start) as usize);
        self.0.subarray(start, start + length as u32).copy_to(&mut buffer[..length]);
        Ok(length)
    }
}

/// Returns `file`, or the files in it if it is a zip.
pub async fn read_file(file: &web_sys::File) -> Vec<File> {
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => {
            let bytes = ByteArray(Uint8Array::new(&buffer));
            read_files(&file.name(), &bytes, bytes.0.length().into(), DECODERS)
        }
        Err(error) => {
            let reason = error.unchecked_into::<js_sys::Error>().message();
            vec![(file.name(), Err(FileError::Unreadable(reason.into())))]
        }
    }
}
