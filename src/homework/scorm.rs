//! An assignment as a SCORM 1.2 package.

use super::fingerprint::Fingerprint;
use super::generate::ProblemFamily;
use super::questions::{InstanceBounds, MAX_OPEN_SIZE, QuestionType};
use super::{Assignment, MAX_STUDENT_FIELD_LENGTH, ProblemSource, Question, TiePolicy};
use crate::export::standalone_html::escape_html;
use crate::i18n::{Lang, Message};
use crate::problems::AnyProblem;
use crate::search::OnOpen;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::io::Write;

/// The capacity of `cmi.suspend_data`, in characters.
pub const MAX_STATE_LENGTH: usize = 4096;
/// The number of characters in a saved state apart from its ids, the student's name and the questions.
const FIXED_OVERHEAD: usize = 130;
/// The characters that each question adds: a quoted fingerprint and two commas.
const QUESTION_OVERHEAD: usize = 9;

/// A student's work on an assignment might exceed [`MAX_STATE_LENGTH`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub struct StateTooLarge {
    pub required_length: usize,
    /// The index of the question that needs the most characters.
    pub largest_question: usize,
}

impl StateTooLarge {
    pub fn message(self) -> Message {
        Message::new("hw.scorm.too_large")
            .with("room", self.required_length)
            .with("limit", MAX_STATE_LENGTH)
            .count(self.largest_question + 1)
    }
}

/// Returns the length of `state` in UTF-16 code units, as a course site measures it.
pub fn measure_length(state: &str) -> usize {
    state.encode_utf16().count()
}

impl Question {
    /// Returns the maximum number of characters that this question's fingerprint and answer add to a saved state.
    fn measure_saved_state(&self) -> usize {
        let detail_length = match (&self.question_type, &self.scenario.problem) {
            (QuestionType::Choice(options), _) => Fingerprint::measure_detail(2 + options.texts.len()),
            (_, AnyProblem::Graph(_) | AnyProblem::Puzzle(_)) => 0,
            _ => Fingerprint::measure_detail(1),
        };
        QUESTION_OVERHEAD + detail_length + self.question_type.max_answer_length(&self.estimate_bounds())
    }

    fn estimate_bounds(&self) -> InstanceBounds {
        let keeps_duplicates = |rule| rule == OnOpen::KeepBoth || rule == OnOpen::AddIfBetter;
        let has_duplicates = self.scenario.search_config().is_ok_and(|config| keeps_duplicates(config.rules.on_open));
        let mut bounds = InstanceBounds {
            step_count: 0,
            open_size: MAX_OPEN_SIZE as usize,
            name_length: 0,
            vertex_count: 0,
            edge_count: 0,
        };
        if let ProblemSource::Generated(generator) = &self.source {
            bounds.step_count = *generator.limits.steps.end() as usize;
            bounds.name_length = "283 164 7_5".len();
            if let ProblemFamily::Graph { nodes, .. } = generator.family {
                // A generated graph is planar, so it has fewer than three edges per vertex.
                bounds.name_length = 1;
                bounds.vertex_count = nodes as usize;
                bounds.edge_count = 3 * nodes as usize;
                if !has_duplicates {
                    bounds.open_size = bounds.vertex_count - 2;
                }
            }
        } else if let Some(scenario) = self.sample().as_ref().and_then(|instance| instance.scenario()) {
            if let AnyProblem::Graph(graph) = &scenario.problem {
                bounds.vertex_count = graph.vertices.len();
                bounds.edge_count = graph.edges.len();
                bounds.name_length =
                    graph.vertices.iter().map(|vertex| measure_length(&vertex.name)).max().unwrap_or_default();
            }
            if self.question_type.kind().is_about_run()
                && let Ok(run) = scenario.run()
            {
                let name_lengths = super::trace_grading::list_nodes(&*run)
                    .map(|id| measure_length(&scenario.problem.short_name(run.state(id))));
                bounds.name_length = name_lengths.fold(bounds.name_length, usize::max);
                bounds.step_count = run.step_count().0 as usize;
                bounds.open_size = run.totals().peak_open as usize + 1;
            }
        }
        // A student's error or a different tie-break can lengthen the search.
        bounds.step_count += if self.tie_policy == TiePolicy::Any { bounds.step_count / 2 + 2 } else { 2 };
        bounds
    }
}

impl Assignment {
    /// Returns the estimated maximum length of a student's saved state, or an error if it exceeds the capacity.
    pub fn estimate_state_length(&self) -> Result<usize, StateTooLarge> {
        let lengths: Vec<usize> = self.questions.iter().map(Question::measure_saved_state).collect();
        let required_length =
            FIXED_OVERHEAD + measure_length(&self.id) + 2 * MAX_STUDENT_FIELD_LENGTH + lengths.iter().sum::<usize>();
        let largest = (0..lengths.len()).max_by_key(|&index| lengths[index]).unwrap_or_default();
        if required_length <= MAX_STATE_LENGTH {
            Ok(required_length)
        } else {
            Err(StateTooLarge { required_length, largest_question: largest })
        }
    }
}

fn write_manifest(assignment: &Assignment, lang: Lang) -> String {
    // XML cannot represent most control characters, even escaped.
    let title = escape_html(
        &assignment.name(lang).replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " "),
    );
    let file = r#"<file href="index.html"/>"#;
    let id = crate::rng::compute_digest([&assignment.id]);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="searchlab-{id:016x}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="homework" identifierref="page" isvisible="true"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">{file}</resource>
  </resources>
</manifest>
"#
    )
}

/// Entries are deflated: Java's zip reader, which some course sites use, rejects a stored entry with a trailing size.
fn write_zip(files: [(&str, &str); 2]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, config) = archive.new_file(name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut checksum_writer = config.wrap(std::io::sink());
        checksum_writer.write_all(text.as_bytes())?;
        entry.write_all(&miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 1))?;
        entry.finish(checksum_writer.finish()?.1)?;
    }
    archive.finish()
}

/// Returns the SCORM zip of `assignment`. `page` is the app as a single HTML file that opens this assignment.
pub fn build_package(assignment: &Assignment, lang: Lang, page: &str) -> Result<Vec<u8>, StateTooLarge> {
    assignment.estimate_state_length()?;
    let manifest = write_manifest(assignment, lang);
    let files = [("imsmanifest.xml", manifest.as_str()), ("index.html", page)];
    Ok(write_zip(files).expect("writing two files with ASCII names to memory cannot fail"))
}
