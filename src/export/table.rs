//! Writes a table as Markdown, CSV or LaTeX. Its text is escaped in every format.

use super::{latex, spreadsheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TableFormat {
    Markdown,
    Csv,
    Latex,
}

impl TableFormat {
    pub fn extension(self) -> &'static str {
        match self {
            TableFormat::Markdown => "md",
            TableFormat::Csv => "csv",
            TableFormat::Latex => "tex",
        }
    }

    pub fn mime(self) -> &'static str {
        match self {
            TableFormat::Markdown => "text/markdown;charset=utf-8",
            TableFormat::Csv => "text/csv;charset=utf-8",
            TableFormat::Latex => "application/x-tex;charset=utf-8",
        }
    }

    /// Returns the prefix of a saved file. Excel needs a byte order mark to read CSV as UTF-8.
    pub fn file_prefix(self) -> &'static str {
        if self == TableFormat::Csv { "\u{feff}" } else { "" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableCell {
    /// Text that may wrap at any space.
    Text(String),
    /// State names, written as a comma-separated list. A line may break between two names, but not inside one.
    States(Vec<String>),
}

impl TableCell {
    fn to_plain_text(&self) -> String {
        match self {
            TableCell::Text(text) => text.clone(),
            TableCell::States(names) => names.join(", "),
        }
    }

    fn to_latex(&self) -> String {
        match self {
            TableCell::Text(text) => latex::escape_text(text),
            TableCell::States(names) => {
                names.iter().map(|name| latex::format_state_name(name)).collect::<Vec<_>>().join(", ")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableColumn {
    pub heading: String,
    /// A numeric column is right-aligned.
    pub is_numeric: bool,
    /// The fraction of the line width that the column has in LaTeX.
    pub width_fraction: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub columns: Vec<TableColumn>,
    /// Each row has one cell for each of `columns`.
    pub rows: Vec<Vec<TableCell>>,
    /// A paragraph that follows the table.
    pub note: Option<String>,
}

fn escape_markdown(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    for c in text.chars() {
        // Parentheses are harmless once brackets are escaped, and the colon and @ would make links.
        if "\\`*_{}[]<>#|~^$&\"!:@=".contains(c) {
            output.push('\\');
        }
        output.push(if c.is_control() { ' ' } else { c });
    }
    output
}

impl Table {
    pub fn write(&self, format: TableFormat) -> String {
        match format {
            TableFormat::Markdown => self.write_markdown(),
            TableFormat::Csv => self.write_csv(),
            TableFormat::Latex => self.write_latex(),
        }
    }

    /// Returns the header and then each row, with `format_cell` applied to each cell.
    fn format_rows(&self, format_cell: fn(&TableCell) -> String) -> Vec<Vec<String>> {
        let header: Vec<_> = self.columns.iter().map(|column| TableCell::Text(column.heading.clone())).collect();
        std::iter::once(&header).chain(&self.rows).map(|row| row.iter().map(format_cell).collect()).collect()
    }

    fn write_markdown(&self) -> String {
        let mut rows = self.format_rows(|cell| escape_markdown(&cell.to_plain_text()));
        let alignments = self.columns.iter().map(|column| if column.is_numeric { "---:" } else { "---" }.into());
        rows.insert(1, alignments.collect());
        let mut lines: Vec<String> = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        lines.extend(self.note.as_ref().map(|note| format!("\n{}\n", escape_markdown(note))));
        lines.concat()
    }

    fn write_csv(&self) -> String {
        let mut rows = self.format_rows(TableCell::to_plain_text);
        if let Some(note) = &self.note {
            let mut row = vec![note.clone()];
            row.resize(self.columns.len(), String::new());
            rows.push(row);
        }
        let to_cells = |row: Vec<String>| row.into_iter().map(spreadsheet::Cell::Text).collect();
        spreadsheet::write_csv(rows.into_iter().map(to_cells).collect())
    }

    fn write_latex(&self) -> String {
        let format_column = |&TableColumn { is_numeric, width_fraction, .. }: &TableColumn| {
            let alignment = if is_numeric { "raggedleft" } else { "raggedright" };
            format!(r">{{\{alignment}\arraybackslash}}p{{\dimexpr{width_fraction}\linewidth-2\tabcolsep}}")
        };
        let column_specs: String = self.columns.iter().map(format_column).collect();
        let mut lines = vec![format!(r"\begin{{longtable}}{{{column_specs}}}"), r"\hline".into()];
        for (index, row) in self.format_rows(TableCell::to_latex).iter().enumerate() {
            let end = if index == 0 { r"\\ \hline \endhead" } else { r"\\ \hline" };
            lines.push(format!("{} {end}", row.join(" & ")));
        }
        lines.push(r"\end{longtable}".into());
        lines.extend(self.note.as_deref().map(latex::escape_text));
        let mut body = lines.join("\n");
        if self.columns.len() > latex::MAX_NORMAL_SIZE_COLUMNS {
            body = format!("{{\\footnotesize\\setlength{{\\tabcolsep}}{{2pt}}\n{body}\n\\par}}");
        }
        format!("% \\usepackage{{array,longtable}} {}\n{body}\n", latex::select_font_package(&body))
    }
}
