//! Parses spreadsheet numbers, which may have a decimal comma or thousands separators.

use super::Variant;
use super::tokenizer::{Separator, Table};
use crate::i18n::Message;
use crate::import::common;
use crate::import::common::{ParseErrorKind, WarningKind, Warnings, content_lines, looks_numeric};
use crate::import::reader::{Choice, Support};
use crate::problems::text_input::normalize_char;
use crate::search::Cost;
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// The meaning of the comma in `1,200`, inferred from the table's other numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comma {
    Decimal,
    Thousands,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct NumberFormat {
    pub comma: Comma,
    /// Whether other numbers show that the point in `1.200` is a thousands separator.
    has_grouping_points: bool,
}

/// Returns `text` without `separator`, if that separates groups of three digits.
fn remove_grouping(text: &str, separator: char) -> Option<String> {
    let mut groups = text.trim_start_matches('-').split(separator);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().filter(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))?;
    let is_grouped =
        text.contains(separator) && is_digits(first) && groups.all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(separator, ""))
}

/// Returns the decimal separator of `text`, or `None` if it has none or it is ambiguous.
fn detect_decimal_separator(text: &str) -> Option<char> {
    let last = text.chars().rfind(|c| matches!(c, ',' | '.'))?;
    let other = if last == ',' { '.' } else { ',' };
    match text.matches(last).count() {
        1 if remove_grouping(text, last).is_some() => None,
        1 => Some(last),
        _ => Some(other),
    }
}

fn is_number(text: &str) -> bool {
    looks_numeric(text) && text.chars().all(|c| c.is_ascii_digit() || "-,.".contains(c))
}

/// Returns `text` with the point in `1.200` as a thousands separator and as a decimal point, or nothing if it has no such
/// number, or if the other numbers or the separator show which it is.
pub fn list_point_variants(text: &str) -> Vec<Variant> {
    let is_number_part = |c: char| c.is_ascii_digit() || c == '.';
    let is_grouped = |number: &str| remove_grouping(number, '.').is_some();
    let lines = content_lines(text).filter(|(_, line)| line.contains('.'));
    let numbers = lines.flat_map(|(_, line)| line.split(|c| !is_number_part(c)));
    let mut numbers = numbers.filter(|number| number.trim_end_matches('.').contains('.'));
    let Some(example) = numbers.next().filter(|example| is_grouped(example) && numbers.all(is_grouped)) else {
        return Vec::new();
    };
    let table = Table::parse(text);
    if NumberFormat::detect(&table, &mut Warnings::default()).has_grouping_points && table.separator != Separator::Space
    {
        return Vec::new();
    }
    // In a narrow table, the integers of other columns may be names.
    let cells = || {
        table.rows(0).flat_map(|row| {
            row.cells().enumerate().map(move |(column, cell)| (if row.len() > 4 { 0 } else { column }, cell))
        })
    };
    let columns: FxHashSet<usize> = cells().filter(|(_, cell)| is_grouped(cell)).map(|(column, _)| column).collect();
    let integers =
        cells().filter(|(column, _)| columns.contains(column)).filter_map(|(_, cell)| cell.parse::<u32>().ok());
    let max_integer = integers.max().unwrap_or_default();
    // A program that writes 900 without decimals would write 1.2, not 1.200.
    let has_trailing_zero = cells().any(|(_, cell)| cell.ends_with('0') && is_grouped(cell));
    let is_ambiguous = match table.separator {
        Separator::Semicolon => true,
        Separator::Tab | Separator::Pipe if max_integer >= 100 => true,
        _ => max_integer > 0 && has_trailing_zero,
    };
    if !is_ambiguous {
        return Vec::new();
    }
    let mut ungrouped = String::new();
    for piece in text.split_inclusive(|c| !is_number_part(c)) {
        let number = piece.trim_end_matches(|c| !is_number_part(c));
        ungrouped.extend([remove_grouping(number, '.').as_deref().unwrap_or(number), &piece[number.len()..]]);
    }
    let create_variant = |id, text, value: &str| {
        let description = Message::new("import.table.number_value")
            .with("text", common::truncate_text(example))
            .with("value", common::truncate_text(value));
        Variant { text, choice: Choice::new(id, description), max_support: Support::Confirmed }
    };
    vec![
        create_variant("thousands", ungrouped, &example.replace('.', "")),
        create_variant("decimal", text.into(), example.trim_end_matches('0').trim_end_matches('.')),
    ]
}

impl NumberFormat {
    pub fn detect(table: &Table, warnings: &mut Warnings) -> NumberFormat {
        let numbers = || table.all_cells().filter(|cell| cell.contains([',', '.']) && is_number(cell));
        let separators = numbers().filter_map(detect_decimal_separator);
        let (has_decimal_comma, has_decimal_point) =
            separators.fold((false, false), |(has_decimal_comma, has_decimal_point), separator| {
                (has_decimal_comma || separator == ',', has_decimal_point || separator == '.')
            });
        let comma = match (has_decimal_comma, has_decimal_point) {
            (true, false) => Comma::Decimal,
            (false, true) => Comma::Thousands,
            // Spreadsheets use semicolons as delimiters exactly in the locales that have a decimal comma.
            (false, false) if table.separator == Separator::Semicolon => {
                for cell in numbers().filter(|cell| cell.contains(',')) {
                    warnings.add_text(WarningKind::DecimalComma, cell);
                }
                Comma::Decimal
            }
            _ => Comma::Unknown,
        };
        NumberFormat { comma, has_grouping_points: has_decimal_comma && table.separator != Separator::Comma }
    }

    /// Rewrites the number in `cell` with a decimal point and no grouping. Other text is left for the caller to reject.
    fn normalize(self, cell: &str) -> Result<Cow<'_, str>, ParseErrorKind> {
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(cell.into());
        }
        let text: String =
            cell.chars().map(|c| if matches!(c, '\u{202F}' | '\'' | '’') { ' ' } else { normalize_char(c) }).collect();
        let has_comma = text.contains(',');
        let separator = match (detect_decimal_separator(&text), self.comma) {
            (Some(separator), _) => separator,
            (None, Comma::Decimal) if has_comma => ',',
            (None, Comma::Unknown) if has_comma => return Err(ParseErrorKind::AmbiguousDigitSeparator(cell.into())),
            (None, Comma::Decimal) if self.has_grouping_points => ',',
            (None, _) if self.has_grouping_points && text.contains('.') => {
                return Err(ParseErrorKind::AmbiguousDigitSeparator(cell.into()));
            }
            (None, _) => '.',
        };
        let (integer_part, fraction) = text.split_once(separator).unwrap_or((&text, ""));
        let digits = [',', '.', ' '].into_iter().find_map(|separator| remove_grouping(integer_part, separator));
        let point = if text.contains(separator) { "." } else { "" };
        Ok(format!("{}{point}{fraction}", digits.as_deref().unwrap_or(integer_part)).into())
    }

    pub fn parse_cost(self, cell: &str) -> Result<Cost, ParseErrorKind> {
        common::parse_cost(&self.normalize(cell)?).map_err(|kind| match kind {
            ParseErrorKind::Cost { error, .. } => ParseErrorKind::Cost { error, found: cell.into() },
            kind => kind,
        })
    }

    pub fn parse_coordinate(self, cell: &str) -> Result<f64, ParseErrorKind> {
        common::parse_coordinate(&self.normalize(cell)?).map_err(|_| ParseErrorKind::InvalidCoordinate(cell.into()))
    }
}
