//! Writes CSV whose values a spreadsheet displays unchanged.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Number(String),
    /// Text that is never evaluated as a formula.
    Text(String),
    /// Text that must also keep its leading zeros and every digit, such as a student's id.
    Identifier(String),
}

/// Returns `true` if Excel would parse `identifier` as a number or a date and display it differently.
fn is_reformatted_by_excel(identifier: &str) -> bool {
    let is_short_number =
        identifier.len() <= 11 && !identifier.starts_with('0') && identifier.bytes().all(|c| c.is_ascii_digit());
    let has_only_safe_characters = identifier.bytes().all(|c| c.is_ascii_alphanumeric() || b"-./:".contains(&c));
    identifier.starts_with(|c: char| c.is_ascii_digit()) && has_only_safe_characters && !is_short_number
}

impl Cell {
    fn into_field(self) -> String {
        match self {
            Cell::Empty => String::new(),
            // Quoting does not prevent the conversion, but this formula does. Its allowed characters cannot inject
            // code.
            Cell::Identifier(identifier) if is_reformatted_by_excel(&identifier) => format!("=\"{identifier}\""),
            // A spreadsheet evaluates a field that starts like a formula, even if it is quoted.
            Cell::Text(text) | Cell::Identifier(text)
                if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) =>
            {
                format!("'{text}")
            }
            Cell::Number(text) | Cell::Text(text) | Cell::Identifier(text) => text,
        }
    }
}

/// Serializes `rows`, which must all have the same length.
pub fn write_csv(rows: Vec<Vec<Cell>>) -> String {
    // Quoting keeps a name in one cell even if the spreadsheet also splits on semicolons or tabs.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(Cell::into_field)).expect("all rows have the same length");
    }
    let bytes = writer.into_inner().expect("flushing to a Vec cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
