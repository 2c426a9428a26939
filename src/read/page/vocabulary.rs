//! Which words are moves: the notations are asked, and one test of shape serves unknown games.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Lexicon;
use super::evidence::EVIDENCE;
use crate::games::Game;
use crate::games::core::{Closing, closing_at};

/// No notation is asked about a longer word.
const MAX_WORD: usize = 64;
/// How many answers of the notations are kept.
const MAX_ANSWERS: usize = 1 << 14;
/// What is tried in place of a slip: a character of each kind that moves are made of.
const STAND_INS: [&str; 6] = ["1", "4", "a", "e", "N", "O"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Move,
    /// A few letters that may be a move or a word, as `Fik` and `nw.e` are. The layout decides.
    Terse,
    /// Found in rows of moves and in sentences alike: figures, single letters, results, labels.
    Neutral,
    Prose,
}

pub(super) struct Vocabulary<'a> {
    pub lexicon: &'a dyn Lexicon,
    /// The game that the user or the nearest title names.
    pub game: Option<Arc<Game>>,
    notations: Vec<Arc<Game>>,
    answers: RefCell<HashMap<String, bool>>,
}

/// A word without the punctuation and marks that end it.
pub(super) fn bare(word: &str) -> &str {
    word.trim_end_matches(['!', '?', '.', ',', ';', ':', '+', '#'])
}

pub(super) fn letter_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty())
}

/// Whether a list has the word, in any case.
pub(super) fn is_one_of(list: &[&str], word: &str) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether it is spelled as the words of a language are, whatever a notation makes of it.
pub(super) fn is_pronounceable(word: &str) -> bool {
    let word = bare(word);
    word.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '’'))
        && !word.chars().skip(1).any(char::is_uppercase)
        && word.contains(|c: char| "aeiouyAEIOU".contains(c) || !c.is_ascii())
}

pub(super) fn is_address(word: &str) -> bool {
    word.contains("://") || word.starts_with("www.") || word.contains('@') && word.contains('.')
}

/// How many cells a word names: letters that a digit follows.
pub(super) fn cells_in(word: &str) -> usize {
    let pairs = word.chars().zip(word.chars().skip(1));
    pairs.filter(|(letter, digit)| letter.is_alphabetic() && digit.is_ascii_digit()).count()
}

/// Whether a word looks like a move of any game: it has a cell and no long word (`Hg4`), or is
/// figures that a sign joins (`16-35`).
pub(crate) fn has_move_shape(word: &str) -> bool {
    let is_word = |run: &str| {
        let length = run.chars().count();
        length > 6
            || length + usize::from(run.starts_with(char::is_uppercase)) > 5
                && is_pronounceable(run)
    };
    let is_figure = |part: &str| (1..=2).contains(&part.len()) && part.parse::<u8>().is_ok();
    let figures = || word.split(['-', 'x', '=']);
    figures().all(is_figure) && figures().count() > 1
        || cells_in(word) > 0 && !letter_runs(word).any(is_word) && !is_address(word)
}

/// Whether it is a short word of prose. `nO` is a slip for something else.
fn is_small(word: &str) -> bool {
    let is_mixed = word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase);
    !is_mixed && EVIDENCE.words.small.has(word)
}

fn is_terse(word: &str) -> bool {
    let is_short = |run: &str| run.len() <= 3 || run.len() == 4 && !is_pronounceable(run);
    let is_initials = word.contains(['.', '-'])
        && word.starts_with(char::is_uppercase)
        && !word.contains(char::is_lowercase);
    word.len() <= 16
        && word.is_ascii()
        && letter_runs(word).all(is_short)
        && !is_initials
        && !word.contains(['\'', '"'])
}

impl<'a> Vocabulary<'a> {
    pub fn new(lexicon: &'a dyn Lexicon) -> Self {
        let (games, mut names) = (lexicon.catalogue().inferred(), HashSet::new());
        let notations = games.filter(|game| names.insert(game.notation_name())).cloned().collect();
        Self { lexicon, game: lexicon.named_game(), notations, answers: RefCell::default() }
    }

    /// The title's game, and then one game of each notation.
    pub fn games(&self) -> impl Iterator<Item = &Arc<Game>> {
        self.game.iter().chain(&self.notations)
    }

    /// Whether some notation parses the word.
    pub fn parses(&self, word: &str) -> bool {
        if word.len() > MAX_WORD {
            return false;
        }
        if self.game.as_ref().is_some_and(|game| game.parses(word)) {
            return true;
        }
        let mut answers = self.answers.borrow_mut();
        if let Some(answer) = answers.get(word) {
            return *answer;
        }
        if answers.len() >= MAX_ANSWERS {
            answers.clear();
        }
        let answer = self.notations.iter().any(|game| game.parses(word));
        answers.insert(word.to_owned(), answer);
        answer
    }

    /// The class of a word. One that `follows_prose` needs more than letters to be a move.
    pub fn classify(&self, word: &str, follows_prose: bool) -> Class {
        let (core, lists) = (bare(word), &EVIDENCE.words);
        let letters = core.chars().filter(|c| c.is_alphabetic()).count();
        let closes = closing_at(&[word]).is_some_and(|(end, _)| !matches!(end, Closing::Score(_)));
        let is_word = is_pronounceable(core);
        // `1858` is a year far more often than a move in numeric notation.
        let is_figure = core.len() > 3 && letters == 0 && core.contains(|c| matches!(c, '4'..='8'));
        if closes || is_figure && core.parse::<u32>().is_ok() || lists.between_moves.has(core) {
            Class::Neutral
        } else if has_move_shape(core) {
            Class::Move
        } else if core.chars().count() <= 1 || !core.contains(char::is_alphanumeric) {
            if follows_prose && letters > 0 { Class::Prose } else { Class::Neutral }
        } else if is_word && follows_prose || is_small(core) {
            // `WE` and `NO` may be steps.
            let is_steps = !is_word && !follows_prose && !core.contains(char::is_lowercase);
            if is_steps && self.parses(core) { Class::Move } else { Class::Prose }
        } else if match &self.game {
            Some(game) if is_word => game.parses(core),
            _ => !is_word && (self.parses(core) || core != word && self.parses(word)),
        } {
            Class::Move
        } else if letters == 0 {
            Class::Neutral
        } else if is_terse(core) && !follows_prose {
            Class::Terse
        } else {
            Class::Prose
        }
    }

    /// Whether words are the first moves of a game. None if play cannot tell, as in a game in which
    /// any cell may come first.
    pub fn opens_a_game(&self, moves: &[&str]) -> Option<bool> {
        let others = self.notations.iter().filter(|_| self.game.is_none());
        let mut verdict = None;
        for game in self.game.iter().chain(others) {
            if moves.len() > 1 && moves.iter().all(|word| game.parses(word)) {
                let opens = game.opens_with(moves);
                match (opens, game.opens_with(&moves[1..])) {
                    (true, false) => return Some(true),
                    (false, false) => verdict = Some(false),
                    (_, true) => {}
                }
            }
        }
        verdict
    }

    /// Whether one edit would make the word a move: in the title's game, or with none in any notation.
    pub fn is_garbled(&self, word: &str) -> bool {
        let parses = |text: &str| {
            self.game.as_ref().map_or_else(|| self.parses(text), |game| game.parses(text))
        };
        let places = word.char_indices().map(|(at, c)| (at, at + c.len_utf8()));
        let gaps = word.char_indices().map(|(at, _)| at).chain([word.len()]).map(|at| (at, at));
        word.len() <= 12
            && !is_small(bare(word))
            && places.chain(gaps).any(|(start, end)| {
                let edited = |new: &&str| [&word[..start], new, &word[end..]].concat();
                let mut edits = STAND_INS.iter().chain(&[""]).map(edited);
                edits.any(|text| text.len() > 1 && parses(&text))
            })
    }
}
