//! `.xlsx` workbooks, converted to CSV text.

use super::{format_graph, import_text, refusal};
use crate::command_line::{expect_error, expect_report};
use rawzip::ZipArchiveWriter;
use searchlab::i18n::Lang;
use searchlab::import::read_workbook;
use std::io::Write;

const STYLES: &str = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;

/// Builds a workbook with one sheet, whose `<sheetData>` element contains `rows`. Style 1 is a date format.
pub fn build_workbook(rows: &str) -> Vec<u8> {
    let format_relationship = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="rId1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let parts = [
        ("_rels/.rels", format_relationship("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", format_relationship("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="edges" r:id="rId1"/></sheets></workbook>"#.into()),
        ("xl/styles.xml", STYLES.into()),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (path, xml) in parts {
        let (mut entry, config) = archive.new_file(path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(xml.as_bytes()).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// Formats row `number`, with the names `from` and `to` in columns B and C, followed by the XML `cost_cell`.
pub fn format_edge_row(number: u32, from: &str, to: &str, cost_cell: &str) -> String {
    let [from, to] = [from, to].map(|name| format!(r#"t="inlineStr"><is><t>{name}</t></is></c>"#));
    format!(r#"<row r="{number}"><c r="B{number}" {from}<c {to}{cost_cell}</row>"#)
}

pub fn convert_first_sheet(bytes: &[u8]) -> Result<String, String> {
    read_workbook(bytes).and_then(|mut sheets| sheets.remove(0).text).map_err(|error| error.text(Lang::En))
}

fn convert_rows(rows: &[String]) -> Result<String, String> {
    convert_first_sheet(&build_workbook(&rows.concat()))
}

#[test]
fn numbers_and_names_keep_their_values() {
    let rows = [
        format_edge_row(2, "A", "Washington, DC", "<c><v>1.125</v></c>"),
        format_edge_row(3, "A", "New\nYork", "<c><v>900</v></c>"),
        format_edge_row(4, "A", "B", "<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>"),
    ];
    let graph = format_graph(&import_text(&convert_rows(&rows).unwrap()));
    assert_eq!(graph, r#"A "Washington, DC" 1.125 / A "New York" 900 / A B 0.3"#);
}

#[test]
fn line_of_an_error_is_the_row_number() {
    let rows = [format_edge_row(3, "A", "B", "<c><v>1</v></c>"), format_edge_row(7, "B", "C", "<c><v>-2</v></c>")];
    assert!(refusal(&convert_rows(&rows).unwrap()).starts_with("Line 7"));
}

#[test]
fn cell_without_a_usable_value_is_refused() {
    for (cell, expected) in [
        (r#"<c s="1"><v>45296</v></c>"#, "Cell D5 contains a date"),
        (r#"<c t="e"><v>#DIV/0!</v></c>"#, "Cell D5 contains the error #DIV/0!"),
        ("<c><f>1+2</f><v></v></c>", "The formula in cell D5 has no saved result"),
    ] {
        let error = convert_rows(&[format_edge_row(5, "A", "B", cell)]).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn huge_sparse_range_is_refused() {
    let mut rows: Vec<String> = (1..4000).map(|number| format_edge_row(number, "A", "B", "")).collect();
    rows.push(r#"<row><c r="XFD1048576"><v>1</v></c></row>"#.into());
    assert!(convert_rows(&rows).unwrap_err().contains("cell XFD1048576"));
}

#[test]
fn part_is_never_decompressed_past_its_declared_size() {
    let convert_with_declared_size = |size: u32| {
        let mut bytes = include_bytes!("graph-and-h.xlsx").to_vec();
        let header_offset = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[header_offset + 24..][..4].copy_from_slice(&size.to_le_bytes());
        convert_first_sheet(&bytes).unwrap_err()
    };
    assert!(convert_with_declared_size(2_000_000_000).contains("exceeds 100 MB"));
    assert!(convert_with_declared_size(10).contains("damaged"));
}

#[test]
fn command_line_combines_the_sheets_or_reads_the_named_ones() {
    let bytes = include_bytes!("graph-and-h.xlsx");
    let run_with =
        |options: &[&str]| expect_report(&[&["-", "--start", "A", "--goal", "New York"], options].concat(), bytes);
    assert_eq!(run_with(&[])["cost"], 901.125);
    assert_eq!(run_with(&["--read-as", "sheet:edges"])["cost"], 901.125);
    assert!(expect_error(&["-", "--read-as", "sheet:h"], bytes, "C").contains("--read-as \"sheet:edges\""));
}
