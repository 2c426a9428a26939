//! A whole file as text that a person can edit, markup and all.

use super::charset::Charset;
use super::decode::decode_as;
use super::document::charset_of;
use super::{html, mail, sgf};

/// Decodes a file as its reader would, so that the text in UTF-8 reads the same. Mail takes the
/// first charset that it names for all its parts.
pub(crate) fn editable(bytes: &[u8]) -> String {
    if !sgf::opens_with_game(bytes) {
        let label = mail::is_mail(bytes).then(|| html::value_after(bytes, b"charset")).flatten();
        return decode_as(bytes, charset_of(bytes, label));
    }
    let (mut text, mut next) = (String::new(), sgf::next_game(bytes, 0));
    let mut decoded = 0;
    while let Some(start) = next {
        let extent = sgf::extent(bytes, start);
        next = sgf::next_game(bytes, extent.end);
        let end = next.unwrap_or(bytes.len());
        text += &decode_as(&bytes[decoded..end], Charset::Exact(extent.encoding));
        decoded = end;
    }
    text
}
