//! Where a page or a post stands on the web.

use super::html::{Tag, Tokens, resolve};

/// A page states its address in its head.
const HEAD_BYTES: usize = 256 << 10;
const MAX_LENGTH: usize = 2000;

/// An attribute's value or an element's text, if it is a web address. Others are not safe to link.
pub(super) fn web_address(written: &[u8]) -> Option<String> {
    let written = Some(written.trim_ascii()).filter(|written| written.len() <= MAX_LENGTH)?;
    let address = String::from_utf8(resolve(written, true)).ok()?.replace(' ', "%20");
    let (scheme, _) = address.split_once("://")?;
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    (is_web && !address.contains(char::is_control)).then_some(address)
}

/// The address that a `<link>` gives, if it has this relation. In Atom none means `alternate`.
pub(super) fn linked(tag: &Tag, relation: &str) -> Option<String> {
    let own = tag.attribute("rel").unwrap_or(b"alternate");
    web_address(tag.attribute("href").filter(|_| own.eq_ignore_ascii_case(relation.as_bytes()))?)
}

/// A page's canonical link, or else the address that it gives to social sites.
pub(super) fn of_page(html: &[u8]) -> Option<String> {
    let (mut tokens, mut social) = (Tokens::html(&html[..html.len().min(HEAD_BYTES)]), None);
    while let Some(tag) = tokens.next_tag().filter(|tag| !tag.is("body")) {
        if let Some(address) = linked(&tag, "canonical").filter(|_| tag.is("link")) {
            return Some(address);
        }
        if tag.is("meta") && tag.attribute("property") == Some(b"og:url") {
            social = tag.attribute("content").and_then(web_address);
        }
    }
    social
}
