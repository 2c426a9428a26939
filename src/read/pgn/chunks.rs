//! Where a stream may be cut between games, before it is decoded.

use memchr::{memchr, memchr_iter, memchr2, memrchr_iter, memrchr2};

use super::lexer::{Kind, Lexer};
use super::split::extents;
use super::tag::{Form, Tag, is_tag_line};
use crate::input::sniff::is_pgn_result;
use crate::record::{MAX_RECORD_BYTES, Place};

/// A shorter text is not worth cutting.
const SHORTEST_CHUNK: usize = 64 << 10;
/// A game that begins this near the end of what is read may yet turn out to be something else.
const MARGIN: usize = 4 << 10;
/// A text that is longer, and cannot be cut, begins with a game that passes the limit.
pub(crate) const LONGEST_UNCUT: usize = MAX_RECORD_BYTES + 2 * MARGIN;

/// The length of the games that can be read apart from whatever follows a text.
pub(crate) fn whole_games(text: &[u8]) -> Option<usize> {
    (text.len() >= SHORTEST_CHUNK).then(|| plain_cut(text).or_else(|| careful_cut(text, MARGIN)))?
}

/// The same, of the last text before a stream fails.
pub(crate) fn last_whole_games(text: &[u8]) -> Option<usize> {
    let cut = plain_cut(text).or_else(|| careful_cut(text, 0));
    cut.or_else(|| ends_in_marker(text).then_some(text.len()))
}

/// The first tag section of a text that may begin anywhere.
pub(crate) fn next_sure_game(text: &[u8]) -> Option<usize> {
    memchr_iter(b'[', text).find(|&at| opens_tag_section(text, at))
}

/// The place that follows these bytes.
pub(crate) fn place_after(first: Place, bytes: &[u8]) -> Place {
    let Some(last_break) = memrchr2(b'\n', b'\r', bytes) else {
        return Place { column: first.column + width(bytes), ..first };
    };
    let mut breaks = memchr_iter(b'\n', bytes).count();
    if memchr(b'\r', bytes).is_some() {
        breaks += memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n')).count();
    }
    Place { line: first.line + breaks, column: 1 + width(&bytes[last_break + 1..]) }
}

fn width(line: &[u8]) -> usize {
    str::from_utf8(line)
        .map_or(line.len(), |line| line.trim_start_matches('\u{feff}').chars().count())
}

fn ends_in_result(text: &[u8]) -> bool {
    text.rsplit(u8::is_ascii_whitespace).next().is_some_and(is_pgn_result)
}

/// Whether the last game of a text is whole.
fn ends_in_marker(text: &[u8]) -> bool {
    // A bare `1/2` may be cut off.
    ends_in_result(text.trim_ascii_end())
        && Lexer::new(text, 0).last().is_some_and(|token| matches!(token.kind, Kind::Result(_)))
}

fn has_blank_line(gap: &[u8]) -> bool {
    place_after(Place::default(), gap).line > 1
}

fn opens_tag_section(text: &[u8], at: usize) -> bool {
    let before = text[..at].trim_ascii_end();
    Tag::at(text, at).is_some_and(|tag| tag.form == Form::Standard)
        && (has_blank_line(&text[before.len()..at]) || ends_in_result(before))
}

/// The last tag line that follows a result and a blank line. That ends a game whatever came
/// before, even an open comment, so nothing before need be read.
fn plain_cut(text: &[u8]) -> Option<usize> {
    let whole_lines = &text[..memrchr2(b'\n', b'\r', text)?];
    memrchr_iter(b'[', whole_lines).find(|&at| {
        let before = text[..at].trim_ascii_end();
        if !has_blank_line(&text[before.len()..at]) || !ends_in_result(before) {
            return false;
        }
        let line = &before[memrchr2(b'\n', b'\r', before).map_or(0, |found| found + 1)..];
        let is_move_text = memchr2(b';', b'"', line).is_none() && !line.starts_with(b"%");
        is_move_text && is_tag_line(text, at)
    })
}

/// The start of the last game that is sure to be one, found by reading from the top.
fn careful_cut(text: &[u8], margin: usize) -> Option<usize> {
    let sure = extents(text, 0).skip(1).filter(|extent| {
        let is_open_comment = text[extent.game.start] == b'{';
        extent.game.start + margin < text.len() && !is_open_comment
    });
    sure.last().map(|extent| extent.whole.start)
}
