//! Where the games of SGF begin and end. Each has an encoding of its own, so this comes before
//! decoding.

mod encoding;
mod lexer;

use std::iter::{from_fn, successors};

use encoding_rs::Encoding;

pub(crate) use encoding::{Extent, extent};
pub(crate) use lexer::{Leads, Lexer, Token, skip_space};
use lexer::{begins_game_line, begins_line, name_at};

use crate::record::Span;

/// The root and game-info properties, which describe a whole game.
pub(crate) const TAGS: [&str; 31] = [
    "AN", "AP", "BR", "BT", "CA", "CP", "DT", "EV", "FF", "GC", "GM", "GN", "HA", "IS", "KM", "ON",
    "OT", "PB", "PC", "PW", "RE", "RO", "RU", "SO", "ST", "SZ", "TM", "US", "WR", "WT", "BO",
];

/// Whether a game begins at an offset. `is_sure` says that one is due there, as at the top of a
/// file. Elsewhere a property must follow, since prose and programs have `(;` too.
fn begins_game(text: &[u8], at: usize, is_sure: bool) -> bool {
    let next = skip_space(text, at + 1);
    let opens_with = |names: &[&str]| {
        let name = name_at(text, next).map_or(&[][..], |(name, _)| &text[name]);
        let capitals = name.iter().copied().filter(u8::is_ascii_uppercase);
        names.iter().any(|known| capitals.clone().eq(known.bytes()))
    };
    match (text.get(at), text.get(next)) {
        (Some(b'('), Some(b';')) => {
            let mut first = next;
            while text.get(first) == Some(&b';') {
                first = skip_space(text, first + 1);
            }
            let follows_word = text[..at].last().is_some_and(u8::is_ascii_alphabetic);
            is_sure || name_at(text, first).is_some() && !follows_word || opens_root(text, first)
        }
        (Some(b'('), _) => (is_sure || begins_line(text, at)) && opens_with(&TAGS),
        (Some(b';'), _) if is_sure && at == skip_space(text, 0) => opens_with(&TAGS),
        (Some(b';'), _) => begins_line(text, at) && opens_root(text, next),
        _ => false,
    }
}

fn opens_root(text: &[u8], at: usize) -> bool {
    text[at..].starts_with(b"GM[") || text[at..].starts_with(b"FF[")
}

/// Where the first game from an offset on begins: the top of the text, or the end of a game.
pub(crate) fn next_game(text: &[u8], from: usize) -> Option<usize> {
    let due = skip_space(text, from);
    let mut marks = memchr::memchr2_iter(b'(', b';', &text[from..]).map(|at| from + at);
    marks.find(|at| begins_game(text, *at, *at == due))
}

/// Each game of a file with its encoding. Its span reaches over the text after it, up to the next.
pub(super) fn games(file: &[u8]) -> impl Iterator<Item = (Span, &'static Encoding)> {
    let mut next = next_game(file, 0);
    from_fn(move || {
        let start = next?;
        let Extent { end, encoding, .. } = extent(file, start);
        next = next_game(file, end);
        Some((start..next.unwrap_or(file.len()), encoding))
    })
}

/// The trees of a text that is decoded already.
pub(crate) fn trees(text: &[u8]) -> impl Iterator<Item = Span> {
    let after = move |from| next_game(text, from).map(|start| start..extent(text, start).end);
    successors(after(0), move |tree| after(tree.end))
}

/// The first game that opens with `GM` or `FF`, wherever it stands.
pub(super) fn first_root(text: &[u8]) -> Option<usize> {
    memchr::memmem::find_iter(text, b"(;").find(|at| opens_root(text, at + 2))
}

pub(crate) fn opens_with_game(text: &[u8]) -> bool {
    begins_game(text, skip_space(text, 0), true)
}

/// The first line that begins a game whatever stands before it.
pub(crate) fn next_sure_game(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'(', text).find(|at| *at > 0 && begins_game_line(text, *at, true))
}

/// The start of the last game but the first, before which a stream can be cut.
pub(crate) fn last_game(text: &[u8]) -> Option<usize> {
    let mut start = next_game(text, 0)?;
    let mut brackets = memchr::memrchr_iter(b'(', text).take_while(|at| *at > start);
    if let Some(sure) = brackets.find(|at| begins_game_line(text, *at, false)) {
        return Some(sure);
    }
    while let Some(next) = next_game(text, extent(text, start).end) {
        start = next;
    }
    Some(start).filter(|start| *start > skip_space(text, 0))
}
