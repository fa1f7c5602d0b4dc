//! Reads the files that course sites and students deliver: text, zips, zips of zips, and word processor documents.
//!
//! An attachment, such as a scan, is recognised by its name or its first bytes, and is listed without being unpacked.

use super::MAX_BYTES;
use super::entry::{Content, File, FileError, parse_text, strip_markup};
use crate::import::reject_binary_file;
use crate::scenario::MAX_FILE_BYTES;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};
use std::io::{self, Read};

/// The bytes from which a file's type is recognised.
const PREFIX_LENGTH: usize = 256;
/// Enough deflated bytes to yield [`PREFIX_LENGTH`].
const PACKED_PREFIX_LENGTH: u64 = 4096;
/// The maximum size of an archive inside another, which has to be unpacked into memory.
const MAX_NESTED_BYTES: usize = 200_000_000;
const MAX_NESTING_DEPTH: u32 = 4;
/// The maximum number of bytes unpacked from one file, which bounds the time that it takes.
const MAX_UNPACKED_BYTES: u64 = 4_000_000_000;
/// The maximum number of bytes of names and submissions returned for one file, which bounds memory.
const MAX_RETAINED_BYTES: usize = 200_000_000;
const ATTACHMENT_EXTENSIONS: [&str; 10] = ["pdf", "jpg", "jpeg", "png", "heic", "gif", "tif", "tiff", "webp", "mp4"];
/// A file of at most this size is examined whatever its extension, as a student may have renamed a submission.
const SMALL_FILE_BYTES: u64 = 32_000;

/// The platform's decoders for the encodings that the standard library lacks.
#[derive(Clone, Copy)]
pub struct Decoders {
    /// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
    pub decode_text: fn(&[u8]) -> String,
    /// Decodes the GBK in which Chinese Windows writes file names into a zip.
    pub decode_gbk: fn(&[u8]) -> String,
}

#[cfg(not(target_arch = "wasm32"))]
impl Decoders {
    pub const NATIVE: Decoders = Decoders {
        decode_text: |bytes| encoding_rs::UTF_8.decode(bytes).0.into(),
        decode_gbk: |bytes| encoding_rs::GBK.decode(bytes).0.into(),
    };
}

#[derive(PartialEq)]
enum FileType {
    Text,
    Zip,
    Attachment,
}

/// Returns the type of the file that has the path `name` and starts with `prefix`.
fn detect_type(name: &str, prefix: &[u8]) -> FileType {
    match prefix {
        [b'P', b'K', 3, 4, ..] => FileType::Zip,
        _ if has_extension(name, &["zip"]) => FileType::Zip,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => FileType::Text,
        _ if prefix.contains(&0) || reject_binary_file(prefix).is_err() => FileType::Attachment,
        _ => FileType::Text,
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let Some((_, actual)) = name.rsplit_once('.') else { return false };
    extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        FileError::Unreadable(error.to_string())
    }
}

/// Returns the file named `name`, whose `size` bytes are in `source`, or the files in it if it is a zip.
///
/// The result is never empty. A file in a zip is named by its path there.
pub fn read_files(name: &str, source: &dyn ReaderAt, size: u64, decoders: Decoders) -> Vec<File> {
    let mut reader = FileReader { decoders, files: Vec::new(), unpacked_bytes: 0, retained_bytes: 0 };
    if let Err(error) = reader.read_file(name, source, size) {
        reader.files.push((name.into(), Err(error)));
    }
    reader.files
}

/// A file or directory in the listing of a zip.
struct Member {
    path: String,
    size: u64,
    compression: CompressionMethod,
    checksum: u32,
    location: ZipArchiveEntryWayfinder,
}

type Archive<'a> = ZipArchive<&'a dyn ReaderAt>;

impl Member {
    /// Returns at most `length` bytes of content, unpacked from at most `packed_length` bytes.
    fn unpack(&self, archive: &Archive, packed_length: u64, length: usize) -> Result<Vec<u8>, FileError> {
        let entry = archive.get_entry(self.location).map_err(|_| FileError::BadArchive)?;
        let mut packed = Vec::new();
        entry.reader().take(packed_length).read_to_end(&mut packed).map_err(|_| FileError::BadArchive)?;
        let mut bytes = match self.compression {
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => {
                decompress_to_vec_with_limit(&packed, length).unwrap_or_else(|error| error.output)
            }
            _ => return Err(FileError::BadArchive),
        };
        bytes.truncate(length);
        Ok(bytes)
    }
}

struct FileReader {
    decoders: Decoders,
    files: Vec<File>,
    unpacked_bytes: u64,
    retained_bytes: usize,
}

impl FileReader {
    fn read_file(&mut self, name: &str, source: &dyn ReaderAt, size: u64) -> Result<(), FileError> {
        let read_prefix = |length: usize| -> io::Result<Vec<u8>> {
            let mut bytes = vec![0; size.min(length as u64) as usize];
            source.read_exact_at(&mut bytes, 0)?;
            Ok(bytes)
        };
        match detect_type(name, &read_prefix(PREFIX_LENGTH)?) {
            FileType::Zip => self.read_archive(name, source, size, 0),
            FileType::Attachment => Err(FileError::NotASubmission),
            FileType::Text if size > MAX_FILE_BYTES as u64 => Err(FileError::TooLarge),
            FileType::Text => {
                self.files.push((name.into(), Ok((self.decoders.decode_text)(&read_prefix(MAX_FILE_BYTES)?))));
                Ok(())
            }
        }
    }

    /// Returns the members of `archive`, and whether its whole listing could be read.
    fn list_members(&self, archive: &Archive, buffer: &mut [u8]) -> (Vec<Member>, bool) {
        let mut members = Vec::new();
        let mut entries = archive.entries(buffer);
        while let Ok(Some(entry)) = entries.next_entry() {
            let raw_path = entry.file_path();
            let path = match str::from_utf8(raw_path.as_ref()) {
                Ok(path) => path.to_owned(),
                Err(_) => (self.decoders.decode_gbk)(raw_path.as_ref()),
            };
            members.push(Member {
                path: path.replace('\\', "/"),
                size: entry.uncompressed_size_hint(),
                compression: entry.compression_method(),
                checksum: entry.crc32(),
                location: entry.wayfinder(),
            });
        }
        let is_complete = members.len() as u64 >= archive.entries_hint();
        // macOS stores the metadata of each file in that directory.
        members.retain(|member| !member.path.starts_with("__MACOSX/"));
        (members, is_complete)
    }

    /// Adds the files of the zip named `name`, which is inside `depth` others.
    fn read_archive(&mut self, name: &str, source: &dyn ReaderAt, size: u64, depth: u32) -> Result<(), FileError> {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let archive =
            ZipLocator::new().locate_in_reader(source, &mut buffer, size).map_err(|_| FileError::BadArchive)?;
        let (members, is_complete) = self.list_members(&archive, &mut buffer);
        let find_member = |path: &str| members.iter().find(|member| member.path == path);
        if find_member("[Content_Types].xml").or(find_member("mimetype")).is_some() && !has_extension(name, &["zip"]) {
            let body =
                find_member("word/document.xml").or(find_member("content.xml")).ok_or(FileError::NotASubmission)?;
            let markup = self.unpack_member(&archive, body, MAX_FILE_BYTES)?;
            return self.add_text(name, strip_markup(&(self.decoders.decode_text)(&markup)));
        }
        let previous_count = self.files.len();
        let parents = list_parent_directories(&members);
        for member in members.iter().filter(|member| !parents.contains(member.path.as_str())) {
            if self.retained_bytes > MAX_RETAINED_BYTES {
                return Err(FileError::IncompleteArchive);
            }
            let path = if depth == 0 { member.path.clone() } else { format!("{name}/{}", member.path) };
            self.retained_bytes += path.len() + size_of::<File>();
            if let Err(error) = self.read_member(&archive, member, &path, depth) {
                self.files.push((path, Err(error)));
            }
        }
        if !is_complete {
            return Err(FileError::IncompleteArchive);
        }
        if self.files.len() == previous_count {
            return Err(FileError::BadArchive);
        }
        Ok(())
    }

    fn read_member(&mut self, archive: &Archive, member: &Member, path: &str, depth: u32) -> Result<(), FileError> {
        if path.ends_with('/') {
            return Err(FileError::EmptyDirectory);
        }
        if member.size > SMALL_FILE_BYTES && has_extension(path, &ATTACHMENT_EXTENSIONS) {
            return Err(FileError::NotASubmission);
        }
        // A small file is verified first, so that a damaged or encrypted submission is not taken for an attachment.
        let prefix = if member.size <= SMALL_FILE_BYTES {
            self.unpack_member(archive, member, MAX_BYTES)?
        } else {
            member.unpack(archive, PACKED_PREFIX_LENGTH, PREFIX_LENGTH)?
        };
        match detect_type(path, &prefix[..prefix.len().min(PREFIX_LENGTH)]) {
            FileType::Attachment => Err(FileError::NotASubmission),
            FileType::Zip if depth >= MAX_NESTING_DEPTH || member.size > MAX_NESTED_BYTES as u64 => {
                Err(FileError::IncompleteArchive)
            }
            FileType::Zip => {
                let bytes = self.unpack_member(archive, member, MAX_NESTED_BYTES)?;
                self.read_archive(path, &bytes, member.size, depth + 1)
            }
            FileType::Text => {
                // An editor may embed a picture in the page that holds a code.
                let max_size = if has_extension(path, &["html", "htm"]) { MAX_FILE_BYTES } else { MAX_BYTES };
                let bytes = self.unpack_member(archive, member, max_size)?;
                self.add_text(path, (self.decoders.decode_text)(&bytes))
            }
        }
    }

    /// Returns the verified content of `member`, if it has at most `max_size` bytes.
    fn unpack_member(&mut self, archive: &Archive, member: &Member, max_size: usize) -> Result<Vec<u8>, FileError> {
        if member.size > max_size as u64 {
            return Err(FileError::TooLarge);
        }
        self.unpacked_bytes += member.size;
        if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            return Err(FileError::IncompleteArchive);
        }
        let bytes = member.unpack(archive, 2 * member.size + PACKED_PREFIX_LENGTH, member.size as usize)?;
        if rawzip::crc32(&bytes) != member.checksum {
            return Err(FileError::BadArchive);
        }
        Ok(bytes)
    }

    /// Adds `text` as the file `path` if it holds a submission or a code. An archive never supplies the assignment.
    fn add_text(&mut self, path: &str, text: String) -> Result<(), FileError> {
        match &parse_text(&text)[..] {
            [Content::Error(error)] => return Err(error.clone()),
            [Content::Assignment(_)] => return Err(FileError::AssignmentFile),
            [Content::Submission(json)] => {
                self.retained_bytes += json.len();
                self.files.push((path.into(), Ok(json.clone())));
            }
            _ => {
                self.retained_bytes += text.len();
                self.files.push((path.into(), Ok(text)));
            }
        }
        Ok(())
    }
}

/// Returns the path, with its final `/`, of each directory that contains one of `members`.
fn list_parent_directories(members: &[Member]) -> std::collections::BTreeSet<&str> {
    let mut parents = std::collections::BTreeSet::new();
    for Member { path, .. } in members {
        parents.extend(path.trim_end_matches('/').match_indices('/').map(|(index, _)| &path[..=index]));
    }
    parents
}
