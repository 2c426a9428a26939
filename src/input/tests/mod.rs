//! What the binary cannot show: a page's exact text, and the place and patch of each character.

mod layout;
mod patches;

use super::Document;

fn document(raw: impl AsRef<[u8]>) -> Document {
    Document::lay_out(raw.as_ref()).unwrap()
}

/// The pages' texts, separated by form feeds.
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
