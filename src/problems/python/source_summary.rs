//! What the setup panel shows of a problem's source.

use super::state_text::format_single_line;

const MAX_DESCRIPTION_CHARS: usize = 160;
const MAX_LINE_COUNT: usize = 2;
const MAX_LINE_CHARS: usize = 40;

pub struct SourceSummary {
    /// The leading comment, as one paragraph.
    pub description: String,
    /// The first lines of code, which usually set the parameters.
    pub first_lines: Vec<String>,
}

impl SourceSummary {
    pub fn new(source: &str) -> SourceSummary {
        let lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
        let comments: Vec<&str> = lines.clone().map_while(|line| line.strip_prefix('#')).collect();
        let code_lines = lines.filter(|line| !line.starts_with('#')).take(MAX_LINE_COUNT);
        SourceSummary {
            description: format_single_line(&comments.join(" "), MAX_DESCRIPTION_CHARS),
            first_lines: code_lines.map(|line| format_single_line(line, MAX_LINE_CHARS)).collect(),
        }
    }
}
