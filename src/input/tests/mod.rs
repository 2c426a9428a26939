//! What the binary cannot show: a page's exact text, and the place and patch of each character.

mod layout;
mod patches;

use std::io::Cursor;

use super::{Content, Document, from_reader};

fn document(raw: impl AsRef<[u8]>) -> Document {
    match from_reader(Box::new(Cursor::new(raw.as_ref().to_vec()))) {
        Ok(Content::Document(document)) => document,
        _ => panic!("not a document: {}", raw.as_ref().escape_ascii()),
    }
}

/// The pages' texts, parted by form feeds.
fn text(raw: impl AsRef<[u8]>) -> String {
    let texts: Vec<_> = document(raw).pages.into_iter().map(|page| page.text).collect();
    texts.join("\x0C")
}

fn mail(headers: &str, body: &str) -> String {
    format!("From: a@example.org\nSubject: Re: Fwd: Chess\n{headers}\n\n{body}")
        .replace("\n\n\n", "\n\n")
}

fn utf16(text: &str, spell: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(spell).collect()
}
