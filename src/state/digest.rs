//! The digests in storage keys. They are part of the storage format, so their values must never change.

use siphasher::sip::SipHasher13;
use std::hash::Hasher;

/// Returns 16 hexadecimal digits: SipHash-1-3, with a zero key, of `prefix` and then each of `texts` terminated by
/// 0xFF.
fn digest_with_prefix(prefix: &[u8], texts: &[&str]) -> String {
    let mut hasher = SipHasher13::new();
    hasher.write(prefix);
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(&[0xFF]);
    }
    format!("{:016x}", hasher.finish())
}

/// Returns a digest that identifies the sequence `texts`.
pub fn digest_texts(texts: &[&str]) -> String {
    digest_with_prefix(&[], texts)
}

/// Returns the digest of a library entry with this `name` and `content`.
pub(super) fn digest_entry(name: Option<&str>, content: &str) -> String {
    match name {
        Some(name) => digest_with_prefix(&1_u32.to_le_bytes(), &[name, content]),
        None => digest_with_prefix(&0_u32.to_le_bytes(), &[content]),
    }
}
