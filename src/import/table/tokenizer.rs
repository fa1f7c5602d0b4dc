//! Detects a table's separator and splits it into rows of cells.

use crate::import::common::looks_numeric;
use crate::import::graph_text::directive::Keyword;
use crate::problems::text_input::{is_comment, normalize_char, trim_content_line};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::ops::Range;

/// The number of rows that format detection examines.
pub const SAMPLE_SIZE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Pipe,
    /// Any run of spaces, colons, equals signs and brackets.
    Space,
}

/// All cells share one string, because a large matrix has millions of them.
pub struct Table {
    pub separator: Separator,
    text: String,
    /// Cell i is `text[cell_offsets[i]..cell_offsets[i + 1]]`.
    cell_offsets: Vec<u32>,
    /// The line number and cell range of each non-empty row, excluding trailing empty cells.
    rows: Vec<(usize, Range<usize>)>,
    /// Whether any row ends in empty cells, which `rows` excludes.
    pub has_padded_rows: bool,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    text: &'a str,
    cell_offsets: &'a [u32],
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.cell_offsets.len() - 1
    }

    /// Returns the cell in `column`, or `""` past the end of the row.
    pub fn cell(self, column: usize) -> &'a str {
        self.cell_offsets
            .get(column + 1)
            .map_or("", |&end| &self.text[self.cell_offsets[column] as usize..end as usize])
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.cell(column))
    }

    pub fn non_empty_count(self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    pub fn has_number(self) -> bool {
        self.cells().any(looks_numeric)
    }

    /// Joins the first non-empty cells, for use in a warning.
    pub fn text(self) -> String {
        self.cells().filter(|cell| !cell.is_empty()).take(20).collect::<Vec<_>>().join(" ")
    }
}

/// Returns the normalized text of `line` outside double quotes.
fn remove_quoted_text(line: &str) -> String {
    line.split('"')
        .step_by(2)
        .flat_map(str::chars)
        .map(|c| if c == '、' { ' ' } else { normalize_char(c) })
        .take(4000)
        .collect()
}

/// Returns the separator that most lines of `text` contain. Commas in brackets and decimal commas do not count.
fn detect_separator(text: &str) -> Separator {
    // In a table with quoted cells, a line may start inside a cell.
    let is_quoting = super::has_quoted_cells(text);
    let mut is_in_quotes = false;
    let lines = text.lines().filter(|line| {
        let starts_in_quotes = is_in_quotes;
        is_in_quotes ^= is_quoting && line.matches('"').count() % 2 == 1;
        !starts_in_quotes && !is_in_quotes
    });
    let lines: Vec<String> = lines.filter_map(trim_content_line).take(SAMPLE_SIZE).map(remove_quoted_text).collect();
    let count = |predicate: &dyn Fn(&str) -> bool| lines.iter().filter(|line| predicate(line)).count();
    let is_text_syntax = |line: &str| {
        let first = line.split(',').next().unwrap_or_default();
        let is_decimal = |(offset, _): (usize, &str)| {
            line[..offset].ends_with(|c: char| c.is_ascii_digit())
                && line[offset + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        let last_word = first.rsplit_once(' ').map(|(_, word)| word);
        let is_opened = first.contains(['(', '[']) && !first.contains([')', ']']);
        let follows_number = first.rsplit_once([':', '=']).is_some_and(|(_, after)| looks_numeric(after.trim()));
        is_opened || follows_number || last_word.is_some_and(looks_numeric) && line.match_indices(',').all(is_decimal)
    };
    let counts = [
        (Separator::Pipe, count(&|line| line.contains('|'))),
        (Separator::Comma, count(&|line| line.contains(',') && !is_text_syntax(line))),
        (Separator::Semicolon, count(&|line| line.trim_end_matches(';').contains(';'))),
        (Separator::Tab, count(&|line| line.contains('\t'))),
    ];
    // `max_by_key` returns the last of tied entries. That disfavors the comma, which may be part of a number or name.
    let most_frequent = counts.into_iter().max_by_key(|&(_, count)| count);
    most_frequent
        .filter(|&(_, count)| count * 2 >= lines.len().max(1))
        .map_or(Separator::Space, |(separator, _)| separator)
}

/// Replaces each text-format delimiter in `line` with a space, and removes any comment.
fn replace_delimiters_with_spaces(line: &str) -> String {
    // A header's `h(n)` is one word.
    let has_numbers = line.chars().any(|c| normalize_char(c).is_ascii_digit());
    let has_brackets = has_numbers && line.chars().any(|c| matches!(normalize_char(c), '(' | '['));
    let mut spaced = String::new();
    let mut is_quoted = false;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let is_decimal = !has_brackets && chars.peek().is_some_and(char::is_ascii_digit);
        match normalize_char(c) {
            '"' => {
                is_quoted ^= true;
                spaced.push('"');
            }
            _ if is_quoted => spaced.push(c),
            '#' if spaced.is_empty() || spaced.ends_with(' ') && chars.peek() == Some(&' ') => break,
            ',' if is_decimal => spaced.push(c),
            '(' | ')' | '[' | ']' if !has_numbers => spaced.push(c),
            // Keeping the colon prevents `start: A` from being parsed as a header.
            ':' if spaced.len() < 9
                && matches!(Keyword::from_word(spaced.trim()), Some(Keyword::Start | Keyword::Goal)) =>
            {
                spaced.push(c)
            }
            ',' | ':' | '=' | '(' | ')' | '[' | ']' | '\t' | ' ' => spaced.push(' '),
            _ => spaced.push(c),
        }
    }
    spaced + if is_quoted { "\"\n" } else { "\n" }
}

/// Strips whitespace from `cell`, and the apostrophes that stop a spreadsheet from evaluating it as a formula.
fn trim_cell(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\u{200B}');
    if let Some(rest) = cell.strip_prefix('\'') {
        return rest.strip_suffix('\'').unwrap_or(if rest.starts_with(char::is_alphabetic) { cell } else { rest });
    }
    // The CSV parser does not strip quotes that follow a space.
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

impl Table {
    /// `text` must have `\n` line endings.
    pub fn parse(text: &str) -> Table {
        let separator = detect_separator(text);
        let replace_full_width = |wide: char, narrow: char| {
            let is_wide = text.matches(wide).count() > text.matches(narrow).count() / 4;
            let mut is_quoted = false;
            let replaced = text.chars().map(|c| {
                is_quoted ^= c == '"';
                if c == wide && !is_quoted { narrow } else { c }
            });
            if is_wide { Cow::Owned(replaced.collect()) } else { Cow::Borrowed(text) }
        };
        let (delimiter, text) = match separator {
            Separator::Tab => (b'\t', text.into()),
            Separator::Semicolon => (b';', replace_full_width('；', ';')),
            Separator::Comma => (b',', replace_full_width('，', ',')),
            Separator::Pipe => (b'|', text.into()),
            Separator::Space => (b' ', Cow::Owned(text.lines().map(replace_delimiters_with_spaces).collect())),
        };
        let mut table =
            Table { separator, text: String::new(), cell_offsets: vec![0], rows: Vec::new(), has_padded_rows: false };
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        // The reader cannot fail: rows may have any length, and the input is valid UTF-8.
        while reader.read_record(&mut record).unwrap_or_default() {
            let Some(position) = record.position() else { continue };
            let raw_text = text.get(position.byte() as usize..).unwrap_or_default();
            // The raw text is tested, since a quoted cell does not start a comment.
            if is_comment(record[0].trim_start()) && !raw_text.trim_start().starts_with('"') {
                continue;
            }
            let empty_lines = raw_text.bytes().take_while(|&byte| byte == b'\n').count();
            let row = record.iter().map(trim_cell).filter(|cell| separator != Separator::Space || !cell.is_empty());
            table.push(position.line() as usize + empty_lines, row);
        }
        table.drop_empty_columns();
        table
    }

    fn push<'a>(&mut self, line: usize, row: impl Iterator<Item = &'a str>) {
        let first = self.cell_offsets.len() - 1;
        let mut end = first;
        for cell in row {
            self.text.push_str(cell);
            self.cell_offsets.push(self.text.len() as u32);
            if !cell.is_empty() {
                end = self.cell_offsets.len() - 1;
            }
        }
        self.has_padded_rows |= end > first && end + 1 < self.cell_offsets.len();
        self.cell_offsets.truncate(end + 1);
        if end > first {
            self.rows.push((line, first..end));
        }
    }

    /// Removes leading empty columns. A title in the first column does not prevent this.
    fn drop_empty_columns(&mut self) {
        let indent = |row: Row| row.cells().take_while(|cell| cell.is_empty()).count();
        let margin = self.rows(0).filter(|row| row.non_empty_count() > 1).map(indent).min().unwrap_or_default();
        for index in 0..self.rows.len() {
            let indent = indent(self.row(index));
            self.rows[index].1.start += indent.min(margin);
        }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let (line, cells) = &self.rows[index];
        Row { line: *line, text: &self.text, cell_offsets: &self.cell_offsets[cells.start..=cells.end] }
    }

    pub fn rows(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        (first..self.rows.len()).map(|index| self.row(index))
    }

    /// Returns the first rows from the first one that has a number.
    pub fn sample_rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows(0).take(SAMPLE_SIZE).skip_while(|row| !row.has_number())
    }

    /// Returns `true` if more than two thirds of the sampled rows satisfy `predicate`. The others get an error later.
    pub fn most_rows_match(&self, predicate: &dyn Fn(Row) -> bool) -> bool {
        self.sample_rows().filter(|&row| predicate(row)).count() * 3 > self.sample_rows().count() * 2
    }

    /// Returns `true` if no two rows have the same first cell.
    pub fn has_unique_keys(&self) -> bool {
        let mut keys = FxHashSet::default();
        self.rows(0).all(|row| keys.insert(row.cell(0)))
    }

    pub fn all_cells(&self) -> impl Iterator<Item = &str> {
        self.rows(0).flat_map(Row::cells)
    }
}
