//! Lines of bytes, whichever way they end.

/// The byte order mark of UTF-8.
pub(crate) const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A line, and where it stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line<'a> {
    /// Without its end.
    pub bytes: &'a [u8],
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.bytes.len()
    }
}

/// The lines of a text. LF, CRLF and CR end them.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, &text[next..]);
        let length = match rest.first()? {
            b'\n' | b'\r' => 0,
            _ => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
        };
        let end = if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        next = text.len().min(start + length + end);
        Some(Line { bytes: &rest[..length], start, next })
    })
}

/// How the first line ends.
pub(crate) fn line_end_of(text: &[u8]) -> &'static str {
    match lines(text).next().map(|line| &text[line.end()..line.next]) {
        Some(b"\r\n") => "\r\n",
        Some(b"\r") => "\r",
        _ => "\n",
    }
}

pub(crate) fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_MARK).unwrap_or(text)
}

pub(crate) fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(u8::is_ascii_whitespace)
}
