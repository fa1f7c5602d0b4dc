//! A text split into cells, with what several readers need to know about it.

use super::columns::Columns;
use super::matrix_layout::MatrixLayout;
use super::tokenizer::Table;
use super::{filter_lines, has_quoted_cells, records};
use crate::import::common::{GraphBuilder, InputFormat, ParseError, at_line, numbered_lines};
use crate::import::graph_text::apply_directive;
use crate::import::graph_text::directive::{Keyword, is_directive};
use crate::import::graph_text::lexer::{Delimiter, Line, tokenize_line};
use crate::import::reader::Source;
use std::borrow::Cow;

pub struct Document<'a> {
    pub source: &'a Source<'a>,
    pub text: &'a str,
    /// The cells of `text`, without its directives.
    pub table: &'a Table,
    /// The row index and the columns of a header that names a format.
    pub header: Option<(usize, Columns)>,
    pub matrix: Option<MatrixLayout<'a>>,
}

/// Parses `line` if it is a directive such as `start: A` or `h(A) = 4`, which no table has as a row.
pub fn parse_directive(line: &str) -> Option<(Keyword, Line<'_>)> {
    let may_have_keyword = line.trim_start().starts_with(['s', 'S', 'g', 'G', 'h', '起', '目', '终', '初']);
    if !may_have_keyword || !line.contains([':', '：', '=']) {
        return None;
    }
    let line =
        tokenize_line(line).ok().filter(|line| is_directive(line) && line.words[1].before >= Delimiter::Colon)?;
    Some((Keyword::from_line(&line)?, line))
}

fn list_directives(text: &str) -> impl Iterator<Item = (usize, (Keyword, Line<'_>))> {
    let text = if has_quoted_cells(text) { "" } else { text };
    numbered_lines(text).filter_map(|(line_number, line)| Some((line_number, parse_directive(line)?)))
}

pub fn blank_directives(text: &str) -> Cow<'_, str> {
    if list_directives(text).next().is_none() {
        return text.into();
    }
    filter_lines(text, &|_, line| parse_directive(line).is_none()).into()
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source<'a>, text: &'a str, table: &'a Table) -> Document<'a> {
        let requested = InputFormat::TABULAR.iter().copied().find(|&format| source.is_requested(format));
        let is_allowed = |format: InputFormat| {
            requested
                .is_none_or(|requested| requested == format || requested.is_vertex_table() && format.is_vertex_table())
        };
        let header = Columns::find_header(table).filter(|(_, columns)| columns.input_format().is_some_and(is_allowed));
        let is_forced = source.is_requested(InputFormat::Matrix) || source.is_requested(InputFormat::HMatrix);
        let matrix = MatrixLayout::find(table, header.as_ref().map(|header| header.0), is_forced);
        Document { source, text, table, header, matrix }
    }

    /// Returns the header if it names a format that satisfies `predicate`. The names above a matrix are no header.
    pub fn find_header(&self, predicate: fn(InputFormat) -> bool) -> Option<&(usize, Columns)> {
        let header = self.header.as_ref()?;
        let format = header.1.input_format()?;
        let is_expected = self.source.is_requested(format) || self.source.expects_table && format.is_vertex_table();
        (predicate(format) && (self.matrix.is_none() || is_expected)).then_some(header)
    }

    /// Returns `true` if the rows may be in `format` although no header says so.
    pub fn allows_headerless(&self, format: InputFormat) -> bool {
        let is_named_matrix =
            self.matrix.as_ref().is_some_and(|matrix| matrix.header.is_some() && matrix.labels.is_some());
        self.header.is_none() && (!is_named_matrix || self.source.is_requested(format))
    }

    pub fn apply_directives(&self, builder: &mut GraphBuilder) -> Result<(), ParseError> {
        list_directives(self.text).try_for_each(|(line_number, (keyword, line))| {
            apply_directive(builder, keyword, &line, line_number).map_err(at_line(line_number))
        })
    }

    /// Warns that the first `title_count` rows are skipped.
    pub fn skip_titles(&self, builder: &mut GraphBuilder, title_count: usize) {
        for row in self.table.rows(0).take(title_count) {
            builder.warnings.add_skipped_line(row.line, &row.text());
        }
    }

    /// Reads the rows below `title_count` titles, and below the header if `columns` come from one.
    pub fn read_records(&self, columns: &Columns, title_count: usize) -> Result<GraphBuilder, ParseError> {
        let mut builder = records::read(self.table, columns, title_count + usize::from(!columns.names.is_empty()))?;
        self.skip_titles(&mut builder, title_count);
        self.apply_directives(&mut builder)?;
        Ok(builder)
    }
}
