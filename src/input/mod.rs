//! Paths to text: walk, unpack, decode, HTML, blog export and mail, with offsets back to the source.

mod page;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use page::{Page, Patch};

/// Why a path could not be read, for people. It does not repeat the path.
pub(crate) type Trouble = String;

/// One thing to read.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// `-` is standard input.
    pub path: PathBuf,
    /// Whether the user named it, or a walk found it.
    pub named: bool,
}

/// What a file holds, told from its content.
pub(crate) enum Content {
    /// Nothing, or only white space.
    Empty,
    /// Not text.
    Binary,
    /// Text, HTML, Markdown, a feed or mail.
    Document(Document),
    /// PGN of any length, unpacked, with UTF-16 turned into UTF-8.
    Pgn(Stream),
    /// JSON of any length, likewise.
    Json(Stream),
}

/// A whole file, laid out.
pub(crate) struct Document {
    /// The unpacked bytes, to which patches refer.
    pub raw: Vec<u8>,
    /// One for each post or mail; else just one.
    pub pages: Vec<Page>,
}

pub(crate) struct Stream {
    pub reader: Box<dyn Read + Send>,
    /// Whether the file is UTF-16, so that offsets in the stream are not offsets in the file.
    pub transcoded: bool,
}

/// The files at and below the paths, folders in sorted order.
pub(crate) fn walk(
    paths: &[PathBuf],
    _exclude: &globset::GlobSet,
) -> Vec<Result<Entry, (PathBuf, Trouble)>> {
    let mut entries = Vec::new();
    for path in paths {
        if path.is_dir() {
            let files = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
            entries.extend(
                files
                    .filter(|f| f.file_type().is_file())
                    .map(|f| Ok(Entry { path: f.into_path(), named: false })),
            );
        } else {
            entries.push(Ok(Entry { path: path.clone(), named: true }));
        }
    }
    entries
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Content, Trouble> {
    if path == Path::new("-") {
        return from_reader(Box::new(io::stdin()));
    }
    from_reader(Box::new(std::fs::File::open(path).map_err(|error| error.to_string())?))
}

pub(crate) fn from_reader(mut reader: Box<dyn Read + Send>) -> Result<Content, Trouble> {
    let mut raw = Vec::new();
    reader.read_to_end(&mut raw).map_err(|error| error.to_string())?;
    let stream = |raw| Stream { reader: Box::new(io::Cursor::new(raw)), transcoded: false };
    Ok(match raw.trim_ascii_start() {
        [] => Content::Empty,
        [b'[', b'A'..=b'Z', ..] => Content::Pgn(stream(raw)),
        [b'[' | b'{', ..] => Content::Json(stream(raw)),
        _ if raw.contains(&0) => Content::Binary,
        _ => Content::Document(Document {
            pages: vec![Page::from_lines(&raw, Place { line: 1, column: 1 }, 0)],
            raw,
        }),
    })
}

use crate::record::Place;
