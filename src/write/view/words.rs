//! A record's own words as markup: dice as dice, marks as signs, web addresses as links.

use maud::{Markup, html};

use super::marks::Mark;

/// Commands that a server writes after every move, and that nobody reads there.
const UNREAD_COMMANDS: [&str; 7] = ["clk", "emt", "eval", "csl", "cal", "timestamp", "evp"];

/// Takes the text up to the next command such as `[%roll 2 4]`, with its name and values.
fn next_command<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, command) = rest.split_once("[%")?;
    let (command, after) = command.split_once(']')?;
    let (name, values) = command.split_once(' ').unwrap_or((command, ""));
    *rest = after.strip_prefix('}').unwrap_or(after);
    Some((before.strip_suffix('{').unwrap_or(before), name, values))
}

fn dice(faces: &str) -> Markup {
    html! {
        @for face in faces.split([' ', ',']).filter(|face| !face.is_empty()) {
            @let pips = matches!(face.as_bytes(), [b'1'..=b'6']).then_some(face);
            kbd.die data-pips=[pips] { (face) }
        }
    }
}

/// A turn or a comment. It is empty if it has nothing to read.
pub(super) fn written(mut text: &str) -> Markup {
    let mut markup = html! {
        @while let Some((before, name, values)) = next_command(&mut text) {
            (before)
            @if name.eq_ignore_ascii_case("roll") {
                (dice(values))
            } @else if !UNREAD_COMMANDS.contains(&name) {
                em { (name) @if !values.is_empty() { " " (values) } }
            }
        }
        (text)
    };
    markup.0 = markup.0.trim().to_owned();
    markup
}

/// The marks that stand close behind their move.
pub(super) fn signs(marks: &[Mark]) -> Markup {
    html! {
        @for mark in marks { @if let Mark::Sign(sign, meaning) = mark {
            @if !sign.starts_with(['!', '?']) { "\u{202f}" }
            @if let Some(meaning) = meaning { abbr title=(meaning) { (sign) } } @else { (sign) }
        } }
    }
}

/// The other marks, and the comments.
pub(super) fn remarks(marks: &[Mark], comments: &[String]) -> Option<Markup> {
    let worded = marks.iter().filter_map(|mark| match mark {
        Mark::Words(words) => Some(html! { em { (words) } }),
        Mark::Sign(..) => None,
    });
    let all = worded.chain(comments.iter().map(|comment| written(comment)));
    let all: Vec<String> = all.map(Markup::into_string).filter(|it| !it.is_empty()).collect();
    (!all.is_empty()).then(|| maud::PreEscaped(all.join(" ")))
}

/// A message, with what it has in backticks set as code.
pub(super) fn worded(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// An address of any other kind could run a script, or open a file of the reader's.
pub(super) fn is_web_address(word: &str) -> bool {
    let is_web = |(scheme, rest): (&str, &str)| {
        ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)) && !rest.is_empty()
    };
    word.split_once("://").is_some_and(is_web)
        && !word.contains(|c: char| c.is_whitespace() || c.is_control())
}

pub(super) fn linked(text: &str) -> Markup {
    html! {
        @for piece in text.split_inclusive(' ') {
            @let word = piece.trim_end_matches([' ', ',', ';']);
            @if is_web_address(word) { a href=(word) { (word) } (piece[word.len()..]) } @else { (piece) }
        }
    }
}
