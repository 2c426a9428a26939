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
    let (mut text, mut decoded) = (String::new(), 0);
    for (span, encoding) in sgf::games(bytes) {
        text += &decode_as(&bytes[decoded..span.end], Charset::Exact(encoding));
        decoded = span.end;
    }
    text
}
