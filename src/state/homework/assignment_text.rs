//! Finds an assignment in the text of a file or a link.

use crate::export::standalone_html;
use crate::homework::{Assignment, FileKind};
use crate::i18n::Message;
use crate::scenario::describe_scenario_error;
use crate::state::{MAX_LINK_BYTES, PayloadKind, UrlParams};
use std::rc::Rc;

/// Returns the assignment JSON in `text`, which is an assignment file, a standalone HTML file or a link.
pub(super) fn extract_assignment_json(text: &str) -> Option<Rc<str>> {
    if FileKind::detect(text) == Some(FileKind::Assignment)
        && !text.trim_start_matches('\u{FEFF}').trim_start().starts_with('<')
    {
        return Some(text.into());
    }
    let fragment = match standalone_html::extract_fragment(text) {
        Some(fragment) => fragment,
        None => {
            let (_, fragment) = text.trim().split_once('#')?;
            if !fragment.starts_with("homework=") {
                return None;
            }
            fragment.to_owned()
        }
    };
    let payload = UrlParams::default().with_fragment(&fragment, MAX_LINK_BYTES).payload?;
    (payload.kind == PayloadKind::Assignment).then_some(payload.json)
}

pub(super) fn parse_assignment_json(json: &str) -> Result<Rc<Assignment>, Message> {
    Assignment::from_json(json).map(Rc::new).map_err(|error| describe_scenario_error(&error))
}

/// The text of an assignment or a submission.
pub(in crate::state) struct HomeworkFile<'a> {
    pub(super) text: &'a str,
    /// `None` for a submission.
    pub(super) assignment: Option<Result<Rc<Assignment>, Message>>,
}

impl HomeworkFile<'_> {
    /// Returns `None` if `text` is neither an assignment nor a submission.
    pub fn detect(text: &str) -> Option<HomeworkFile<'_>> {
        let assignment = extract_assignment_json(text).map(|json| parse_assignment_json(&json));
        let is_homework = assignment.is_some() || FileKind::detect(text) == Some(FileKind::Submission);
        is_homework.then_some(HomeworkFile { text, assignment })
    }
}
