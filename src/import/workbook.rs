//! Converts the sheets of an `.xlsx` workbook to CSV text, in which each line number is the sheet's row number.

use super::common::{ParseError, ParseErrorKind, truncate_text};
use crate::i18n::Message;
use crate::scenario::MAX_FILE_BYTES;
use calamine::{DataRef, Reader, SheetType, Xlsx};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use std::io::{Cursor, Write};
use std::ops::Range;

/// The limit on the total size of a workbook's XML parts after decompression.
const MAX_XML_BYTES: u64 = 100_000_000;
const MAX_SHEETS: usize = 32;

type Workbook = Xlsx<Cursor<Vec<u8>>>;

#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub name: String,
    /// The cells as CSV, or the error of the first cell that holds no usable value.
    pub text: Result<String, Message>,
}

/// Returns `true` if `bytes` is a ZIP archive with the main part of an `.xlsx` workbook.
pub fn is_xlsx(bytes: &[u8]) -> bool {
    const MAIN_PART: &[u8] = b"xl/workbook.xml";
    bytes.starts_with(b"PK\x03\x04") && bytes.windows(MAIN_PART.len()).any(|window| window == MAIN_PART)
}

fn describe_corruption<E>(_: E) -> Message {
    Message::new("import.workbook.corrupt")
}

/// Returns an uncompressed archive of the XML parts in `bytes`. `calamine` has no limit on what it decompresses.
fn decompress_xml_parts(bytes: &[u8]) -> Result<Vec<u8>, Message> {
    let archive = ZipArchive::from_slice(bytes).map_err(describe_corruption)?;
    let mut output = ZipArchiveWriter::new(Vec::new());
    let mut entries = archive.entries();
    let mut compressed_total = 0u64;
    let mut decompressed_total = 0u64;
    while let Some(header) = entries.next_entry().map_err(describe_corruption)? {
        let path = String::from_utf8_lossy(header.file_path().as_ref()).into_owned();
        if !path.ends_with(".xml") && !path.ends_with(".rels") {
            continue;
        }
        let size = header.uncompressed_size_hint();
        decompressed_total = decompressed_total.saturating_add(size);
        if decompressed_total > MAX_XML_BYTES {
            return Err(Message::new("import.workbook.too_large").count(MAX_XML_BYTES / 1_000_000));
        }
        let data = archive.get_entry(header.wayfinder()).map_err(describe_corruption)?.data();
        compressed_total += data.len() as u64;
        // Only overlapping entries can add up to more than the archive.
        if compressed_total > bytes.len() as u64 {
            return Err(describe_corruption(()));
        }
        let xml = match header.compression_method() {
            CompressionMethod::STORE => data.to_vec(),
            _ => decompress_to_vec_with_limit(data, size as usize).map_err(describe_corruption)?,
        };
        let (mut entry, config) = output.new_file(path.as_str()).start().map_err(describe_corruption)?;
        let mut checksum_writer = config.wrap(std::io::sink());
        checksum_writer.write_all(&xml).and_then(|()| entry.write_all(&xml)).map_err(describe_corruption)?;
        let descriptor = checksum_writer.finish().map_err(describe_corruption)?.1;
        if descriptor.crc() != header.crc32() {
            return Err(describe_corruption(()));
        }
        entry.finish(descriptor).map_err(describe_corruption)?;
    }
    output.finish().map_err(describe_corruption)
}

/// Formats the 0-based `(row, column)` as a reference such as `AB12`.
fn format_cell_reference((row, column): (u32, u32)) -> String {
    let mut reference = (u64::from(row) + 1).to_string();
    let mut remainder = u64::from(column) + 1;
    while remainder > 0 {
        reference.insert(0, char::from(b'A' + ((remainder - 1) % 26) as u8));
        remainder = (remainder - 1) / 26;
    }
    reference
}

/// Formats `number` with the 15 significant digits that a spreadsheet displays.
fn format_number(number: f64) -> String {
    let rounded = if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) };
    let text = rounded.to_string();
    // In text, a point before exactly three digits may be a thousands separator.
    if text.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) { text + "0" } else { text }
}

/// Returns the text of `value`, on one line. The error lacks its `cell` argument.
fn format_value(value: &DataRef, has_formula: bool) -> Result<String, Message> {
    let join_lines = |text: &str| text.trim().replace(['\r', '\n'], " ");
    match value {
        DataRef::Int(number) => Ok(number.to_string()),
        DataRef::Float(number) => Ok(format_number(*number)),
        DataRef::String(text) => Ok(join_lines(text)),
        DataRef::SharedString(text) => Ok(join_lines(text)),
        DataRef::Bool(value) => Ok(value.to_string()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Err(Message::new("import.workbook.date"))
        }
        DataRef::Error(error) => {
            Err(Message::new("import.workbook.error_value").with("value", truncate_text(&error.to_string())))
        }
        DataRef::Empty if has_formula => Err(Message::new("import.workbook.no_result")),
        DataRef::Empty => Ok(String::new()),
    }
}

/// The non-empty cells of a sheet in row-major order, each with its range in `text`.
#[derive(Default)]
struct SparseCells {
    text: String,
    cells: Vec<((u32, u32), Range<usize>)>,
}

fn describe_size_limit() -> Message {
    ParseError::from(ParseErrorKind::TooLarge { megabytes: MAX_FILE_BYTES / 1_000_000 }).message()
}

/// Reads the cells of the sheet `name`. Fails if their text exceeds `max_bytes`.
fn read_cells(workbook: &mut Workbook, name: &str, max_bytes: usize) -> Result<SparseCells, Message> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(describe_corruption)?;
    let mut sheet = SparseCells::default();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(describe_corruption)? {
        let value = format_value(&cell.value, cell.formula.is_some())
            .map_err(|error| error.with("cell", format_cell_reference(cell.pos)))?;
        if value.is_empty() {
            continue;
        } else if sheet.text.len() + value.len() > max_bytes {
            return Err(describe_size_limit());
        } else if sheet.cells.last().is_some_and(|(previous, _)| *previous >= cell.pos) {
            return Err(describe_corruption(()));
        }
        sheet.cells.push((cell.pos, sheet.text.len()..sheet.text.len() + value.len()));
        sheet.text.push_str(&value);
    }
    Ok(sheet)
}

/// Writes `sheet` as CSV without its leading empty columns. Fails if the result would exceed `max_bytes`.
fn write_csv(sheet: &SparseCells, max_bytes: usize) -> Result<String, Message> {
    let positions = sheet.cells.iter().map(|(position, _)| *position);
    let Some(rightmost) = positions.clone().max_by_key(|&(_, column)| column) else { return Ok(String::new()) };
    let first_column = positions.map(|(_, column)| column).min().unwrap_or_default();
    let separator_count = rightmost.1 - first_column;
    let rows = sheet.cells.chunk_by(|(first, _), (second, _)| first.0 == second.0);
    if rows.clone().count() as u64 * u64::from(separator_count) > max_bytes as u64 {
        return Err(Message::new("import.workbook.too_wide").with("cell", format_cell_reference(rightmost)));
    }
    let mut csv = String::new();
    let mut current_row = 0;
    for cells in rows {
        let mut current_column = first_column;
        for ((row, column), range) in cells {
            csv.extend((current_row..*row).map(|_| '\n').chain((current_column..*column).map(|_| ',')));
            (current_row, current_column) = (*row, *column);
            let value = &sheet.text[range.clone()];
            // In a sheet with one column, each cell is a whole line, such as `A B 3`.
            if separator_count == 0 || value.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
                csv.push_str(value);
            } else {
                csv.extend(["\"", &value.replace('"', "\"\""), "\""]);
            }
        }
        csv.extend((current_column..rightmost.1).map(|_| ','));
    }
    csv.push('\n');
    if csv.len() > max_bytes { Err(describe_size_limit()) } else { Ok(csv) }
}

/// Returns the non-empty worksheets of the `.xlsx` file `bytes`, whose texts total at most [`MAX_FILE_BYTES`].
///
/// # Errors
///
/// Fails if the workbook is corrupt, exceeds a limit, or has no cell with a value.
pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Message> {
    let mut workbook = Workbook::new(Cursor::new(decompress_xml_parts(bytes)?)).map_err(describe_corruption)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(Message::new("import.workbook.too_many_sheets").count(MAX_SHEETS));
    }
    let mut sheets = Vec::new();
    let mut remaining_bytes = MAX_FILE_BYTES;
    for name in names {
        let text =
            read_cells(&mut workbook, &name, remaining_bytes).and_then(|cells| write_csv(&cells, remaining_bytes));
        remaining_bytes -= text.as_ref().map_or(0, String::len);
        if !text.as_ref().is_ok_and(String::is_empty) {
            sheets.push(Sheet { name, text });
        }
    }
    if sheets.is_empty() { Err(ParseError::from(ParseErrorKind::Empty).message()) } else { Ok(sheets) }
}
