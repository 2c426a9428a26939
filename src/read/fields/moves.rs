//! Whether a field holds moves: by its name, by the notations, and by play.

use super::LIST_MARKS;
use crate::games::{Catalogue, Game, title_key};
use crate::input::sniff;

/// So many words of a field are looked at.
const SAMPLE: usize = 12;
/// The name of a field of moves has one of these words, and perhaps some of the qualifiers.
const NAMES: &str = "moves move pgn san uci lan an transcript notation history mainline";
const QUALIFIERS: &str = "game list text all full played algebraic sequence seq string str record";
/// These hold moves only beside a position.
const SOLUTIONS: [&str; 4] = ["solution", "line", "bestmove", "continuation"];
/// Games in which few moves can come first, so that legal ones are evidence.
const STRICT_GAMES: [&str; 2] = ["chess", "othello"];

/// Whether a name says that its field is a game's moves, as `game_moves` does and `legal_moves` not.
pub(super) fn is_name_of_moves(name: &str, has_position: bool) -> bool {
    let key = title_key(name);
    let (mut rest, mut is_named) = (&*key, false);
    while let Some(word) =
        NAMES.split(' ').chain(QUALIFIERS.split(' ')).find(|it| rest.starts_with(it))
    {
        is_named |= NAMES.split(' ').any(|name| name == word);
        rest = &rest[word.len()..];
    }
    is_named && rest.is_empty() || has_position && SOLUTIONS.contains(&&*key)
}

/// The first words of a text that are no numbers and stand in no comment.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let uncommented = text.split(['{', '}']).step_by(2);
    let words =
        uncommented.flat_map(|it| it.split(|c: char| c.is_whitespace() || LIST_MARKS.contains(&c)));
    let words = words.filter_map(|word| word.trim_end_matches('.').rsplit('.').next());
    words.filter(|word| word.contains(char::is_alphabetic)).take(SAMPLE)
}

fn is_pgn(text: &str) -> bool {
    sniff::opens_with_tag(text.as_bytes()) && text.contains("\"]")
}

/// Whether a text is PGN, or half of its words are moves. Only in a game that is `named` can a
/// move do without a digit.
pub(super) fn holds_moves(text: &str, named: Option<&Game>, catalogue: &Catalogue) -> bool {
    let is_move = |word: &&str| {
        let has_cell = word.starts_with("O-") || word.contains(|c: char| c.is_ascii_digit());
        named.is_some_and(|game| game.parses(word))
            || has_cell && catalogue.inferred().any(|game| game.parses(word))
    };
    is_pgn(text) || 2 * words(text).filter(is_move).count() >= words(text).count().max(1)
}

/// Whether a text is PGN, or begins with so many legal moves of a game.
pub(super) fn opens_a_game(text: &str, count: usize, catalogue: &Catalogue) -> bool {
    let mut moves: Vec<&str> = words(text).take(count).collect();
    if let [run] = moves[..] {
        moves = (0..count).filter_map(|index| run.get(2 * index..2 * index + 2)).collect();
    }
    is_pgn(text)
        || moves.len() == count
            && STRICT_GAMES
                .iter()
                .any(|id| catalogue.get(id).is_some_and(|it| it.opens_with(&moves)))
}
