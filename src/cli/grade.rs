//! `searchlab grade`: grades submissions against an assignment, and prints the results as CSV.

use super::input::read_bytes;
use super::input_file::read_text;
use super::{check_write_result, error_in_file};
use crate::homework::archive::{Decoders, read_files};
use crate::homework::class_results::{ClassResults, RejectedEntry, RejectionReason};
use crate::homework::entry::{File, FileError};
use crate::homework::versions::{KeyDecisions, VersionHistory};
use crate::homework::{Assignment, FileKind, MAX_QUESTIONS};
use crate::i18n::{Lang, Message};
use crate::scenario::describe_scenario_error;
use clap::{Args, value_parser};
use encoding_rs::UTF_8;
use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Args)]
pub struct GradeArgs {
    /// The current version of the assignment, whose points, wording and answer keys apply
    #[arg(value_name = "ASSIGNMENT")]
    assignment: PathBuf,
    /// Submission files, text or Word files that contain codes, zips or directories of these, or - for standard input
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// An earlier version that some students answered; can be repeated, oldest first
    #[arg(long = "earlier", value_name = "FILE")]
    earlier: Vec<PathBuf>,
    /// Multiple-choice question N was only reworded, so its new key applies to earlier versions
    #[arg(long = "reworded", value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_QUESTIONS as i64))]
    reworded: Vec<u8>,
    /// Multiple-choice question N was replaced, so earlier versions keep their own key
    #[arg(long = "replaced", value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_QUESTIONS as i64))]
    replaced: Vec<u8>,
}

/// Adds the files under the command line's paths to a class.
struct FileCollector {
    class: ClassResults,
    /// The canonical paths of the assignment's versions, and of the directories that have been read.
    skipped_paths: BTreeSet<PathBuf>,
}

impl FileCollector {
    fn add_path(&mut self, path: &Path) {
        let name = path.display().to_string();
        if let Err(error) = self.try_add_path(path, &name) {
            self.class.add_file(&name, Err(error));
        }
    }

    fn try_add_path(&mut self, path: &Path, name: &str) -> Result<(), FileError> {
        // `grade week1.json *.json` names the assignment twice, and symbolic links may form a cycle.
        if path.canonicalize().is_ok_and(|canonical| self.skipped_paths.contains(&canonical)) {
            return Ok(());
        }
        if !path.is_dir() {
            for (file, text) in read_path(path, name)? {
                self.class.add_file(&file, text);
            }
            return Ok(());
        }
        self.skipped_paths.insert(path.canonicalize()?);
        let mut children = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
        if children.is_empty() {
            return Err(FileError::EmptyDirectory);
        }
        children.sort();
        for child in &children {
            self.add_path(child);
        }
        Ok(())
    }
}

/// Returns the files at `path`, which is a regular file of any size, a pipe, or `-`.
fn read_path(path: &Path, name: &str) -> io::Result<Vec<File>> {
    if !path.is_file() {
        let bytes = read_bytes(path)?;
        return Ok(read_files(name, &bytes, bytes.len() as u64, Decoders::NATIVE));
    }
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    Ok(read_files(name, &rawzip::FileReader::from(file), size, Decoders::NATIVE))
}

fn read_assignment(path: &Path) -> Result<Rc<Assignment>, Message> {
    let text = read_text(path, UTF_8)?;
    if FileKind::detect(&text) == Some(FileKind::Submission) {
        return Err(error_in_file(path, Message::new("hw.file.assignment_first")));
    }
    Assignment::from_json(&text).map(Rc::new).map_err(|error| error_in_file(path, describe_scenario_error(&error)))
}

impl GradeArgs {
    fn read_history(&self) -> Result<VersionHistory, Message> {
        let current = read_assignment(&self.assignment)?;
        let mut earlier = Vec::new();
        for path in &self.earlier {
            let version = read_assignment(path)?;
            if version.id != current.id {
                let cause = Message::new("hw.file.other_id").with("id", &version.id).with("expected", &current.id);
                return Err(error_in_file(path, cause));
            }
            earlier.push(version);
        }
        Ok(VersionHistory { earlier, current, is_current_published: true })
    }

    fn collect_decisions(&self) -> KeyDecisions {
        let mut decisions = KeyDecisions::default();
        for (numbers, is_reworded) in [(&self.reworded, true), (&self.replaced, false)] {
            decisions.by_question.extend(numbers.iter().map(|&number| (usize::from(number) - 1, is_reworded)));
        }
        decisions
    }
}

fn grade_all(class: &mut ClassResults) {
    let is_terminal = io::stderr().is_terminal();
    let mut reported_count = 0;
    while class.has_work() {
        class.advance();
        let (done_count, total_count) = class.progress();
        if is_terminal && done_count > reported_count && (done_count % 50 == 0 || done_count == total_count) {
            eprint!("\r{done_count} / {total_count}{}", if done_count == total_count { "\n" } else { "" });
            reported_count = done_count;
        }
    }
}

/// Returns a line for each rejected file, apart from attachments, and then the options that would change the result.
fn list_warnings(class: &ClassResults) -> Vec<Message> {
    let mut warnings = Vec::new();
    for RejectedEntry { file, reason } in class.rejected() {
        if !matches!(reason, RejectionReason::Attachment { .. }) {
            warnings.push(error_in_file(Path::new(file), reason.message()));
        }
    }
    let has_reason =
        |is_match: fn(&RejectionReason) -> bool| class.rejected().iter().any(|rejected| is_match(&rejected.reason));
    if has_reason(|reason| matches!(reason, RejectionReason::OtherVersion { .. } | RejectionReason::ChangedKey { .. }))
    {
        warnings.push(Message::new("hw.option.earlier"));
    }
    if has_reason(|reason| matches!(reason, RejectionReason::AmbiguousVersion(_))) {
        warnings.push(Message::new("hw.option.one_version"));
    }
    for (change, submission_count) in class.count_key_changes() {
        let hint = Message::new(if change.is_applied { "hw.option.replaced" } else { "hw.option.reworded" });
        let sentences = vec![change.message(submission_count), hint.count(change.question + 1)];
        warnings.push(Message::joined(sentences, "join.sentences"));
    }
    warnings
}

/// Grades the submissions and prints the CSV. A rejected file is not an error: it gets its own row, and a warning on
/// standard error.
///
/// # Errors
///
/// Fails if a path does not exist, if an assignment cannot be read, or, after printing, if a zip was only partly read.
pub fn run_grade(arguments: GradeArgs, lang: Lang) -> Result<(), Message> {
    let class = ClassResults::from_history(arguments.read_history()?, arguments.collect_decisions());
    for path in arguments.submissions.iter().filter(|path| !path.exists() && path.as_os_str() != "-") {
        read_text(path, UTF_8)?;
    }
    let version_paths = arguments.earlier.iter().chain([&arguments.assignment]);
    let skipped_paths = version_paths.filter_map(|path| path.canonicalize().ok()).collect();
    let mut collector = FileCollector { class, skipped_paths };
    for path in &arguments.submissions {
        collector.add_path(path);
    }
    let mut class = collector.class;
    grade_all(&mut class);
    for warning in list_warnings(&class) {
        eprintln!("searchlab: {}", warning.text(lang));
    }
    check_write_result(io::stdout().write_all(class.to_csv(lang).as_bytes()))?;
    if class.rejected().iter().any(|rejected| rejected.reason == RejectionReason::File(FileError::IncompleteArchive)) {
        return Err(Message::new("hw.table.incomplete"));
    }
    Ok(())
}
