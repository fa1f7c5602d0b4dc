//! Builds a trace from the contents of its lines, leaving out a title, headers and the printed solution.

use super::error::LineError;
use super::keywords::Keyword;
use super::line::LineContent;
use crate::problems::StateSpace;
use crate::python::limits::DEFAULT_MAX_EXPANSIONS;
use crate::scenario::user_run::{Trace, TraceEnding};
use crate::search::StateId;
use std::rc::Rc;

/// A title may mention the start and the goal. A line with more states is a list.
const MAX_TITLE_STATES: usize = 2;

/// An error and its one-based line.
type LocatedError = (u32, LineError);

pub struct TraceAssembler {
    space: Rc<dyn StateSpace>,
    starts: Vec<StateId>,
    trace: Trace,
    /// The unreadable lines before the first state. They are a title if that state is a start.
    title_errors: Vec<LocatedError>,
    /// The keyword of the last line that had one and no state, unless a state has followed it.
    header: Option<Keyword>,
    /// Whether the states so far may only have announced the problem, as `Start: S` and `S -> G` do.
    may_be_announcement: bool,
    /// Whether a line may have several states, as the first one did.
    is_list: bool,
    is_finished: bool,
}

impl TraceAssembler {
    pub fn new(space: Rc<dyn StateSpace>) -> TraceAssembler {
        TraceAssembler {
            starts: space.starts(),
            space,
            trace: Trace { expansions: Vec::new(), lines: Vec::new(), ending: TraceEnding::Unknown },
            title_errors: Vec::new(),
            header: None,
            may_be_announcement: false,
            is_list: false,
            is_finished: false,
        }
    }

    /// Whether the solution has begun, so that the remaining lines are to be ignored.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Records that `line` is unreadable. Fails unless it may be a title.
    pub fn add_error(&mut self, line: u32, error: LineError) -> Result<(), LocatedError> {
        let may_be_title = match error {
            LineError::UnknownName { state_count, .. } => state_count <= MAX_TITLE_STATES,
            LineError::TileCount { .. } | LineError::Encoding => true,
            _ => false,
        };
        if !may_be_title || !self.trace.expansions.is_empty() && !self.may_be_announcement {
            return Err((line, error));
        }
        // Only the first two and the last can be reported.
        self.title_errors.truncate(2);
        self.title_errors.push((line, error));
        Ok(())
    }

    pub fn add_line(&mut self, line: u32, content: LineContent) -> Result<(), LocatedError> {
        let LineContent { states, keyword, first_line } = content;
        let line = first_line.unwrap_or(line);
        let Some(&first) = states.first() else {
            self.header = keyword.or(self.header);
            return Ok(());
        };
        let header = self.header.take();
        let is_start = self.starts.contains(&first);
        if keyword.or(header) == Some(Keyword::Goal) && self.space.is_goal(first) {
            return Ok(());
        }
        let has_expansions = !self.trace.expansions.is_empty() && !self.may_be_announcement;
        if header == Some(Keyword::Path) && is_start && has_expansions {
            self.is_finished = true;
            return Ok(());
        }
        if std::mem::take(&mut self.may_be_announcement) && is_start {
            self.trace.expansions.clear();
            self.trace.lines.clear();
        }
        // The last unreadable line is the likeliest to have been the start state.
        if let Some(error) = std::mem::take(&mut self.title_errors).pop().filter(|_| !is_start) {
            return Err(error);
        }
        if self.trace.expansions.is_empty() {
            self.is_list = states.len() > 1;
            let is_start_and_goal = matches!(states[..], [_, second] if self.space.is_goal(second));
            let is_labelled_start = keyword.or(header) == Some(Keyword::Start) && !self.is_list;
            self.may_be_announcement = is_start && (is_start_and_goal || is_labelled_start);
        }
        if let (&[first, second, ..], false) = (&states[..], self.is_list) {
            return Err((line, LineError::SeveralStates([first, second])));
        }
        self.trace.expansions.extend(states);
        self.trace.lines.resize(self.trace.expansions.len(), line);
        let limit = DEFAULT_MAX_EXPANSIONS as usize;
        if self.trace.expansions.len() > limit { Err((line, LineError::TooManyStates(limit))) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<Trace, LocatedError> {
        // Of several unreadable lines, the first may really be a title.
        self.title_errors.into_iter().take(2).next_back().map_or(Ok(self.trace), Err)
    }
}
