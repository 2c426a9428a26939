//! Tags in square brackets: a forum's `[b]` and `[code]`, and a blog's `[pgn]` and `[caption]`.

use std::collections::HashSet;

use memchr::{memchr, memchr_iter, memchr3, memmem};

use super::text::{Text, Verbatim};

const LONGEST_TAG: usize = 1 << 10;
const MOST_NAMES: usize = 1 << 8;

/// Tags whose content stands on lines of its own.
const BLOCKS: [&str; 10] =
    ["pgn", "fen", "chess", "code", "sourcecode", "pre", "quote", "center", "caption", "spoiler"];

struct Shortcode<'a> {
    name: String,
    /// What follows the name.
    attributes: &'a [u8],
    is_end: bool,
    length: usize,
}

impl<'a> Shortcode<'a> {
    /// The tag that begins a text, whose first byte is `[`.
    fn at(text: &'a [u8]) -> Option<Self> {
        let near = &text[1..text.len().min(LONGEST_TAG)];
        let close = memchr3(b']', b'[', b'\n', near).filter(|close| near[*close] == b']')?;
        let inside = near[..close].strip_prefix(b"/").unwrap_or(&near[..close]);
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
        let (name, attributes) = inside.split_at(inside.iter().take_while(is_name).count());
        // `[FEN "…"]` is PGN, even beside a `[/fen]`.
        let fits = name.first()?.is_ascii_alphabetic()
            && (attributes.is_empty()
                || attributes.contains(&b'=') && b" =".contains(&attributes[0]))
            && !attributes.starts_with(b" \"");
        let name = String::from_utf8_lossy(name).to_ascii_lowercase();
        fits.then_some(Self { name, attributes, is_end: inside.len() < close, length: close + 2 })
    }
}

/// Drops the tags. A diagram may mark a stone as `[b]`, so a bare name is a tag only in a text that
/// also closes it.
pub(super) fn strip(text: Text<'_>) -> Text<'_> {
    let bytes = text.bytes();
    let ends = memmem::find_iter(bytes, b"[/").filter_map(|at| Shortcode::at(&bytes[at..]));
    let mut closed = HashSet::new();
    for end in ends {
        if closed.len() < MOST_NAMES {
            closed.insert(end.name);
        }
    }
    if closed.is_empty() {
        return text;
    }
    text.rewrite(|bytes, writer| {
        let (mut done, mut trees) = (0, super::sgf::trees(bytes).peekable());
        for at in memchr_iter(b'[', bytes) {
            // `PB[b]` has no tag.
            while let Some(tree) = trees.next_if(|tree| tree.start < at) {
                done = done.max(tree.end);
            }
            let tag = Shortcode::at(&bytes[at..]).filter(|_| at >= done);
            let is_tag =
                |tag: &Shortcode| closed.contains(&tag.name) || tag.attributes.contains(&b'"');
            let Some(tag) = tag.filter(is_tag) else { continue };
            done = at + tag.length;
            if !tag.is_end && ["s", "strike", "del"].contains(&&*tag.name) {
                // Struck text is withdrawn.
                let next = memchr(b'[', &bytes[done..]).map(|next| done + next);
                let end = next.and_then(|next| Some((next, Shortcode::at(&bytes[next..])?)));
                let Some((next, end)) = end.filter(|(_, end)| end.is_end && end.name == tag.name)
                else {
                    continue;
                };
                done = next + end.length;
            }
            writer.keep_to(at);
            let is_in_line = !matches!(writer.output().last(), None | Some(b'\n'))
                && !matches!(bytes.get(done), None | Some(b'\n'));
            writer.put(done, if is_in_line && BLOCKS.contains(&&*tag.name) { b"\n" } else { b"" });
            if tag.name == "b" {
                writer.set_bold(!tag.is_end);
            }
        }
        Verbatim
    })
}
