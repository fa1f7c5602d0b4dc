//! Checks on a file's bytes and encoding. The browser does the decoding, or `encoding_rs` on the command line.

use crate::import::common::{BinaryFileKind, ParseErrorKind};

/// The encodings that the page offers, named by their labels in the Encoding Standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Encoding {
    /// A byte-order mark overrides any choice, so this reads Excel's UTF-16 too.
    #[default]
    #[strum(serialize = "utf8")]
    Utf8,
    #[strum(serialize = "gbk")]
    Gbk,
    #[strum(serialize = "big5")]
    Big5,
    #[strum(serialize = "sjis")]
    Sjis,
    #[strum(serialize = "korean")]
    Korean,
    #[strum(serialize = "latin1")]
    Latin1,
    #[strum(serialize = "cp1250")]
    Cp1250,
    #[strum(serialize = "cp1251")]
    Cp1251,
    /// UTF-16 with no byte-order mark.
    #[strum(serialize = "unicode")]
    Unicode,
}

/// Fails if the magic number of `bytes` identifies a workbook, image, document or archive.
pub fn reject_binary_file(bytes: &[u8]) -> Result<(), ParseErrorKind> {
    let contains = |pattern: &[u8]| bytes.windows(pattern.len()).any(|window| window == pattern);
    Err(ParseErrorKind::BinaryFile(match bytes {
        [b'P', b'K', 3, 4, ..] if contains(b"xl/workbook") || contains(b"opendocument.spreadsheet") => {
            BinaryFileKind::Workbook
        }
        [b'P', b'K', 3, 4, ..] if contains(b"[Content_Types]") || contains(b"opendocument") => BinaryFileKind::Document,
        [0xD0, 0xCF, 0x11, 0xE0, ..] if contains(b"W\0o\0r\0k\0b\0o\0o\0k") => BinaryFileKind::Workbook,
        [0xD0, 0xCF, 0x11, 0xE0, ..] | [b'%', b'P', b'D', b'F', b'-', ..] => BinaryFileKind::Document,
        [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, ..] | [b'R', b'a', b'r', b'!', 0x1A, ..] | [b'7', b'z', 0xBC, ..] => {
            BinaryFileKind::Archive
        }
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'G', b'I', b'F', b'8', _, b'a', ..]
        | [b'B', b'M', _, _, _, _, 0, 0, ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
        | [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => BinaryFileKind::Image,
        _ => return Ok(()),
    }))
}

/// Returns the byte offset of the first replacement character or NUL, which indicate a wrong encoding.
pub(super) fn find_decoding_error(text: &str) -> Option<usize> {
    [char::REPLACEMENT_CHARACTER, '\0'].into_iter().filter_map(|marker| text.find(marker)).min()
}

pub fn has_decoding_errors(text: &str) -> bool {
    find_decoding_error(text).is_some()
}

/// Normalizes `text` to NFC. Uses the browser's Unicode tables, to keep them out of the Wasm binary.
#[cfg(target_arch = "wasm32")]
pub(super) fn to_nfc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn to_nfc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}
