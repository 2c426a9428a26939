//! Decoded text that knows where each character came from.

use std::ops::Range;

use crate::record::{Place, Span};

/// A text as its reader sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    /// Lines end in `\n`. Tabs and no-break spaces are kept.
    pub text: String,
    /// The post's title, the page's `<title>`, or the mail's subject less `Re:`.
    pub title: Option<String>,
    /// Where the lines begin that markup makes headings, ascending.
    pub headings: Vec<usize>,
    line_starts: Vec<usize>,
    first: Place,
    raw_offset: usize,
}

/// Bytes to put in place of a range of the unpacked file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    pub range: Range<usize>,
    pub bytes: Vec<u8>,
}

impl Page {
    /// A piece of a stream, which begins at `first` and at `raw_offset` bytes into it.
    pub fn from_lines(bytes: &[u8], first: Place, raw_offset: usize) -> Self {
        let text = String::from_utf8_lossy(bytes).into_owned();
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts, first, raw_offset, ..Self::default() }
    }

    /// Where the raw file has the character at an offset of `text`.
    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        let column = self.text.get(self.line_starts[line]..offset).map_or(0, |s| s.chars().count());
        Place {
            line: self.first.line + line,
            column: column + if line == 0 { self.first.column } else { 1 },
        }
    }

    /// The changes to the file that turn spans of `text` into other text and keep all else. The
    /// spans are ascending and do not overlap, and so are the patches.
    pub fn patches(&self, edits: &[(Span, String)]) -> Result<Vec<Patch>, super::Trouble> {
        let patch = |(span, text): &(Span, String)| Patch {
            range: self.raw_offset + span.start..self.raw_offset + span.end,
            bytes: text.clone().into_bytes(),
        };
        Ok(edits.iter().map(patch).collect())
    }
}
