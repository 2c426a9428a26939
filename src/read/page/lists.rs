//! Where one list of moves without numbers ends, and the next begins.

use super::lexeme::Lexeme;
use super::run::closes;
use super::vocabulary::{Class, Vocabulary, cells_in};

/// So many moves, played from the start, show that a game begins.
const OPENING: usize = 6;
/// Fewer moves than this may be one row of a longer list.
const SHORTEST_LIST: usize = 4;
/// Only so many moves of each list are compared.
const SAMPLE: usize = 128;

/// The first moves of a list, with those apart that commas join or that are run together.
fn moves_of<'a>(list: &[Lexeme<'a>]) -> Vec<&'a str> {
    let parts = |word: &'a str| {
        let is_joined = cells_in(word) > 3 && !word.contains(',');
        let ends_move = move |at: &usize| {
            let (before, next) = (word.as_bytes()[at - 1], word.as_bytes().get(*at));
            next.is_none_or(|next| {
                before == b',' || is_joined && before.is_ascii_digit() && !next.is_ascii_digit()
            })
        };
        (1..=word.len()).filter(ends_move).scan(0, move |start, end| {
            let part = &word[std::mem::replace(start, end)..end];
            Some(part.trim_end_matches([',', '.']).trim_start_matches(['+', '-']))
        })
    };
    let moves = list.iter().filter(|lexeme| lexeme.is(Class::Move));
    moves
        .flat_map(|word| parts(word.token.text))
        .filter(|part| part.len() > 1)
        .take(SAMPLE)
        .collect()
}

/// Whether a line begins another game than the list above it. `is_apart` says that a blank line
/// stands between them.
pub(super) fn begins_another(
    above: &[Lexeme],
    line: &[Lexeme],
    is_apart: bool,
    vocabulary: &Vocabulary,
) -> bool {
    let (earlier, moves) = (moves_of(above), moves_of(line));
    if earlier.len().min(moves.len()) < SHORTEST_LIST {
        return false;
    }
    let shortest = earlier.len().min(moves.len());
    let is_long = shortest >= OPENING;
    // Where stones are placed, no game fills the same cells twice.
    let is_cell = |word: &&str| word.len() <= 3 && word.starts_with(char::is_lowercase);
    let repeated = moves.iter().filter(|cell| earlier.contains(cell)).count();
    let refills = is_long && moves.iter().all(is_cell) && 2 * repeated > shortest;
    closes(above.iter())
        || refills
        || (is_long || is_apart)
            && vocabulary
                .opens_a_game(&moves[..moves.len().min(OPENING)])
                .unwrap_or(is_apart && is_long)
}
