//! HTML as a browser lays it out.

mod columns;
mod css;
mod declared;
mod extent;
mod inline;
mod layout;
mod references;
mod style;
mod table;
mod tokens;
mod typesetter;

pub(super) use declared::{charset_of_page, charset_of_xml, value_after};
pub(super) use inline::picture;
pub(super) use references::{escape, reference, resolve, resolved};
use style::Role;
pub(super) use tokens::{Tag, Token, Tokens};

use super::text::{Text, is_blank, lines};
use super::{markdown, shortcodes};

/// How much of a text tells whether it is HTML.
const SAMPLE: usize = 1 << 20;

/// What becomes of white space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flow {
    /// Each run is one space.
    #[default]
    Collapsed,
    /// Line ends are kept, and other runs collapse.
    Lines,
    /// All is kept, as in `<pre>`.
    Preserved,
    /// Typed text with some tags in it: all is kept, but for a line end that a tag has just made.
    Typed,
}

pub(super) fn lay_out(text: Text<'_>, flow: Flow) -> Text<'_> {
    lay_out_tokens(text, flow, |source| match flow {
        Flow::Typed => Tokens::typed(source),
        _ => Tokens::html(source),
    })
}

/// For markup that stands within XML, and so may have prefixes and CDATA sections.
pub(super) fn lay_out_xhtml(text: Text<'_>) -> Text<'_> {
    let flow = if has_line_tags(Tokens::xml(text.bytes())) { Flow::Collapsed } else { Flow::Typed };
    lay_out_tokens(text, flow, |source| Tokens::xml(source))
}

fn lay_out_tokens(text: Text<'_>, flow: Flow, tokens: impl Fn(&[u8]) -> Tokens) -> Text<'_> {
    let mut cells = Vec::new();
    let text = text.rewrite(|source, writer| {
        let markup;
        (markup, cells) = layout::Layout::run(source, tokens(source), writer, flow);
        markup
    });
    shortcodes::strip(columns::set_side_by_side(text, &cells))
}

/// How to lay out a text of unknown kind; `None` if it is not HTML.
pub(super) fn flow_of(text: &[u8]) -> Option<Flow> {
    let text = text.trim_ascii_start();
    let sample = &text[..text.len().min(SAMPLE)];
    let first = Tokens::html(text).first_tag();
    let is_page =
        |tag: &Tag| ["html", "head", "body", "title", "meta"].iter().any(|name| tag.is(name));
    let has_doctype =
        sample.get(..14).is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html"));
    if has_doctype || first.as_ref().is_some_and(is_page) {
        return Some(Flow::Collapsed);
    }
    let census = Census::of(sample);
    let opens_with_tag = first.is_some_and(|tag| Role::of(&tag).is_some());
    if census.line_tags + census.end_tags == 0 && !opens_with_tag
        || markdown::is_markdown(sample)
            && (!census.makes_lines() || sample.starts_with(b"#") || sample.starts_with(b"---"))
    {
        return None;
    }
    if census.makes_lines() || census.has_body || opens_with_tag && census.line_tags > 1 {
        return Some(Flow::Collapsed);
    }
    if !opens_with_tag && markdown::has_own_marks(sample) {
        return None;
    }
    // A lone `<b>` or `<p>` may be a piece in a diagram.
    (census.end_tags > 0 || opens_with_tag && text.len() > SAMPLE).then_some(Flow::Typed)
}

pub(super) fn has_line_tags(mut tokens: Tokens) -> bool {
    std::iter::from_fn(|| tokens.next_tag()).any(|tag| Role::of(&tag).is_some_and(Role::ends_line))
}

/// Where the markup ends that begins at an offset of typed text, if it plainly is some, and what
/// it shows.
pub(super) fn shown_in_text(text: &[u8], at: usize) -> Option<(usize, String)> {
    let (before, source) = text.split_at(at);
    let Some(Token::Tag(tag)) = Tokens::typed(source).next() else { return None };
    (tag.span.start == 0).then_some(())?;
    let struck =
        || inline::is_struck(&tag).then(|| inline::Phrase::of(&tag, source))?.map(|it| it.end);
    let left_out =
        (!tag.is_end).then(|| inline::footnote_end(&tag, source, before).or_else(struck));
    let shown = match Role::of(&tag) {
        Some(Role::Cell) => Some(" ".to_owned()),
        Some(role) if role.ends_line() => Some("\n".to_owned()),
        _ => inline::figurine(&tag, &source[tag.span.end..]),
    };
    Some((at + left_out.flatten().unwrap_or(tag.span.end), shown.unwrap_or_default()))
}

/// Counts of a text's tags and typed line ends, which tell HTML from plain text.
#[derive(Default)]
struct Census {
    line_tags: usize,
    end_tags: usize,
    /// Line ends that follow text and are outside `<pre>`: a browser would lose them.
    typed_lines: usize,
    has_body: bool,
}

impl Census {
    fn of(sample: &[u8]) -> Self {
        let (mut census, mut is_in_pre) = (Self::default(), false);
        for token in Tokens::typed(sample) {
            match token {
                Token::Tag(tag) => {
                    let Some(role) = Role::of(&tag) else { continue };
                    let is_glyph = tag.span.len() == 3 && !opens_line(&sample[..tag.span.start]);
                    census.line_tags += usize::from(role.ends_line() && !is_glyph);
                    census.end_tags += usize::from(tag.is_end);
                    census.has_body |= tag.is("body") && tag.is_end;
                    is_in_pre = if role == Role::Preformatted { !tag.is_end } else { is_in_pre };
                }
                Token::Text(range) if !is_in_pre => {
                    let typed = lines(&sample[range]).filter(|line| line.next > line.end());
                    census.typed_lines += typed.filter(|line| !is_blank(line.bytes)).count();
                }
                _ => {}
            }
        }
        census
    }

    /// Whether tags, not line ends, make the lines.
    fn makes_lines(&self) -> bool {
        self.line_tags > 0 && self.line_tags >= self.typed_lines
    }
}

fn opens_line(before: &[u8]) -> bool {
    matches!(before.last(), None | Some(b'\n' | b'>'))
}

/// An attribute's number, as a browser reads it: the leading digits, whatever follows them.
fn number(tag: &Tag, attribute: &str) -> Option<i64> {
    let value = tag.attribute(attribute)?.trim_ascii_start();
    let sign = usize::from(matches!(value.first(), Some(b'+' | b'-')));
    let digits = value[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&value[..sign + digits]).ok()?.parse().ok()
}

/// How many characters begin in some bytes of UTF-8.
fn width(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !matches!(**byte, 0x80..=0xBF)).count()
}
