//! Tells moves from prose by their look alone.

use crate::games::core::{Closing, closing_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Move,
    /// Found in rows of moves and in sentences alike.
    Neutral,
    Prose,
}

/// Words that records use between moves.
const BETWEEN_MOVES: [&str; 17] = [
    "agreed", "pass", "pa", "takes", "take", "starts", "block", "blocks", "blocker", "black",
    "white", "and", "ep", "e.p", "first", "second", "mate",
];

/// The most letters in a row that a move is known to have, as in `Nbxd7` and `abcd1`.
const MAX_LETTERS: usize = 5;

fn bare(word: &str) -> &str {
    word.trim_end_matches(['!', '?', '.', ',', ';', ':', '+', '#'])
}

/// Whether it is plainly a word of some language, and no move however garbled.
pub(super) fn is_plain_word(word: &str) -> bool {
    let letters = bare(word);
    letters.chars().count() > 3 && letters.chars().all(|c| c.is_alphabetic() || c == '\'')
}

fn is_numeric_move(word: &str) -> bool {
    let digits = |part: &str, lengths: std::ops::RangeInclusive<usize>| {
        lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    match word.split_once(['-', ':', '.', 'x']) {
        Some((cell, step)) if digits(cell, 3..=5) => digits(step, 1..=1),
        Some(_) => word.split(['-', 'x']).all(|part| digits(part, 1..=2)),
        None => {
            digits(word, 3..=3)
                || digits(word, 2..=5) && word.bytes().all(|byte| matches!(byte, b'1'..=b'3'))
        }
    }
}

/// A move of letters alone: `SE`, `-N`, `EGd`, `g@BCg`, `O-O`, `d:e`.
fn is_lettered_move(word: &str) -> bool {
    let groups: Vec<&str> =
        word.split(|c: char| !c.is_ascii_alphabetic()).filter(|group| !group.is_empty()).collect();
    let is_steps =
        groups.iter().all(|group| group.len() <= 4 && group.chars().all(|c| "NESW".contains(c)));
    let has_inner_capital = groups.iter().any(|group| {
        group.len() <= 4
            && group.chars().skip(1).any(char::is_uppercase)
            && group.chars().any(char::is_lowercase)
    });
    let is_joined = word.contains(['-', ':', ';', '@', '|'])
        && groups.iter().all(|group| group.len() <= 3)
        && (groups.len() > 1 || word.ends_with(['-', '|']));
    // `Cul-de-sac`: no move has three long parts with only hyphens between.
    let is_compound =
        groups.len() > 2 && word.split('-').all(|part| part.len() > 1 && groups.contains(&part));
    let is_pairing = !is_steps
        && !word.contains("O-O")
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    let is_initials =
        groups.len() > 1 && (is_pairing || word.contains('.') && !word.contains(".."));
    !groups.is_empty()
        && word.is_ascii()
        && !is_initials
        && !is_compound
        && !word.contains('\'')
        && (is_steps || has_inner_capital || is_joined)
}

/// A piece's route in progressive chess, which may have many letters in a row: `Qxg3fxcxg8`, `RxQxb`.
fn is_route(word: &str) -> bool {
    let is_spelled = word.chars().all(|c| {
        matches!(c, 'a'..='h' | 'x' | '1'..='8')
            || c.is_ascii_uppercase()
            || ":;,=+#.()[]/-!?".contains(c)
    });
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let takes = word.contains(['x', ':', ';'])
        && (has_digit || word.starts_with(char::is_uppercase) || word.matches('x').count() > 1);
    let has_gap = word.contains(",,") || word.contains("..") || has_digit && word.ends_with(']');
    is_spelled
        && word.starts_with(char::is_alphabetic)
        && (takes || has_gap || is_terse_route(word))
}

/// A route of bare files or ranks that spells no word: `Kb`, `Nfh`, `exd`, `Ng-3`.
fn is_terse_route(word: &str) -> bool {
    match word.as_bytes() {
        [b'A'..=b'Z', b'a'..=b'h', b'-', b'1'..=b'8'] => true,
        [b'B' | b'R', b'e'] => false,
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'a' | b'e'] => true,
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'b'..=b'd' | b'f'..=b'h', files @ ..] => {
            files.iter().all(|file| matches!(file, b'a'..=b'h'))
        }
        [b'a'..=b'h', b'x', b'a'..=b'h' | b'A'..=b'Z'] => true,
        _ => false,
    }
}

fn is_move(word: &str) -> bool {
    if is_route(word) {
        return true;
    }
    let has_cell = word
        .chars()
        .zip(word.chars().skip(1))
        .any(|(a, b)| (a.is_alphabetic() || ":x,".contains(a)) && b.is_ascii_digit());
    let has_long_word =
        word.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > MAX_LETTERS);
    let is_address = word.contains("://") || word.contains('@') && word.contains('.');
    !has_long_word
        && !is_address
        && (is_numeric_move(word)
            || has_cell && word.contains(char::is_alphabetic)
            || is_lettered_move(word))
}

/// The class of a word that follows one of class `before`.
pub(super) fn classify(word: &str, before: Option<Class>) -> Class {
    let core = bare(word);
    let is_known = BETWEEN_MOVES.iter().any(|known| core.eq_ignore_ascii_case(known));
    let is_short = core.chars().filter(|c| c.is_alphabetic()).count() <= 1;
    // A wall such as `Fik` looks like a name, but no name follows a move.
    let is_wall = matches!(core.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z'])
        && before == Some(Class::Move);
    let closes = closing_at(&[word]).is_some_and(|(closing, _)| {
        !matches!(closing, Closing::Score(_)) || !is_numeric_move(core)
    });
    if is_known || closes {
        Class::Neutral
    } else if is_wall || is_move(core) || core.contains(',') && core.split(',').any(is_move) {
        Class::Move
    } else if is_short && !(before == Some(Class::Prose) && core.contains(char::is_alphabetic)) {
        Class::Neutral
    } else {
        Class::Prose
    }
}

/// The class of each word of a row. A name before `takes`, or one that labels the moves, is no prose.
pub(super) fn classify_all<'a>(words: impl Iterator<Item = &'a str>) -> Vec<Class> {
    let (mut classes, mut is_label): (Vec<Class>, _) = (Vec::new(), false);
    for word in words {
        if let Some(name @ Class::Prose) = classes.last_mut()
            && (is_label && is_move(bare(word))
                || ["takes", "starts", "blocks"]
                    .iter()
                    .any(|verb| bare(word).eq_ignore_ascii_case(verb)))
        {
            *name = Class::Neutral;
        }
        is_label = classes.is_empty() && word.ends_with(':');
        classes.push(classify(word, classes.last().copied()));
    }
    classes
}

/// How many moves a word holds at least, since `f5d6c3` and `d3,i7` are several.
pub(super) fn moves_in(word: &str) -> usize {
    let starts = word
        .chars()
        .zip(word.chars().skip(1))
        .filter(|(a, b)| a.is_alphabetic() && b.is_ascii_digit());
    starts.count().max(1)
}
