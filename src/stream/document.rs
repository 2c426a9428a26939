//! Pages, feeds and mail: laid out whole, and read a page at a time.

use std::iter;
use std::sync::Arc;

use super::{Batch, Context};
use crate::input::Document;

/// A longer text is no rule file and no errata.
const MAX_SETTINGS_BYTES: usize = 1 << 20;

pub(super) fn batch(raw: Vec<u8>, context: Arc<Context>) -> Batch {
    let read = move || match Document::lay_out(&raw) {
        Err(why) => Batch::failure(context.failure(why)),
        Ok(Document { pages, unread, .. }) => {
            let unread: Vec<_> = unread.iter().map(|why| Err(context.failure(why))).collect();
            let pages = pages.into_iter().filter(|page| !is_settings(&page.text));
            let read = move |page| context.batch(context.interpreter().page(&Arc::new(page)));
            Batch::new(pages.flat_map(read).chain(unread))
        }
    };
    Batch::new(iter::once_with(read).flatten())
}

/// Errata and rule files lie among the records, and may quote moves.
fn is_settings(text: &str) -> bool {
    text.len() < MAX_SETTINGS_BYTES
        && text.lines().take(200).any(|line| line.contains('=') && line.contains(['"', '\'']))
        && text.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty())
}
