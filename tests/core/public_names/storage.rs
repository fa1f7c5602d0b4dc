//! Storage keys, and the field names of stored records.
//!
//! These tests read the source, because the keys and record types are private, and some are compiled only for wasm.

use std::path::Path;

/// Returns the text of each Rust file under `src/`.
fn read_source_files() -> Vec<String> {
    let mut stack = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    let mut sources = Vec::new();
    while let Some(path) = stack.pop() {
        if path.is_dir() {
            stack.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.push(std::fs::read_to_string(path).unwrap());
        }
    }
    sources
}

/// Asserts that some file's `#[serde(rename)]` names, in order, include the space-separated sequence `expected`.
#[track_caller]
fn assert_serde_names(expected: &str) {
    let has_names = |source: &String| {
        let attributes = source.split("#[serde(rename = \"").skip(1);
        let names: Vec<_> = attributes.filter_map(|attribute| attribute.split('"').next()).collect();
        format!(" {} ", names.join(" ")).contains(&format!(" {expected} "))
    };
    assert!(read_source_files().iter().any(has_names), "no file has the serde names {expected}");
}

#[test]
fn storage_keys_are_unchanged() {
    let source = read_source_files().concat();
    let keys = "searchlab. site reload_journal draft. kept. slot. resume_offer.dismissed unparsed.graph \
                unparsed.import compare.experiment homework.begun. homework.class. homework.draft. \
                homework.editing homework.edition. homework.import_undo. homework.open homework.open_class \
                homework.pane homework.practice homework.practice_work homework.replaced. homework.student. \
                homework.student_ids. homework.work.";
    for key in keys.split(' ') {
        let is_literal = source.contains(&format!("\"{key}\""));
        let is_format_prefix = source.contains(&format!("\"{key}{{"));
        assert!(is_literal || is_format_prefix, "no string literal has the storage key {key}");
    }
}

#[test]
fn stored_record_fields_are_unchanged() {
    assert_serde_names(
        "fingerprint occurrence question index answer modified answers modified version work assignment name \
         name_modified answers submission delivered",
    );
    assert_serde_names(
        "unreadable not_a_submission too_large bad_archive incomplete_archive empty_directory assignment_file \
         truncated_code bad_code submission assignment error file content",
    );
    assert_serde_names("version graph text");
    assert_serde_names("version algorithms boards max_depth metric");
    assert_serde_names(
        "assignment title entry_count current draft published version summary assignments batches adopted_entries \
         key_decisions counted_entries answered_versions paste_count",
    );
}
