//! The lines of a trace, and what one of them contains.

use super::keywords::Keyword;
use crate::problems::text_input::is_comment;
use crate::search::StateId;

#[derive(Debug, Default)]
pub struct LineContent {
    pub states: Vec<StateId>,
    /// The keyword before the first state that says the most about the line.
    pub keyword: Option<Keyword>,
    /// The number of the line on which the first state begins, if that is an earlier line.
    pub first_line: Option<u32>,
}

impl LineContent {
    pub fn note_keyword(&mut self, keyword: Keyword) {
        if self.states.is_empty() && keyword != Keyword::Label && self.keyword != Some(Keyword::Goal) {
            self.keyword = Some(keyword);
        }
    }
}

/// Returns the lines of `text` that are not blank, with their one-based numbers. Any of LF, CRLF and CR ends a line.
pub fn iter_lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

/// Returns `true` if `line` is a comment. `#3` is numbering.
pub fn is_comment_line(line: &str) -> bool {
    let line = line.trim_start();
    is_comment(line) && !line.trim_start_matches(['#', '＃']).starts_with(char::is_numeric)
}
