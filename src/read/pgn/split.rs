//! Where one game ends and the next begins.

use std::collections::HashSet;

use super::lexer::{Gap, Kind, Lexer, Token};
use super::tag::Form;
use crate::read::page::has_move_shape;
use crate::record::Span;

/// One game's text.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// From its first tag or move to its last token.
    pub game: Span,
    /// The same with the comments around it that belong to it.
    pub whole: Span,
}

/// The games from `start` on. Prose between them is passed over.
pub(super) fn extents(text: &[u8], start: usize) -> impl Iterator<Item = Extent> {
    let mut lexer = Lexer::new(text, start);
    std::iter::from_fn(move || next_extent(&mut lexer))
}

/// The first game from `start` on, and where the second begins, with its comments.
pub(super) fn first_and_next(text: &[u8], start: usize) -> (Option<Extent>, Option<usize>) {
    let mut lexer = Lexer::new(text, start);
    (next_extent(&mut lexer), find_start(&mut lexer).map(|(lead, _)| lead))
}

fn next_extent(lexer: &mut Lexer) -> Option<Extent> {
    let (lead, start) = find_start(lexer)?;
    lexer.at = start;
    let (end, has_result) = find_end(lexer);
    lexer.at = if has_result { end_of_afterword(Lexer::new(lexer.text, end)) } else { end };
    Some(Extent { game: start..end, whole: lead..lexer.at })
}

/// Where the comments before the next game begin, and where it does.
fn find_start(lexer: &mut Lexer) -> Option<(usize, usize)> {
    let (mut lead, mut in_prose) = (None, false);
    loop {
        let token = lexer.next()?;
        let from_here = Lexer::new(lexer.text, token.span.start);
        let begins = match &token.kind {
            Kind::Comment(_) => {
                lead.get_or_insert(token.span.start);
                continue;
            }
            Kind::Unclosed => !in_prose || holds_moves(&lexer.text[token.span.clone()]),
            Kind::Tag(tag) if tag.form == Form::Unquoted => opens_tags(lexer.clone()),
            Kind::Tag(_) => true,
            Kind::Number { .. } | Kind::Word => {
                opens_moves(from_here, in_prose && token.gap == Gap::Space)
            }
            _ => false,
        };
        if begins {
            return Some((lead.unwrap_or(token.span.start), token.span.start));
        }
        (lead, in_prose) = (None, true);
    }
}

fn holds_moves(text: &[u8]) -> bool {
    text.split(u8::is_ascii_whitespace).filter(|word| is_move_like(word)).nth(1).is_some()
}

/// Whether tags without quotes lead to a real one or to moves.
fn opens_tags(lexer: Lexer) -> bool {
    let text = lexer.text;
    let is_unquoted =
        |token: &Token| matches!(&token.kind, Kind::Tag(tag) if tag.form == Form::Unquoted);
    lexer.take(32).find(|token| !is_unquoted(token)).is_some_and(|token| {
        matches!(token.kind, Kind::Tag(_)) || opens_moves(Lexer::new(text, token.span.start), false)
    })
}

/// Whether a game without tags begins here, and not a sentence that mentions a move.
fn opens_moves(lexer: Lexer, in_sentence: bool) -> bool {
    let text = lexer.text;
    let mut tokens = lexer.take(16).peekable();
    let from_one = matches!(tokens.peek(), Some(Token { kind: Kind::Number { value: 1, .. }, .. }));
    let mut words = tokens.filter(|token| match token.kind {
        Kind::Word => !matches!(text[token.span.start], b'$' | b'!' | b'?'),
        Kind::Comment(_) | Kind::Dots(_) | Kind::Number { .. } | Kind::Open => false,
        _ => true,
    });
    let is_move =
        |token: &Token| token.kind == Kind::Word && is_move_like(&text[token.span.clone()]);
    let (first, second) = (words.next(), words.next());
    let first_is_move = first.as_ref().is_some_and(is_move);
    match second {
        Some(second) if in_sentence => from_one && first_is_move && is_move(&second),
        _ if in_sentence => false,
        Some(second) if is_move(&second) => first_is_move || from_one,
        Some(second) if second.kind == Kind::Word => first_is_move && from_one,
        _ => first_is_move,
    }
}

fn is_move_like(word: &[u8]) -> bool {
    word.starts_with(b"O-O") || has_move_shape(&String::from_utf8_lossy(word))
}

/// Where the game ends, and whether at a result marker.
fn find_end(lexer: &mut Lexer) -> (usize, bool) {
    let (mut names, mut in_moves, mut depth, mut end) =
        (HashSet::<&[u8]>::new(), false, 0_usize, lexer.at);
    // Names are hashed only once a blank line makes it matter.
    let mut latest = Vec::with_capacity(24);
    let (start, mut plain_until, mut is_cut_off) = (lexer.at, 0, false);
    while let Some(token) = lexer.next() {
        match &token.kind {
            Kind::Tag(tag) if in_moves && tag.form == Form::Unquoted => {
                if token.gap == Gap::BlankLine && opens_tags(lexer.clone()) {
                    break;
                }
            }
            Kind::Tag(_) if in_moves => break,
            Kind::Tag(tag) => {
                let name = &lexer.text[tag.name.clone()];
                if token.gap == Gap::BlankLine {
                    names.extend(latest.drain(..));
                    if names.contains(&name) {
                        break;
                    }
                }
                // A file that breaks off among its tags may be joined to the next.
                let begins_another = || match lexer.clone().next() {
                    Some(Token { kind: Kind::Tag(next), span, .. }) => {
                        let both = &lexer.text[token.span.start..span.end];
                        latest.get(1) == Some(&&lexer.text[next.name])
                            && !lexer.text[start..].starts_with(both)
                    }
                    _ => false,
                };
                if latest.first() == Some(&name) && (is_cut_off || begins_another()) {
                    break;
                }
                is_cut_off = lexer.text[token.span.end - 1] != b']';
                latest.push(name);
            }
            Kind::Comment(_) => {}
            Kind::Unclosed => return (token.span.end, false),
            Kind::Result(_) if depth == 0 || !closes_variation(lexer) => {
                return (token.span.end, true);
            }
            kind => {
                in_moves = true;
                depth += usize::from(*kind == Kind::Open);
                depth = depth.saturating_sub(usize::from(*kind == Kind::Close));
                if lexer.at > plain_until {
                    plain_until = lexer.skip_plain_words();
                }
            }
        }
        end = token.span.end;
    }
    (end, false)
}

/// Whether a `)` comes next, so that the result just read is a variation's.
pub(super) fn closes_variation(lexer: &Lexer) -> bool {
    lexer.peek_past_comments().is_some_and(|token| token.kind == Kind::Close)
}

/// The end of the comments that follow a result and are not the next game's: those on its line,
/// those that a blank line separates from what follows but not from the result, and the file's last.
fn end_of_afterword(lexer: Lexer) -> usize {
    let (mut kept, mut seen, mut widest) = (lexer.at, lexer.at, Gap::Space);
    for token in lexer {
        if token.gap == Gap::BlankLine && widest < Gap::BlankLine {
            kept = seen;
        }
        widest = widest.max(token.gap);
        if !matches!(token.kind, Kind::Comment(_)) {
            return kept;
        }
        seen = token.span.end;
        if widest == Gap::Space {
            kept = seen;
        }
    }
    seen
}
