//! PGN as people write it.
//!
//! `chunks` says where to cut a stream, `split` finds each game in a chunk, and `movetext` reads
//! its moves. All three stand on one lexer, so they agree on where a game ends.

mod chunks;
mod cursor;
mod excerpt;
pub(crate) mod fast;
pub(crate) mod fault_note;
mod header;
mod lexer;
mod marks;
mod movetext;
mod split;
mod tag;
mod words;

pub(crate) use chunks::{
    LONGEST_UNCUT, last_whole_games, next_sure_game, place_after, whole_games,
};
pub(crate) use excerpt::Excerpt;
pub(crate) use header::{CHESS, CHESS960, Ply, SETUP_TAG, named, ply_of};
pub(crate) use lexer::{marker_of, opens_with_bracketed_part};
pub(crate) use marks::nag;

use super::draft::Draft;
use crate::games::core::{Closing, Sheet, Syntax};
use crate::input::Page;
use crate::record::rule;
use crate::record::{Claim, Fault, MAX_RECORD_BYTES, Record, Span, Tags};
use cursor::Cursor;
use lexer::{Kind, Lexer};
use movetext::{Movetext, Setting, Stop};
use split::Extent;
use tag::{Form, Tag};

/// The most tags, comments and marks that one game may have.
const MAX_NOTES: usize = 500_000;
/// Servers write about so many.
const USUAL_TAGS: usize = 24;
/// After so many warnings of one kind about a game's text, no more are kept.
const MAX_WARNINGS: usize = 100;
/// How league files write a game that was awarded, or a penalty.
const FORFEITS: [&str; 14] = [
    "+:-", "-:+", "-:-", "+--", "--+", "---", "1F-0F", "0F-1F", "0F-0F", "0.5-0", "0-0.5", "½-0",
    "0-½", "0-1/2",
];

/// How many drafts a page has.
pub(crate) fn count(page: &Page) -> usize {
    split::extents(page.text.as_bytes(), 0).count()
}

/// The games in a stretch of a page that is all PGN.
pub(crate) fn drafts(page: &Page, span: Span) -> Vec<Draft> {
    each_draft(page, span).collect()
}

/// Likewise, each read only when it is taken.
pub(super) fn each_draft(page: &Page, span: Span) -> impl Iterator<Item = Draft> {
    let text = &page.text[..span.end];
    let mut cursor = Cursor::default();
    let extents = split::extents(text.as_bytes(), span.start);
    extents.map(move |extent| draft_of(text, extent, &mut cursor))
}

/// One that passes a limit says so.
fn draft_of(text: &str, extent: Extent, cursor: &mut Cursor) -> Draft {
    draft(text, &extent, cursor).unwrap_or_else(|limit| Draft {
        record: Record::unknown(),
        span: extent.game,
        refusal: Some(limit),
        ..Draft::default()
    })
}

fn draft(text: &str, extent: &Extent, cursor: &mut Cursor) -> Result<Draft, String> {
    if extent.whole.len() > MAX_RECORD_BYTES {
        return Err(crate::record::limits::too_long());
    }
    let mut record = Record { tags: Tags::with_capacity(USUAL_TAGS), ..Record::unknown() };
    let start = read_tags(&text[..extent.whole.end], extent.whole.start, &mut record)?;
    let tags = record.tags.clone();
    record.setup = tags.get(SETUP_TAG).map(|setup| setup.replace("\\n", "\n"));
    let named = header::named(tags.get("Variant"), tags.get("FEN"));
    let result_tag = tags.get("Result");
    let is_scored = matches!(result_tag.and_then(Closing::parse), Some(Closing::Score(_)));
    let orthodox = named.map_or(!is_scored, |name| [CHESS, header::CHESS960].contains(&name));
    let is_chess = orthodox || named.is_some_and(|name| name.to_lowercase().contains(CHESS));
    let setting = Setting { orthodox, is_chess, first_ply: header::first_ply(&tags), result_tag };
    let ruling = ruling(&text[..extent.game.end], result_tag.filter(|_| !is_scored));
    let end = ruling.filter(|at| *at >= start && !ends_in_comment(text, start..extent.game.end));
    let mut moves =
        read_moves(text, start..end.unwrap_or(extent.whole.end), setting, cursor, &mut record)?;
    record.comments.append(&mut moves.comments);
    record.warnings.append(&mut moves.warnings);
    if record.broken.is_none() && end.is_none() {
        settle_result(text, moves.marker, extent.game.clone(), is_scored, &mut record);
    }
    if let Some((fault, rest)) = moves.noted.filter(|_| record.broken.is_none()) {
        (record.broken, record.remainder) = (Some(fault), rest);
    }
    let sheet = Sheet { rows: moves.rows, syntax: Syntax::Pgn, ..Sheet::default() };
    Ok(Draft {
        record,
        sheet,
        span: extent.game.clone(),
        named: named.map(str::to_owned),
        refusal: None,
        ..Draft::default()
    })
}

/// Where a result begins that no play gives, if the game ends in one: a forfeit, or whatever else
/// the Result tag says.
fn ruling(game: &str, result_tag: Option<&str>) -> Option<usize> {
    let is_unusual = |tag: &&str| {
        !tag.is_empty() && marker_of(tag).is_none() && !tag.contains(char::is_lowercase)
    };
    FORFEITS.into_iter().chain(result_tag.filter(is_unusual)).find_map(|result| {
        game.strip_suffix(result).filter(|it| it.ends_with(char::is_whitespace)).map(str::len)
    })
}

fn ends_in_comment(text: &str, span: Span) -> bool {
    let last = Lexer::new(&text.as_bytes()[..span.end], span.start).last();
    last.is_some_and(|token| matches!(token.kind, Kind::Comment(_) | Kind::Unclosed))
}

/// Reads the tags and the comments among them, and returns where the move text begins.
fn read_tags(text: &str, start: usize, record: &mut Record) -> Result<usize, String> {
    let (mut end, mut comments_before_end) = (start, 0);
    for (count, token) in Lexer::new(text.as_bytes(), start).enumerate() {
        match token.kind {
            _ if count > MAX_NOTES => return Err(movetext::too_many_notes()),
            Kind::Comment(inner) => record.comments.push(text[inner].trim().to_owned()),
            Kind::Tag(tag) => {
                (end, comments_before_end) = (token.span.end, record.comments.len());
                add_tag(text, &tag, token.span, record);
            }
            _ => break,
        }
    }
    record.comments.truncate(comments_before_end);
    Ok(end)
}

fn add_tag(text: &str, tag: &Tag, span: Span, record: &mut Record) {
    let Some((name, mut value)) = header::tidied(text[tag.name.clone()].trim(), tag.value(text))
    else {
        return;
    };
    if let Some(marker) = (name == "Result").then(|| marker_of(&value.replace(' ', ""))).flatten() {
        value = marker.to_owned();
    }
    let warning = match record.tags.get(name) {
        Some(old) => Some((
            rule::REPEATED_TAG,
            format!("the {name} tag is repeated: this one replaces \"{old}\""),
        )),
        None if tag.form == Form::Unquoted => Some((
            rule::TAG_SYNTAX,
            format!("the value of the {name} tag needs straight double quotes"),
        )),
        None => None,
    };
    if let Some((rule, message)) = warning.filter(|_| record.warnings.len() < MAX_WARNINGS) {
        record.warnings.push(Fault::at(span.clone(), &text[span], rule, message));
    }
    record.tags.insert(name, value);
}

/// Reads the moves up to any break, which it notes in the record.
fn read_moves(
    text: &str,
    span: Span,
    setting: Setting,
    cursor: &mut Cursor,
    record: &mut Record,
) -> Result<Movetext, String> {
    cursor.advance(text, span.start);
    let mut end = span.end;
    loop {
        match movetext::read(text, span.start..end, setting, &mut cursor.clone()) {
            Ok(moves) => {
                if let Some(fault) = &mut record.broken {
                    fault.turn = moves.rows.iter().map(|row| row.words.len()).sum::<usize>() + 1;
                    record.remainder = Some(text[end..span.end].to_owned());
                }
                return Ok(moves);
            }
            Err(Stop::Limit(limit)) => return Err(limit),
            // A break can come to light well after its place, so the valid part is read anew.
            Err(Stop::Broken { from, fault }) => (end, record.broken) = (from, Some(*fault)),
        }
    }
}

/// Makes a claim of the result marker, unless it is at odds with the tag, which then stands.
fn settle_result(
    text: &str,
    marker: Option<(String, Span)>,
    game: Span,
    is_scored: bool,
    record: &mut Record,
) {
    let Some((marker, span)) = marker else {
        if !is_scored {
            let last_word =
                text[game.clone()].rsplit(char::is_whitespace).next().unwrap_or_default();
            let message = "the game ends without a result marker";
            record.warnings.push(Fault::at(
                game.end - last_word.len()..game.end,
                last_word,
                rule::MISSING_RESULT,
                message,
            ));
        }
        return;
    };
    let is_result = |text: &&str| marker_of(text).is_some();
    match record
        .tags
        .get("Result")
        .filter(is_result)
        .filter(|tag| *tag != marker && is_result(&&*marker))
    {
        Some(tag) => {
            let message = format!(
                "the moves end in `{marker}`, but the Result tag says `{tag}`: the tag stands"
            );
            record.warnings.push(Fault::at(
                span.clone(),
                &text[span],
                rule::RESULT_MISMATCH,
                message,
            ));
        }
        None if marker == "*" => {}
        None => record.claims.push(Claim { span: Some(span), ..Claim::new(marker) }),
    }
}
