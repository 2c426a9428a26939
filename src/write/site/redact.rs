//! Takes mail addresses and control characters out of finished markup, so that no field can be
//! forgotten. Markup of our own has neither.

use maud::Markup;

use crate::write::plain;

const IN_PLACE_OF_ADDRESS: &str = "[address]";

fn is_local(c: char) -> bool {
    c.is_alphanumeric() || "._%+-'".contains(c)
}

/// The domain with which this text begins, if an address can end in it.
fn domain<'a>(local: &str, after: &'a str) -> Option<&'a str> {
    let end =
        after.find(|c: char| !c.is_alphanumeric() && !".-_".contains(c)).unwrap_or(after.len());
    let domain = after[..end].trim_end_matches(['.', '-']);
    let is_word =
        |label: &str| label.chars().count() >= 2 && label.starts_with(char::is_alphabetic);
    // Moves have the sign too: `g@BCg`, `N@f3`.
    let is_bare_host =
        local.len() >= 2 && domain.len() >= 4 && domain.chars().take(3).all(char::is_alphabetic);
    (is_bare_host || domain.split('.').skip(1).any(is_word)).then_some(domain)
}

pub(super) fn redacted(markup: Markup) -> String {
    let text = plain::lines(&markup.into_string());
    let (mut kept, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((before, after)) = rest.split_once('@') {
        let ahead = before.trim_end_matches(is_local);
        match domain(&before[ahead.len()..], after) {
            Some(domain) => {
                kept.extend([ahead, IN_PLACE_OF_ADDRESS]);
                rest = &after[domain.len()..];
            }
            None => {
                kept.extend([before, "@"]);
                rest = after;
            }
        }
    }
    kept + rest
}
