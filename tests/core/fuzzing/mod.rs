//! Every parser takes mutated text with no panic. CI runs a few thousand seeded inputs through each.
//!
//! `FUZZ_SECONDS=60 cargo test --test core fuzzing:: -- --nocapture` goes on for that long, from a new seed each time,
//! and prints each parser's slowest input, which shows up a hang in the making.

mod parsers;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant, SystemTime};

/// Input size limits. An occasional input uses the large one, which exposes superlinear running time.
const DEFAULT_MAX_BYTES: usize = 8000;
const LARGE_MAX_BYTES: usize = 300_000;
const MAX_CORPUS_SIZE: usize = 4000;
const EDGE_CASE_TOKENS: [&str; 60] = [
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    ":",
    "=",
    "|",
    "\"",
    "'",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "#",
    "/",
    "*",
    "-",
    "+",
    ".",
    "&",
    "%",
    "?",
    "_",
    "->",
    "--",
    "0",
    "1",
    "9",
    "-1",
    "255",
    "65536",
    "4294967296",
    "1e9",
    "1e999",
    "1e-999",
    "NaN",
    "inf",
    "null",
    "，",
    "：",
    "（",
    "“",
    "‘",
    "３",
    "北",
    "é",
    "\u{301}",
    "İ",
    "😀",
    "\u{FEFF}",
    "\u{3000}",
    "\u{2028}",
    "\0",
];

struct Mutator {
    rng: Pcg32,
    /// The seeds, and each input that produced a new class of outcome.
    corpus: Vec<String>,
}

impl Mutator {
    fn random_below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    /// Returns a random range of `text`, usually a short one.
    fn random_span(&mut self, text: &str) -> std::ops::Range<usize> {
        let (start, max_length) = (self.random_below(text.len() + 1), [1, 2, 4, 12, 80][self.random_below(5)]);
        text.floor_char_boundary(start)..text.floor_char_boundary(start + self.random_below(max_length + 1))
    }

    fn random_corpus_entry(&mut self) -> String {
        let index = self.random_below(self.corpus.len());
        self.corpus[index].clone()
    }

    fn next_input(&mut self, max_bytes: usize) -> String {
        let mut text = self.random_corpus_entry();
        for _ in 0..=self.random_below(4) {
            let span = self.random_span(&text);
            let new = match self.random_below(16) {
                0..8 if max_bytes == LARGE_MAX_BYTES => {
                    text[span.clone()].repeat(LARGE_MAX_BYTES / 2 / span.len().max(1))
                }
                0..3 => String::new(),
                3..9 => EDGE_CASE_TOKENS[self.random_below(EDGE_CASE_TOKENS.len())].into(),
                9..14 => {
                    let other = if self.random_below(2) == 0 { self.random_corpus_entry() } else { text.clone() };
                    other[self.random_span(&other)].into()
                }
                14 => text[span.clone()].repeat([2, 3, 40, 600][self.random_below(4)]),
                _ => {
                    text.truncate(span.start);
                    continue;
                }
            };
            text.replace_range(span, &new);
            text.truncate(text.floor_char_boundary(max_bytes));
        }
        text
    }
}

/// Returns `outcome` without its numbers and quoted text.
fn classify_outcome(outcome: &str) -> String {
    let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    outcome.split(['“', '”']).step_by(2).flat_map(str::split_whitespace).filter(is_word).take(6).collect()
}

/// Runs `parse` on `rounds` mutations of `seeds`. `parse` returns its user-facing message, which guides the corpus.
fn fuzz(name: &str, rounds: usize, seeds: &[impl AsRef<str>], parse: impl Fn(&str) -> Result<String, String>) {
    let time = std::env::var("FUZZ_SECONDS").ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let seed = time.map_or(1, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let mut mutator =
        Mutator { rng: Pcg32::new(seed, 1), corpus: seeds.iter().map(|seed| seed.as_ref().into()).collect() };
    mutator.corpus.iter().for_each(|seed| assert_eq!(parse(seed).err(), None, "the seed {seed}"));
    let (start, mut slowest, mut outcome_classes) = (Instant::now(), (Duration::ZERO, String::new()), HashSet::new());
    let (mut accepted, mut rejected) = (0, 0);
    while time.map_or(accepted + rejected < rounds, |time| start.elapsed() < time) {
        let max_bytes =
            if time.is_some() && (accepted + rejected) % 400 == 0 { LARGE_MAX_BYTES } else { DEFAULT_MAX_BYTES };
        let (text, before) = (mutator.next_input(max_bytes), Instant::now());
        let outcome = catch_unwind(AssertUnwindSafe(|| parse(&text))).unwrap_or_else(|_| panic!("{name}: {text:?}"));
        slowest = slowest.max((before.elapsed(), text.clone()));
        *(if outcome.is_ok() { &mut accepted } else { &mut rejected }) += 1;
        assert_ne!(outcome.as_ref().err().map(String::as_str), Some(""), "{name} refuses {text:?} in silence");
        if outcome_classes.insert(classify_outcome(&outcome.unwrap_or_else(|error| error)))
            && mutator.corpus.len() < MAX_CORPUS_SIZE
            && max_bytes == DEFAULT_MAX_BYTES
        {
            mutator.corpus.push(text);
        }
    }
    assert!(accepted > 0 && rejected > 0, "{name} took {accepted} and refused {rejected}");
    let (time, start) = (slowest.0, slowest.1.chars().take(300).collect::<String>());
    println!(
        "{name}: {accepted} taken, {rejected} refused, {} outcomes; {time:?} for {start:?}",
        outcome_classes.len()
    );
}
