//! The zips that course sites produce: every student is either graded or listed.

use super::create_student;
use super::gradebook::{create_homework, create_perfect_submission, parse_csv_rows};
use crate::command_line::run_program;
use rawzip::{CompressionMethod, ReaderAt, ZipArchiveWriter};
use searchlab::homework::archive::{Decoders, read_files};
use searchlab::homework::class_results::ClassResults;
use searchlab::homework::entry::FileError;
use std::cell::Cell;
use std::io::Write;
use std::process::Output;

const SCAN_BYTES: usize = 900_000;

fn create_zip(files: &[(String, Vec<u8>)], method: CompressionMethod) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        if name.ends_with('/') {
            archive.new_dir(name.as_str()).create().unwrap();
            continue;
        }
        let (mut entry, config) = archive.new_file(name.as_str()).compression_method(method).start().unwrap();
        let mut checksummed = config.wrap(std::io::sink());
        checksummed.write_all(bytes).unwrap();
        if method == CompressionMethod::DEFLATE {
            entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 1)).unwrap();
        } else {
            entry.write_all(bytes).unwrap();
        }
        entry.finish(checksummed.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

fn create_scan() -> Vec<u8> {
    let mut bytes = b"\xFF\xD8\xFF\xE0".to_vec();
    bytes.resize(SCAN_BYTES, 7);
    bytes
}

fn grade_zip_on_command_line(name: &str, zip: &[u8]) -> Output {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, zip).unwrap();
    let output = run_program("grade", &["-", path.to_str().unwrap()], create_homework(8).to_json().as_bytes(), "C");
    std::fs::remove_file(path).unwrap();
    output
}

/// Counts the bytes that are read from a zip.
struct CountingReader<'a>(&'a [u8], Cell<usize>);

impl ReaderAt for CountingReader<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> std::io::Result<usize> {
        let length = self.0.read_at(buffer, offset)?;
        self.1.update(|count| count + length);
        Ok(length)
    }
}

#[test]
fn a_zip_of_130_students_with_scans_grades_all_without_reading_the_scans() {
    let assignment = create_homework(8);
    let mut files = Vec::new();
    for id in 1..=130 {
        files.push((format!("s{id}/scan{}", if id % 2 == 0 { ".jpg" } else { "" }), create_scan()));
        files.push((
            format!("s{id}/work.json"),
            create_perfect_submission(&assignment, create_student(id)).to_json().into(),
        ));
    }
    files.push(("s131/scan.jpg".into(), create_scan()));
    let zip = create_zip(&files, CompressionMethod::STORE);
    let reader = CountingReader(&zip, Cell::new(0));
    assert_eq!(read_files("class.zip", &reader, zip.len() as u64, Decoders::NATIVE).len(), 261);
    assert!(reader.1.get() < SCAN_BYTES, "{} bytes were read", reader.1.get());

    let output = grade_zip_on_command_line("scans.zip", &zip);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches(",10,5,15,100,").count(), 130);
    assert!(errors.lines().count() == 1 && errors.contains("s131/scan.jpg"), "{errors}");
}

#[test]
fn every_form_of_a_course_sites_download_is_graded_or_listed() {
    let assignment = create_homework(8);
    let create_code = |id: u32| create_perfect_submission(&assignment, create_student(id)).to_code();
    let create_json = |id: u32| create_perfect_submission(&assignment, create_student(id)).to_json();
    let deflate = |files: &[(String, Vec<u8>)]| create_zip(files, CompressionMethod::DEFLATE);
    let code = create_code(1);
    let html = format!("<p>Mine:&nbsp;{}<br />{}&nbsp;<span>{}</span></p>", &code[..50], &code[50..90], &code[90..]);
    let code = create_code(2);
    let document = format!("<w:p><w:r><w:t>{}</w:t></w:r><w:r><w:t>{}</w:t></w:r></w:p>", &code[..2], &code[2..]);
    let docx =
        deflate(&[("[Content_Types].xml".into(), b"<Types/>".into()), ("word/document.xml".into(), document.into())]);
    let utf16 = format!("\u{FEFF}{}", create_code(3)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut nested = deflate(&[("NAME.json".into(), create_json(4).into()), ("scan".into(), create_scan())]);
    while let Some(index) = nested.windows(4).position(|window| window == b"NAME") {
        nested[index..index + 4].copy_from_slice(&encoding_rs::GBK.encode("张三").0);
    }
    let zip = deflate(&[
        ("1/".into(), Vec::new()),
        ("1/onlinetext.html".into(), html.into()),
        ("2/work.docx".into(), docx),
        ("3/code.txt".into(), utf16),
        ("4.zip".into(), nested),
        ("5/work.pdf".into(), create_json(5).into()),
        ("6/week.json".into(), assignment.to_json().into()),
        ("7.zip".into(), b"PK\x03\x04".into()),
        ("8/".into(), Vec::new()),
        ("__MACOSX/1/._onlinetext.html".into(), vec![0]),
    ]);
    let mut class = ClassResults::new(assignment.clone());
    for (name, text) in read_files("class.zip", &zip, zip.len() as u64, Decoders::NATIVE) {
        class.add_file(&name, text);
    }
    while class.has_work() {
        class.advance();
    }
    let expected = [
        ("15", "1/onlinetext.html", ""),
        ("15", "2/work.docx", ""),
        ("15", "3/code.txt", ""),
        ("15", "4.zip/张三.json", ""),
        ("15", "5/work.pdf", ""),
        ("", "4.zip/scan", "An attachment to 4’s"),
        ("", "6/week.json", "This is an assignment file"),
        ("", "7.zip", "The zip is empty, damaged"),
        ("", "8/", "This folder is empty"),
    ];
    let rows = parse_csv_rows(&class);
    assert_eq!(rows.len(), 1 + expected.len(), "{rows:?}");
    for (row, (total, file, note)) in rows[1..].iter().zip(expected) {
        assert!(row[4] == total && row[7] == file && row[8].starts_with(note), "{row:?}");
    }
}

#[test]
fn a_zip_that_is_only_partly_readable_fails_after_printing_its_students() {
    let create_file = |id: u32| {
        (format!("{id}.json"), create_perfect_submission(&create_homework(8), create_student(id)).to_json().into())
    };
    let mut zip = create_zip(&[create_file(1), create_file(2)], CompressionMethod::DEFLATE);
    let last_header = zip.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    zip[last_header] = 0;
    let files = read_files("class.zip", &zip, zip.len() as u64, Decoders::NATIVE);
    assert_eq!(files[1], ("class.zip".into(), Err(FileError::IncompleteArchive)));
    let output = grade_zip_on_command_line("partial.zip", &zip);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stdout).unwrap().contains("1.json"));
}
