//! Storage of typed text that has not become part of a document, because it has an error or was not accepted yet.

use super::digest_texts;
use super::persistence::RecordStore;
use crate::i18n::Lang;
use crate::import::graph_text;
use crate::problems::graph::Graph;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const GRAPH_TEXT_KEY: &str = "unparsed.graph";
const IMPORT_TEXT_KEY: &str = "unparsed.import";
const MAX_IMPORT_DRAFTS: usize = 5;

/// The texts that were typed or pasted in one import preview.
pub(super) type ImportDraft = Vec<String>;

#[derive(Deserialize, Serialize)]
struct UnparsedText {
    #[serde(rename = "version")]
    version: u32,
    /// The digest of the graph that the text is an edit of. Empty for an import.
    #[serde(rename = "graph")]
    graph_digest: String,
    #[serde(rename = "text")]
    text: String,
    /// The import drafts, newest first. Omitted if `text` is the only one.
    #[serde(rename = "drafts", default, skip_serializing_if = "Vec::is_empty")]
    drafts: Vec<ImportDraft>,
}

fn store_text(
    records: &mut RecordStore,
    key: &str,
    graph: Option<&Graph>,
    text: Option<String>,
    drafts: Vec<ImportDraft>,
) {
    let json = text.filter(|text| !text.trim().is_empty()).map(|text| {
        let record = UnparsedText { version: VERSION, graph_digest: digest_graph(graph), text, drafts };
        serde_json::to_string(&record).expect("every key is a string")
    });
    records.write_scratch(key, json.as_deref());
}

fn load_record(records: &RecordStore, key: &str, graph: Option<&Graph>) -> Option<UnparsedText> {
    let record: UnparsedText = serde_json::from_str(&records.read_scratch(key)?).ok()?;
    (record.version == VERSION && record.graph_digest == digest_graph(graph)).then_some(record)
}

fn digest_graph(graph: Option<&Graph>) -> String {
    graph.map(|graph| digest_texts(&[&graph_text::write(graph, Lang::En)])).unwrap_or_default()
}

/// Stores `text` as the unparsed edit of `graph`, or deletes the stored edit if `text` is `None`.
pub(super) fn store_graph_text(records: &mut RecordStore, graph: Option<&Graph>, text: Option<String>) {
    store_text(records, GRAPH_TEXT_KEY, graph, text, Vec::new());
}

/// Returns the unparsed edit of `graph`, if there is one.
pub fn load_graph_text(records: &RecordStore, graph: &Graph) -> Option<String> {
    load_record(records, GRAPH_TEXT_KEY, Some(graph)).map(|record| record.text)
}

/// Stores the first [`MAX_IMPORT_DRAFTS`] of `drafts`, or deletes the record if there are none.
pub(super) fn store_import_drafts(records: &mut RecordStore, mut drafts: Vec<ImportDraft>) {
    drafts.truncate(MAX_IMPORT_DRAFTS);
    let text = drafts.iter().flatten().next().cloned();
    if drafts.iter().flatten().count() == 1 {
        drafts.clear();
    }
    store_text(records, IMPORT_TEXT_KEY, None, text, drafts);
}

/// Returns the texts that were typed or pasted in the import dialog and never opened, newest first.
pub(super) fn load_import_drafts(records: &RecordStore) -> Vec<ImportDraft> {
    match load_record(records, IMPORT_TEXT_KEY, None) {
        Some(record) if record.drafts.is_empty() => vec![vec![record.text]],
        Some(record) => record.drafts,
        None => Vec::new(),
    }
}
