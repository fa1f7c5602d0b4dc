//! A progress line on standard error, shown only if that is a terminal.

use crate::i18n::{Lang, Message};
use crate::search::Timeline;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

/// The delay before the first update, and between updates.
const UPDATE_INTERVAL: Duration = Duration::from_millis(250);

/// The number of work units between two checks of the clock.
const SLICE_WORK: u32 = 50_000;

/// Advances `run` until it stops, and shows its progress in `lang`.
pub fn run_with_progress(run: &mut dyn Timeline, lang: Lang) {
    let mut line = ProgressLine::new(io::stderr());
    let is_terminal = line.output.is_terminal();
    let mut last_update = Instant::now();
    while run.advance(SLICE_WORK).is_none() {
        if is_terminal && last_update.elapsed() >= UPDATE_INTERVAL {
            line.show(&describe_progress(run).text(lang));
            last_update = Instant::now();
        }
    }
}

fn describe_progress(run: &dyn Timeline) -> Message {
    let message = match run.limit_fraction() {
        Some(fraction) => Message::new("progress.of_limit").with("percent", (100.0 * fraction) as u32),
        None => Message::new("main_panel.progress"),
    };
    message.count(run.totals().selected)
}

/// One line of a terminal, overwritten by each update and erased on drop.
///
/// It uses no escape sequences, and ignores write errors, which must not abort a search.
struct ProgressLine<W: Write> {
    output: W,
    column_count: usize,
}

impl<W: Write> ProgressLine<W> {
    fn new(output: W) -> Self {
        ProgressLine { output, column_count: 0 }
    }

    fn show(&mut self, text: &str) {
        let padding = " ".repeat(self.column_count.saturating_sub(text.width()));
        _ = self.output.write_all(format!("{text}{padding}\r").as_bytes());
        self.column_count = text.width();
    }
}

impl<W: Write> Drop for ProgressLine<W> {
    fn drop(&mut self) {
        if self.column_count > 0 {
            self.show("");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{ProgressLine, describe_progress};
    use crate::i18n::Lang;
    use crate::scenario::Example;
    use crate::search::NO_BUDGET;

    #[test]
    fn each_update_overwrites_the_previous_one_and_drop_erases_the_line() {
        let mut output = Vec::new();
        let mut line = ProgressLine::new(&mut output);
        line.show("搜索");
        line.show("abc");
        drop(line);
        assert_eq!(String::from_utf8(output).unwrap(), "搜索\rabc \r   \r");
    }

    #[test]
    fn progress_names_the_selected_count_and_the_fraction_of_the_limit() {
        let mut scenario = Example::find("romania").unwrap().load_scenario().unwrap();
        for (max_selected, expected) in
            [(10, "Searching: 1 popped, 10% of the node limit"), (NO_BUDGET, "Searching: 1 popped")]
        {
            scenario.set_max_selected(Some(max_selected));
            let mut run = scenario.start().unwrap();
            run.advance(1);
            assert_eq!(describe_progress(&*run).text(Lang::En), expected);
        }
    }
}
