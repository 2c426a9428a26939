//! A book's text outside its rows: headings, captions, players, notes and quoted moves.

use memchr::memmem;

use super::printed::number;
use crate::games::chess::BookMove;
use crate::games::core::closing_at;
use crate::read::page::vocabulary::is_one_of;
use crate::record::{Span, offset_in};

/// The words of the headings that end a game.
const DIVISIONS: [&str; 10] = [
    "game",
    "games",
    "variation",
    "example",
    "problem",
    "chapter",
    "part",
    "lesson",
    "ending",
    "solution",
];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
const CAPTIONS: [&str; 6] = ["diagram", "diag", "no", "problem", "position", "fig"];
/// Words above a table that cast doubt on its beginning at the usual start.
const DOUBTS: [&str; 9] = [
    "illustration",
    "position",
    "diag",
    "odds",
    "ending",
    "end-game",
    "problem",
    "to play",
    "to move",
];

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a text has what transcribers put for a book's pictures, footnotes, pages or boards.
pub(crate) fn is_transcribed(text: &str) -> bool {
    let has = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    let is_page_mark = |at: usize| {
        let rest = text[at + 3..].trim_start_matches(|c: char| c.is_ascii_digit());
        rest.starts_with("}\n\n") && rest.len() < text.len() - at - 3
    };
    ["[Illustration", "[Footnote ", "| K*|", "| #K |"].into_iter().any(has)
        || memmem::find_iter(text.as_bytes(), "\n\n{").any(is_page_mark)
}

/// The number of a line that is only `Diag. 100`, `No. 5.` or `PROBLEM 3.`
pub(in crate::read::page) fn caption_number(line: &str) -> Option<u32> {
    let words: Vec<&str> = words(line).take(4).collect();
    let (number, names) = words.split_last().filter(|(_, names)| (1..=2).contains(&names.len()))?;
    let number = number.trim_end_matches(char::is_alphabetic).parse().ok()?;
    names.iter().all(|name| is_one_of(&CAPTIONS, name)).then_some(number)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Game,
    /// `VARIATION` or `(A.)`, over a side line of the game above.
    SideLine,
    /// Of a chapter, an example or the like.
    Division,
    /// Any other line in capitals, which may be no more than the head of a page.
    Capitals,
}

/// What the first line of a paragraph is the heading of, if it is one.
pub(super) fn heading(line: &str) -> Option<Heading> {
    let line = line.trim().trim_matches('_');
    if matches!(line.as_bytes(), [b'(', b'A'..=b'Z', b'.', b')'] | [b'(', b'A'..=b'Z', b')']) {
        return Some(Heading::SideLine);
    }
    let is_capitals = |word: &str| !word.contains(char::is_lowercase);
    let is_short = words(line).nth(4).is_none() && line.starts_with(char::is_uppercase);
    let is_counted = words(line).nth(1).is_some_and(|it| it == "No" || is_capitals(it))
        && line.split(['.', ':', '-', '—', ',']).next().is_some_and(|it| words(it).count() <= 3);
    let division = words(line).take(3).zip(0..).find(|(word, at)| {
        let is_name = word.starts_with(char::is_uppercase) && (is_short || *at == 0 && is_counted);
        is_one_of(&DIVISIONS, word) && (is_capitals(word) || is_name)
    });
    match division {
        _ if closing_at(&[words(line).next()?]).is_some() => None,
        Some((word, _)) if is_one_of(&["game"], word) && !casts_doubt(line) => Some(Heading::Game),
        Some((word, _)) if is_one_of(&["variation"], word) => Some(Heading::SideLine),
        Some(_) => Some(Heading::Division),
        None => {
            let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 3;
            (is_capitals(line) && words(line).any(is_word)).then_some(Heading::Capitals)
        }
    }
}

pub(in crate::read::page) fn names_a_game(line: &str) -> bool {
    heading(line) == Some(Heading::Game)
}

/// A heading as the name of an event. A long one runs on into a paragraph, which is left out.
pub(super) fn event(heading: &str) -> &str {
    let end = heading.find("--").or(heading.find(". ")).filter(|_| heading.len() > 120);
    heading[..end.unwrap_or(heading.len())].trim_end_matches(['.', ','])
}

/// The number of the last diagram that a sentence refers to.
pub(super) fn reference(line: &str) -> Option<u32> {
    let pairs = words(line).zip(words(line).skip(1));
    let named = pairs.filter(|(name, _)| is_one_of(&CAPTIONS[..2], name));
    named.filter_map(|(_, number)| number.parse().ok()).last()
}

/// The names that stand far apart on a line, as they do over two columns.
pub(super) fn column_heads(line: &str) -> Option<[String; 2]> {
    let (left, right) = line.trim().split_once("   ")?;
    let name = |text: &str| {
        let text = text.trim().trim_matches(['(', ')', '_']).trim_end_matches('.');
        let is_name = text.starts_with(char::is_uppercase) && !text.contains("   ");
        (is_name && words(text).count() <= 5 && !text.contains(char::is_numeric))
            .then(|| text.to_owned())
    };
    Some([name(left)?, name(right)?])
}

pub(super) fn casts_doubt(line: &str) -> bool {
    let line = line.to_lowercase();
    DOUBTS.iter().any(|word| line.contains(word))
}

/// White's and Black's names, if a line has them or only heads the columns: `WHITE. (Mr. S.)
/// BLACK. (Mr. R.)`, `White: D. Janowski. Black: J. R. Capablanca.` A name may be empty.
pub(super) fn players(line: &str) -> Option<[String; 2]> {
    let line = line.trim();
    let lower = line.to_ascii_lowercase();
    let (white, black) = (lower.find("white")?, lower.find("black")?);
    let name = |text: &str| {
        let text =
            text.trim_matches([' ', '\t', ':', '_', ',', '-']).trim_start_matches(['.', ' ']);
        let text = text.strip_suffix(" v.").or(text.strip_suffix(" vs.")).unwrap_or(text);
        let text =
            text.trim_end_matches('.').trim().trim_start_matches('(').trim_end_matches([')', '.']);
        let is_initial = text.rsplit([' ', '.']).next().is_some_and(|last| last.len() == 1);
        let is_name =
            words(text).all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase));
        let is_heads = words(text).all(|word| is_one_of(&["white", "black"], word));
        let stop = if is_initial { "." } else { "" };
        (is_name && text.len() < 60)
            .then(|| if is_heads { String::new() } else { format!("{text}{stop}") })
    };
    let (first, second) = (white.min(black), white.max(black));
    let mut names = [name(&line[first + 5..second])?, name(&line[second + 5..])?];
    names.rotate_left(usize::from(black < white));
    (first <= 1).then_some(names)
}

/// The place and the year of a line such as `(Havana, 1913)`.
pub(in crate::read::page) fn occasion(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim().strip_prefix('(')?.trim_end_matches('.').strip_suffix(')')?;
    let (place, year) = inside.trim_end_matches('.').rsplit_once(' ')?;
    matches!(year.parse(), Ok(1400..=2100)).then_some((place.trim_end_matches(','), year))
}

/// Where the bracket closes with which a text begins. Brackets of its kind may nest.
pub(in crate::read::page) fn closing_bracket(text: &str) -> Option<usize> {
    let (open, close) = BRACKETS.into_iter().find(|(open, _)| text.starts_with(*open))?;
    let mut depth = 0;
    text.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    })
}

/// A note or a remark on one line, without its brackets and the marks of pages and pictures.
pub(crate) fn as_comment(text: &str) -> String {
    let is_mark = |word: &&str| {
        let is_page = word.starts_with('{') && word.trim_matches(['{', '}']).parse::<u32>().is_ok();
        is_page || matches!(*word, "[Illustration]" | "/*" | "*/")
    };
    let words: Vec<&str> = text.split_whitespace().filter(|word| !is_mark(word)).collect();
    let text = words.join(" ");
    let inside = BRACKETS.iter().find_map(|(open, close)| {
        text.strip_prefix(*open)?.strip_suffix(*close).filter(|inside| !inside.contains(*close))
    });
    inside.map_or_else(|| text.clone(), str::to_owned)
}

/// The words with which a short remark claims a result, and whether they are all of it.
pub(super) fn closing_words(text: &str, remark: &Span) -> Option<(Span, bool)> {
    let remark = text[remark.clone()].split('[').next()?;
    let words: Vec<&str> = remark.split_whitespace().take(8).collect();
    let is_plain = words.len() < 8 && moves_in(remark).next().is_none() && !remark.contains("If ");
    let closes =
        |at: &usize| closing_at(&words[*at..]).is_some_and(|(_, used)| at + used == words.len());
    let first = (0..words.len()).find(closes).filter(|_| is_plain)?;
    // In `Tarrasch won` the winner need not be the one who moved last.
    let is_named = first > 0 && words[first].starts_with("w") && !words[first].starts_with("wh");
    let start = offset_in(text, words[first]);
    let end = offset_in(text, remark) + remark.trim_end().len();
    (!is_named).then_some((start..end, first == 0))
}

/// Each move that a text quotes, with its offset.
pub(crate) fn moves_in(text: &str) -> impl Iterator<Item = (usize, BookMove)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += text[at..].find(|c: char| c.is_ascii_uppercase() || c == 'o')?;
            let is_start = !text[..at].ends_with(char::is_alphabetic);
            let found = is_start.then(|| BookMove::opening(&text[at..])).flatten();
            let is_whole =
                |it: &BookMove| !text[at + it.length..].starts_with(char::is_alphanumeric);
            let (start, found) = (at, found.filter(is_whole));
            at += found.map_or(1, |it| it.length);
            if let Some(found) = found {
                return Some((start, found));
            }
        }
    })
}

/// The numbers in a text that have a move after them: each one's offset and value, and the move.
pub(super) fn numbered_moves(text: &str) -> impl Iterator<Item = (usize, u32, BookMove)> {
    text.match_indices(|c: char| c.is_ascii_digit()).filter_map(|(at, _)| {
        let at = at - usize::from(text[..at].ends_with('('));
        (!text[..at].ends_with(char::is_alphanumeric)).then_some(())?;
        let (value, length) = number(&text[at..])?;
        let near = &text[at + length..text.floor_char_boundary(at + length + 120)];
        Some((
            at,
            value,
            BookMove::opening(near.trim_start_matches(['.', '…', ',', ' ', '\t', '\n', '\u{a0}']))?,
        ))
    })
}
