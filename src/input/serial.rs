//! Long feeds and mailboxes, which are laid out a few posts or messages at a time.

use super::charset::Charset;
use super::decode::{decode, decode_as};
use super::document::{Document, charset_of};
use super::sniff::Head;
use super::text::Text;
use super::{InputError, feed, mail};
use crate::record::Place;

/// So much of a feed is searched for what it declares.
const TOP: usize = 256 << 10;

/// What the start of a long document says of all its parts.
pub(crate) struct Serial {
    charset: Charset,
    /// A feed's text above its first entry. A mailbox has none.
    declarations: Option<String>,
}

impl Serial {
    pub fn of(head: &Head) -> Option<Self> {
        let top = &head.text[..head.text.len().min(TOP)];
        let charset = head.is_long.then(|| charset_of(top, None))?;
        if mail::is_mail(top) {
            return mail::is_mailbox(top).then_some(Self { charset, declarations: None });
        }
        let mut text = decode_as(top, charset);
        feed::is_feed(text.as_bytes()).then_some(())?;
        text.truncate(feed::above_entries(text.as_bytes()).len());
        Some(Self { charset, declarations: Some(text) })
    }

    /// Where the last post or message of these bytes begins, unless at their start.
    pub fn last_start(&self, bytes: &[u8]) -> Option<usize> {
        let start = match &self.declarations {
            Some(declarations) => feed::last_entry(bytes, declarations.as_bytes()),
            None => mail::last_message(bytes),
        };
        start.filter(|start| *start > 0)
    }

    /// Lays out whole posts or messages, which begin at `first` and at `offset` in their stream.
    pub fn lay_out(&self, raw: &[u8], first: Place, offset: usize) -> Result<Document, InputError> {
        let add = |text: Text, document: &mut Document| match &self.declarations {
            Some(top) => feed::read(&decode(text, self.charset), top.as_bytes(), document),
            None => mail::read(&text, document),
        };
        let mut document = Document::of_piece(raw, self.charset, (first, offset), add)?;
        document.pages.iter_mut().for_each(|page| page.is_chunk = true);
        Ok(document)
    }
}
