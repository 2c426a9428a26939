//! Moves that are written with spaces inside: `N f3`, `e2 - e4`, `Bxf7 dis ch`.

use super::lexer::{DASHES, TAKES, figurine};
use super::marks::is_older_mark;
use crate::games::core::{Sheet, Word};
use crate::record::{Fault, Span, rule};

/// Whether a word is only a piece's letter or figurine.
fn is_lone_piece(word: &str) -> bool {
    let mut letters = word.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
    let is_piece = letters.next().is_some_and(|c| c.is_uppercase() || figurine(c).is_some());
    is_piece && letters.next().is_none() || matches!(word, "Кр" | "Kp")
}

fn is_one_of(signs: &str, word: &str) -> bool {
    word.parse().is_ok_and(|sign: char| signs.contains(sign))
}

fn is_joint(word: &str) -> bool {
    is_one_of(DASHES, word) || is_one_of(TAKES, word)
}

/// Whether a word could be a pawn's move, as what follows a piece's letter is.
pub(crate) fn lacks_piece(word: &str) -> bool {
    word.starts_with(char::is_lowercase) && word.contains(|c: char| c.is_ascii_digit())
}

/// Whether two words are parts of `O - O`, or of an `O-O` that a line's end has broken.
fn continues_castling(before: &str, word: &str) -> bool {
    let is_dash = |c: char| DASHES.contains(c);
    let is_part =
        |text: &str| text.chars().all(|c| matches!(c, 'O' | '0' | ' ' | '+') || is_dash(c));
    let is_spaced = before.len() == 1 || before.matches(' ').count() == 2;
    before.starts_with(['O', '0'])
        && is_part(before)
        && is_part(word)
        && (before.ends_with(is_dash) || is_spaced && word.starts_with(is_dash))
}

/// Whether a word is more of the move that `before` begins.
pub(crate) fn continues_move(before: &str, word: &str) -> bool {
    let is_open = || is_lone_piece(before) || before.rsplit(' ').next().is_some_and(is_joint);
    is_older_mark(word)
        || is_joint(word)
        || lacks_piece(word) && is_open()
        || continues_castling(before, word)
}

/// Whether a game with these words sets its pieces' letters apart, so that `N` is no novelty.
pub(crate) fn sets_pieces_apart<'w>(words: impl Iterator<Item = &'w str>) -> bool {
    let mut apart = 0;
    for word in words {
        if word.strip_prefix('N').is_some_and(lacks_piece) {
            return false;
        }
        apart += usize::from(is_lone_piece(word));
    }
    apart > 1
}

/// The warning for an `N` between two moves that is not read as the knight of the `next`.
pub(crate) fn taken_for_novelty(span: Span, next: &str) -> Fault {
    let why =
        format!("this `N` is taken for the mark of a novelty: if it is a knight, write `N{next}`");
    Fault::at(span, "N", rule::LONE_LETTER, why)
}

/// Makes a mark of each `N` that follows a move, unless it is a knight.
pub(super) fn mark_novelties(sheet: &mut Sheet, warnings: &mut Vec<Fault>) {
    if sets_pieces_apart(sheet.words().map(|word| &*word.text)) {
        return;
    }
    for row in &mut sheet.rows {
        let mut words = std::mem::take(&mut row.words).into_iter().peekable();
        while let Some(word) = words.next() {
            let next = words.peek().map_or("", |next| &*next.text);
            let is_mark = word.text == "N" && !next.starts_with('x');
            let Some(before) = row.words.last_mut().filter(|it| is_mark && it.in_move_slot) else {
                row.words.push(word);
                continue;
            };
            warnings.extend(lacks_piece(next).then(|| taken_for_novelty(word.span, next)));
            before.notes.marks.push(word.text);
            before.notes.append(word.notes);
        }
    }
}

/// Whether letters such as `W` and `B` name the player of nearly every move.
fn has_labels(sheet: &Sheet) -> bool {
    let is_letter = |word: &&Word| word.text.len() == 1 && is_lone_piece(&word.text);
    let letters = || sheet.words().filter(is_letter);
    4 * letters().count() >= 3 * sheet.words().filter(|word| word.text.len() > 1).count()
        && letters().any(|word| !"KQRBNP".contains(&word.text))
}

/// Whether dashes stand within moves, as in `e2 - e4`, and not between them, as in `e4 - e5`.
fn has_inner_dashes(sheet: &Sheet) -> bool {
    let opening: Vec<&str> = sheet.words().take(2).map(|word| &*word.text).collect();
    let has_two = |words: &[Word]| matches!(words, [_, a, _, _, b, _] if is_joint(&a.text) && is_joint(&b.text));
    matches!(opening[..], [from, joint] if from.ends_with(['1', '2']) && is_joint(joint))
        || sheet.rows.iter().any(|row| has_two(&row.words))
}

/// A page's sheet with each move as one word. `only_pieces` is for a grammar that allows no spaces:
/// `N f3` is still joined, so that it is refused and not taken for the pawn's move `f3`.
pub(super) fn join_moves(sheet: &Sheet, only_pieces: bool) -> Sheet {
    let (has_labels, has_inner_dashes) = (has_labels(sheet), has_inner_dashes(sheet));
    sheet.with_words(|words| {
        let mut joined: Vec<Word> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let next = words.get(index + 1);
            let belongs = |before: &Word| match &*word.text {
                text if !before.notes.comments.is_empty()
                    || !continues_move(&before.text, text) =>
                {
                    false
                }
                text if continues_castling(&before.text, text) => true,
                _ if is_lone_piece(&before.text) && has_labels => false,
                text if lacks_piece(text) => before.in_move_slot || is_lone_piece(&before.text),
                _ if only_pieces => false,
                text if is_joint(text) => {
                    (before.in_move_slot || before.text.chars().count() == 1)
                        && (has_inner_dashes || !is_one_of(DASHES, text))
                        && next.is_some_and(|next| lacks_piece(&next.text))
                }
                // In `mate follows` it is a remark.
                _ => {
                    before.in_move_slot
                        && !word.notes.comments.iter().any(|it| it.starts_with(char::is_lowercase))
                        && next.is_none_or(|it| {
                            it.in_move_slot
                                || !it.text.starts_with(char::is_lowercase)
                                || is_older_mark(&it.text)
                        })
                }
            };
            match joined.pop_if(|before| belongs(before)) {
                Some(before) => {
                    joined.push(Word { in_move_slot: true, ..Word::join(&[before, word.clone()]) })
                }
                None => joined.push(word.clone()),
            }
        }
        joined
    })
}
