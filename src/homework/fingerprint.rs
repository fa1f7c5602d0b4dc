//! What a submission stores about each question, to identify the version that it answered.
//!
//! The text form is five hexadecimal digits, optionally followed by `:` and a [`ChoiceDigest`], or by `/` and a digest
//! of the whole search. Release 0.1 stored the five digits alone.

use super::questions::choice::Options;
use super::text_similarity::{is_yes_or_no, normalize_text};
use super::{Answer, LocalizedText};
use crate::rng::compute_digest;
use std::fmt;

/// Hexadecimal digits in each digest of a [`Detail`].
const DIGEST_WIDTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The result of [`super::QuestionInstance::base_fingerprint`].
    pub base: String,
    pub detail: Option<Detail>,
}

/// The parts of a question that [`Fingerprint::base`] does not cover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Choice(ChoiceDigest),
    /// A digest of every node of the search, for a problem that is neither a graph nor a puzzle.
    Search(u16),
}

/// Digests of a multiple-choice question's text, of its key, and of each option in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChoiceDigest {
    pub text: u16,
    key: u16,
    pub options: Vec<u16>,
}

/// How the multiple-choice question that a student answered relates to a known one with as many options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChoiceComparison {
    /// For each answered option, its index in the known question.
    indices: Vec<usize>,
    /// Whether any grade is the same under both questions, apart from a correction of the key alone.
    pub is_certain: bool,
    /// If not `is_certain`: whether the difference is best explained as a correction of wording and key.
    pub is_likely_correction: bool,
}

/// Returns a 16-bit digest of `texts`.
pub(super) fn compute_short_digest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u16 {
    // FNV-1a spreads the last bytes poorly over the high bits, so all four quarters are combined.
    let hash = compute_digest(texts);
    (hash ^ (hash >> 16) ^ (hash >> 32) ^ (hash >> 48)) as u16
}

fn digest_localized_text(localized_text: &LocalizedText) -> u16 {
    compute_short_digest([normalize_text(&localized_text.en), normalize_text(&localized_text.zh)])
}

fn digest_key(correct_flags: impl Iterator<Item = bool>) -> u16 {
    compute_short_digest(correct_flags.map(|is_correct| if is_correct { "1" } else { "0" }))
}

/// Pairs each `None` in `pairs` with an unpaired index below `target_count` for which `is_same(source, target)` holds.
///
/// An equal index is preferred, and then the lowest.
pub(super) fn pair_indices(pairs: &mut [Option<usize>], target_count: usize, is_same: impl Fn(usize, usize) -> bool) {
    let aligned = (0..pairs.len().min(target_count)).map(|index| (index, index));
    let others = (0..pairs.len()).flat_map(|source| (0..target_count).map(move |target| (source, target)));
    for (source, target) in aligned.chain(others) {
        if pairs[source].is_none() && !pairs.contains(&Some(target)) && is_same(source, target) {
            pairs[source] = Some(target);
        }
    }
}

impl ChoiceDigest {
    pub fn new(text: &LocalizedText, options: &Options) -> ChoiceDigest {
        ChoiceDigest {
            text: digest_localized_text(text),
            key: digest_key(options.texts.iter().map(|(_, is_correct)| *is_correct)),
            options: options.texts.iter().map(|(localized_text, _)| digest_localized_text(localized_text)).collect(),
        }
    }

    /// Compares the answered question, `self`, with the question that has `text` and `options`.
    ///
    /// Returns `None` if the option counts differ.
    pub fn compare(&self, text: &LocalizedText, options: &Options) -> Option<ChoiceComparison> {
        let known = ChoiceDigest::new(text, options);
        let option_count = known.options.len();
        if self.options.len() != option_count {
            return None;
        }
        let mut pairs = vec![None; option_count];
        pair_indices(&mut pairs, option_count, |source, target| self.options[source] == known.options[target]);
        let are_options_same = !pairs.contains(&None);
        pair_indices(&mut pairs, option_count, |_, _| true);
        let indices: Vec<usize> = pairs.into_iter().flatten().collect();
        let is_key_same = digest_key(indices.iter().map(|&index| options.texts[index].1)) == self.key;
        Some(ChoiceComparison {
            indices,
            is_certain: is_key_same || (are_options_same && self.text == known.text),
            is_likely_correction: are_options_same && !is_yes_or_no(options),
        })
    }
}

impl ChoiceComparison {
    pub fn is_reordered(&self) -> bool {
        !self.indices.is_sorted()
    }

    /// Returns `answer` with each selected option renumbered for the known question.
    pub fn map_answer(&self, answer: &Answer) -> Answer {
        if !self.is_reordered() || answer.is_empty() {
            return answer.clone();
        }
        let selected = (0..self.indices.len()).filter(|&option| answer.is_selected(0, option));
        Answer::from_selection(selected.map(|option| self.indices[option]))
    }
}

fn parse_digests(text: &str) -> Option<Vec<u16>> {
    let starts = (0..text.len()).step_by(DIGEST_WIDTH);
    starts.map(|start| u16::from_str_radix(text.get(start..start + DIGEST_WIDTH)?, 16).ok()).collect()
}

fn parse_detail(separator: &str, digests: &str) -> Option<Detail> {
    match (separator, &parse_digests(digests)?[..]) {
        (":", &[text, key, ref options @ ..]) => {
            Some(Detail::Choice(ChoiceDigest { text, key, options: options.to_vec() }))
        }
        ("/", &[search]) => Some(Detail::Search(search)),
        _ => None,
    }
}

impl Fingerprint {
    /// Parses the text form. Malformed `text` gives a fingerprint that matches no question.
    pub fn parse(text: &str) -> Fingerprint {
        if let Some((index, separator)) = text.match_indices([':', '/']).next()
            && let Some(detail) = parse_detail(separator, &text[index + 1..])
        {
            return Fingerprint { base: text[..index].into(), detail: Some(detail) };
        }
        Fingerprint { base: text.into(), detail: None }
    }

    /// Returns the length of the text form of a [`Detail`] with `digest_count` digests.
    pub(super) fn measure_detail(digest_count: usize) -> usize {
        1 + DIGEST_WIDTH * digest_count
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.base)?;
        match &self.detail {
            None => Ok(()),
            Some(Detail::Search(search)) => write!(formatter, "/{search:04x}"),
            Some(Detail::Choice(ChoiceDigest { text, key, options })) => {
                write!(formatter, ":{text:04x}{key:04x}")?;
                options.iter().try_for_each(|option| write!(formatter, "{option:04x}"))
            }
        }
    }
}
