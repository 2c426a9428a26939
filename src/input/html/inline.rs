//! Inline markup that changes a move: pictures of pieces, footnote marks and struck text.

use super::references::resolved;
use super::style::Role;
use super::tokens::{Tag, Token, Tokens};

/// How far the end of an element of a few words is looked for.
const REACH: usize = 400;

const PIECES: [(&str, &str); 6] =
    [("king", "K"), ("queen", "Q"), ("rook", "R"), ("bishop", "B"), ("knight", "N"), ("pawn", "")];

/// The text to show for a picture or an icon. `after` is the source that follows its tag.
pub(super) fn figurine<'a>(tag: &Tag<'a>, after: &[u8]) -> Option<String> {
    let of_picture = |name| tag.attribute(name).filter(|_| tag.is("img"));
    let alt = tag.attribute("data-figurine").or_else(|| of_picture("alt"));
    let source = of_picture("src");
    alt.or(source)?;
    picture(&resolved(alt.unwrap_or_default()), source.unwrap_or_default(), after)
}

/// The text to show for a picture. Right before a cell it must be a piece, and dropping it would
/// make the move a pawn's: so there the file's name is tried too, and else the `alt` is kept.
pub(crate) fn picture(alt: &str, source: &[u8], after: &[u8]) -> Option<String> {
    let alt = alt.trim();
    if matches!(alt.parse(), Ok('K' | 'Q' | 'R' | 'B' | 'N' | '♔'..='♟')) {
        return Some(alt.to_owned());
    }
    let shown = first_shown(after);
    let word = shown.trim_ascii_start();
    let word = &word[..word.iter().take(6).take_while(|it| it.is_ascii_alphanumeric()).count()];
    if !matches!(word, [.., b'a'..=b'h', b'1'..=b'8']) || word[0].is_ascii_uppercase() {
        return None;
    }
    if shown[0].is_ascii_whitespace() {
        return piece_named(alt).filter(|_| alt.len() > 1).map(str::to_owned);
    }
    let file = source.rsplit(|byte| *byte == b'/').next().unwrap_or_default();
    let stem = String::from_utf8_lossy(file.split(|byte| *byte == b'.').next().unwrap_or_default());
    let piece =
        piece_named(alt).or_else(|| piece_named(&stem).filter(|_| alt.chars().count() != 1));
    piece.or(Some(alt).filter(|alt| !alt.is_empty())).map(str::to_owned)
}

/// The first text of a source, unless another picture or a new line comes before it.
fn first_shown(source: &[u8]) -> &[u8] {
    let source = &source[..source.len().min(REACH)];
    let is_passed =
        |token: &Token| matches!(token, Token::Tag(tag) if Role::of(tag) == Some(Role::Inline));
    match Tokens::html(source).find(|token| !is_passed(token)) {
        Some(Token::Text(range)) => &source[range],
        _ => b"",
    }
}

/// The letter for `Knight`, `white_knight`, `wN` or `n`.
fn piece_named(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let in_full = PIECES.iter().find(|(piece, _)| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| {
            word.strip_suffix(piece)
                .is_some_and(|side| matches!(side, "" | "w" | "b" | "white" | "black"))
        })
    });
    let initial = match name.as_bytes() {
        [initial] | [b'w' | b'b', initial] => Some(initial.to_ascii_uppercase()),
        _ => None,
    };
    let by_initial =
        || PIECES.iter().find(|(_, letter)| Some(letter.bytes().next().unwrap_or(b'P')) == initial);
    in_full.or_else(by_initial).map(|(_, letter)| *letter)
}

pub(super) fn is_struck(tag: &Tag) -> bool {
    ["del", "s", "strike"].iter().any(|name| tag.is(name))
}

/// An element of a few words within a line.
pub(super) struct Phrase {
    text: String,
    has_link: bool,
    /// Just after its end tag.
    pub end: usize,
}

impl Phrase {
    pub fn of(tag: &Tag, source: &[u8]) -> Option<Self> {
        let content = &source[tag.span.end..source.len().min(tag.span.end + REACH)];
        let (mut text, mut has_link, mut depth) = (String::new(), false, 0);
        for token in Tokens::html(content) {
            match token {
                Token::Tag(inner) if inner.name.eq_ignore_ascii_case(tag.name) => {
                    depth += if inner.is_end { -1 } else { 1 };
                    if depth > 2 {
                        break;
                    } else if depth < 0 {
                        return Some(Self { text, has_link, end: tag.span.end + inner.span.end });
                    }
                }
                Token::Tag(inner) if Role::of(&inner).is_some_and(Role::ends_line) => break,
                Token::Tag(inner) => has_link |= inner.is("a"),
                Token::Text(range) => text += &resolved(&content[range]),
                Token::Literal(_) => {}
            }
        }
        None
    }

    /// Whether it is a single character, such as a piece's before its cell.
    pub fn is_glyph(&self) -> bool {
        self.text.chars().count() <= 1
    }

    /// Whether it is a move or two, and so no whole record.
    pub fn is_aside(&self) -> bool {
        self.text.split_whitespace().count() <= 4
    }
}

/// Where the footnote mark ends that a tag begins. `before` is the text that is shown before it.
pub(super) fn footnote_end(tag: &Tag, source: &[u8], before: &[u8]) -> Option<usize> {
    // A link within the page that touches a move is a mark too: a style sheet may raise it.
    let is_link = tag.is("a")
        && before.last().is_some_and(|last| last.is_ascii_digit() || b"!?+#".contains(last))
        && tag.attribute("href").is_some_and(|target| target.starts_with(b"#"));
    let phrase = (is_link || tag.is("sup")).then(|| Phrase::of(tag, source))??;
    let (mark, after) = (phrase.text.trim(), &source[phrase.end..]);
    let is_digits =
        !mark.is_empty() && mark.chars().all(|c| c.is_ascii_digit() || ", ".contains(c));
    let is_sign = !mark.is_empty() && mark.chars().all(|c| "*†‡".contains(c));
    let is_bracketed = mark.starts_with('[')
        || mark.starts_with('(') && mark.len() <= 4 && !mark.contains(['!', '?']);
    // Raised digits may also be half of `½`, a cell's rank, or a number before its move.
    let next = resolved(&after[..after.len().min(8)]);
    let word = before.iter().rev().take(6).take_while(|byte| byte.is_ascii_alphanumeric());
    let lacks_rank = matches!(before.last(), Some(b'a'..=b'h'))
        && word.clone().count() <= 4
        && !word.clone().any(u8::is_ascii_digit);
    let is_text = next.starts_with(['/', '⁄'])
        || lacks_rank
        || word.count() == 0 && next.starts_with(char::is_alphanumeric);
    (is_digits && !is_text || is_sign || is_bracketed || phrase.has_link && mark.len() <= 3)
        .then_some(phrase.end)
}
