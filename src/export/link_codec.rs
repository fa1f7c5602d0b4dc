//! Encodes text as letters and digits, for a link or a pasted code.
//!
//! The format is the version, `1`, followed by unpadded base32 (RFC 4648) of a four-byte little-endian length and that
//! many bytes of zlib data. Base32 has no character that a chat app or an editor would treat as markup or trim from a
//! link, it is case-insensitive, and a QR code stores it more compactly than base64.

use crate::i18n::{Lang, Message};
use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;

const VERSION: u8 = b'1';
const LENGTH_BYTES: usize = 4;
/// Above this many bytes, the best compression level causes a noticeable delay.
const FAST_COMPRESSION_THRESHOLD: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum DecodeError {
    /// The end of the input is missing.
    Truncated,
    /// The input is complete but invalid.
    Corrupt,
    /// A later release wrote the input.
    UnsupportedVersion,
    /// The decoded text exceeds `limit` bytes.
    TooLarge { limit: usize },
}

impl DecodeError {
    /// Returns the message to display when a link fails to decode.
    pub fn message(self) -> Message {
        match self {
            DecodeError::Truncated => Message::new("link.cut_off"),
            DecodeError::Corrupt => Message::new("link.damaged"),
            DecodeError::UnsupportedVersion => Message::new("link.newer"),
            DecodeError::TooLarge { limit } => Message::new("link.too_large").count(limit),
        }
    }
}

/// Compresses and encodes `text`.
///
/// ```
/// use searchlab::export::link_codec::{DecodeError, decode, encode};
/// let encoded = encode("{\"any\": \"文本\"}");
/// assert_eq!(decode(&encoded, 100).unwrap(), "{\"any\": \"文本\"}");
/// assert_eq!(decode(&encoded[..20], 100), Err(DecodeError::Truncated));
/// ```
pub fn encode(text: &str) -> String {
    let stream = compress_to_vec_zlib(text.as_bytes(), if text.len() > FAST_COMPRESSION_THRESHOLD { 3 } else { 10 });
    let bytes = [&(stream.len() as u32).to_le_bytes(), &stream[..]].concat();
    format!("{}{}", char::from(VERSION), BASE32_NOPAD.encode(&bytes))
}

/// Decodes the output of [`encode`], decompressing at most `limit` bytes.
///
/// Ignores case, whitespace, invisible characters and any trailing text.
pub fn decode(encoded: &str, limit: usize) -> Result<String, DecodeError> {
    let is_ignored = |c: &char| c.is_whitespace() || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    let symbols = encoded.chars().filter(|c| !is_ignored(c)).take_while(char::is_ascii_alphanumeric);
    let symbols: Vec<u8> = symbols.map(|c| c.to_ascii_uppercase() as u8).collect();
    let body = match symbols.split_first() {
        None => return Err(DecodeError::Truncated),
        Some((&VERSION, body)) => body,
        Some((b'2'..=b'9', _)) => return Err(DecodeError::UnsupportedVersion),
        Some(_) => return Err(DecodeError::Corrupt),
    };
    let decode_prefix = |bytes: u64| {
        let count = usize::try_from((bytes * 8).div_ceil(5)).ok();
        let symbols = count.and_then(|count| body.get(..count)).ok_or(DecodeError::Truncated)?;
        BASE32_NOPAD.decode(symbols).map_err(|_| DecodeError::Corrupt)
    };
    // Five bytes is the shortest prefix that ends on a base32 symbol boundary.
    let head = decode_prefix(5)?;
    let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]);
    let bytes = decode_prefix(LENGTH_BYTES as u64 + u64::from(length))?;
    let text =
        decompress_to_vec_zlib_with_limit(&bytes[LENGTH_BYTES..], limit).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => DecodeError::TooLarge { limit },
            _ => DecodeError::Corrupt,
        })?;
    String::from_utf8(text).map_err(|_| DecodeError::Corrupt)
}

/// Returns the name-value pairs of a URL `fragment`, even if it has been HTML-escaped or percent-encoded.
pub fn parse_fragment(fragment: &str) -> Vec<(String, String)> {
    let fragment = percent_decode_str(fragment.trim_start_matches('#')).decode_utf8_lossy();
    let parts = fragment.split('&').filter_map(|part| part.trim_start_matches("amp;").split_once('='));
    parts.map(|(name, value)| (name.trim().into(), value.trim().into())).collect()
}
