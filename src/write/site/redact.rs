//! Takes mail addresses and control characters out of finished markup, so that no field can be
//! forgotten. Markup of our own has neither.

use maud::Markup;

use crate::write::plain;

const IN_PLACE_OF_ADDRESS: &str = "[address]";
const MARKS: [&str; 2] = ["<mark>", "</mark>"];

fn is_host(c: char) -> bool {
    c.is_alphanumeric() || ".-_".contains(c)
}

/// Whether it may stand before the `@` of an address.
pub(super) fn is_local(c: char) -> bool {
    c.is_alphanumeric() || "._%+-'".contains(c)
}

/// The length of the text that belongs to one word at one end. A fault or a correction may mark
/// some of its letters.
fn reach(text: &str, strip: impl Fn(&str) -> Option<&str>) -> usize {
    let mut rest = text;
    while let Some(shorter) = strip(rest) {
        rest = shorter;
    }
    text.len() - rest.len()
}

fn unmarked(text: &str) -> String {
    MARKS.iter().fold(text.to_owned(), |text, tag| text.replace(tag, ""))
}

fn is_address(local: &str, domain: &str) -> bool {
    let is_word =
        |label: &str| label.chars().count() >= 2 && label.starts_with(char::is_alphabetic);
    // Moves have the sign too: `g@BCg`, `N@f3`.
    let is_bare_host =
        local.len() >= 2 && domain.len() >= 4 && domain.chars().take(3).all(char::is_alphabetic);
    is_bare_host || domain.split('.').skip(1).any(is_word)
}

pub(super) fn redacted(markup: Markup) -> String {
    let text = plain::lines(&markup.into_string());
    let (mut kept, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((before, after)) = rest.split_once('@') {
        let local = reach(before, |text| {
            text.strip_suffix(is_local)
                .or_else(|| MARKS.iter().find_map(|it| text.strip_suffix(it)))
        });
        let domain = reach(after, |text| {
            text.strip_prefix(is_host).or_else(|| MARKS.iter().find_map(|it| text.strip_prefix(it)))
        });
        let (ahead, local) = before.split_at(before.len() - local);
        let domain = after[..domain].trim_end_matches(['.', '-']);
        // In a web address, `/@ann.lee` is a page.
        let is_page = local.is_empty() && ahead.ends_with('/');
        if !is_page && is_address(&unmarked(local), unmarked(domain).trim_end_matches(['.', '-'])) {
            let count = |tag| local.matches(tag).count() + domain.matches(tag).count();
            let [opened, closed] = MARKS.map(count);
            kept.extend([ahead, if opened > closed { MARKS[0] } else { "" }, IN_PLACE_OF_ADDRESS]);
            kept.extend((closed > opened).then_some(MARKS[1]));
            rest = &after[domain.len()..];
        } else {
            kept.extend([before, "@"]);
            rest = after;
        }
    }
    kept + rest
}
