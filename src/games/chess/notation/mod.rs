//! How chess turns are written: three grammars over one search, and the rows that hold them.

mod alphabets;
mod commands;
mod comments;
mod diagram;
mod layout;
mod lexer;
mod marks;
mod rows;
mod san;
mod search;
mod series;
mod series_grammar;
mod shots;
mod words;
mod writing;

use std::borrow::Cow;

pub(super) use alphabets::spelling_of;
pub(super) use diagram::letter_of;
pub(super) use layout::lay_out;
pub(super) use rows::{cut, numbering};
pub(super) use san::plain_move;
pub(super) use words::is_pass;
pub(super) use writing::{origin_hint, write};

use self::lexer::Lexer;
use self::search::{Line, Search};
use super::options::Order;
use super::rules::{Rules, Spelling, State};
use crate::games::core::{Reading, Refusal, SearchBudget};

/// Which grammar a game's turns are in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grammar {
    /// Standard algebraic notation, a word for each move.
    San,
    /// Progressive chess strings, a word for each route.
    Series,
    /// Moves to empty cells, with marks for what is hit.
    Shots,
}

impl Grammar {
    fn of(rules: &Rules) -> Self {
        match (rules.options.weapons.is_empty(), rules.options.routes) {
            (false, _) => Self::Shots,
            (true, true) => Self::Series,
            (true, false) => Self::San,
        }
    }
}

type Readings = Result<Vec<Reading<State>>, Refusal>;

/// Plays a written turn, other than a declaration.
pub(super) fn play(
    rules: &Rules,
    state: &State,
    text: &str,
    budget: &mut SearchBudget,
) -> Readings {
    let spelling = state.spelling.0;
    if !budget.explain
        && Grammar::of(rules) == Grammar::San
        && let Some(readings) = san::play_alone(rules, state, text)
    {
        return budget.spend(1).and(readings);
    }
    let readings = play_spelled(rules, state, spelling, text, budget)?;
    if let Some(alphabet) = spelling.rival {
        let others = play_spelled(rules, state, Spelling { alphabet, ..spelling }, text, budget);
        if others.is_ok_and(|others| others[0].state != readings[0].state) {
            return Err(alphabets::rivalry(spelling.alphabet, alphabet));
        }
    }
    Ok(readings)
}

fn play_spelled(
    rules: &Rules,
    state: &State,
    spelling: Spelling,
    text: &str,
    budget: &mut SearchBudget,
) -> Readings {
    let mut state = Cow::Borrowed(state);
    let (events, start) = match rules.has_chance() {
        true => commands::play(rules, state.to_mut(), text, budget)?,
        false => (Vec::new(), 0),
    };
    if text[start..].chars().all(words::is_separator) {
        return match events.is_empty() {
            true => Err(Refusal::unreadable("the turn has no move")),
            false => Ok(vec![Reading::new(state.into_owned(), events)]),
        };
    }
    let (lexer, mut search) = (Lexer::new(rules, spelling), Search::new(rules, budget));
    let first = Line::at(&state);
    let lines = match Grammar::of(rules) {
        Grammar::Series if !is_pass(text[start..].trim()) => {
            series::play(&mut search, lexer, first, text, start)?
        }
        _ => play_words(&mut search, lexer, first, text, start)?,
    };
    search.readings(&state, lines, &events)
}

/// Plays a turn word by word, and finishes it.
fn play_words<'s>(
    search: &mut Search,
    lexer: Lexer,
    first: Line<'s>,
    text: &str,
    start: usize,
) -> Result<Vec<Line<'s>>, Refusal> {
    let mut lines = Vec::new();
    for (index, part) in words::words(text, start).enumerate() {
        let before = if index == 0 { std::slice::from_ref(&first) } else { &lines[..] };
        let word = &text[part.clone()];
        let mut after = if is_pass(word) {
            search.pass(before, word, &part)
        } else if Grammar::of(lexer.rules) == Grammar::Shots {
            shots::play(search, lexer, before, word, &part)?
        } else {
            san::play(search, lexer, before, word, &part)?
        };
        search::merge(&mut after, false);
        lines = search.survivors(after)?;
    }
    // Where only counting tells the turns apart, a variation comes move by move.
    let rules = lexer.rules;
    let stays_open = search.budget.in_variation
        && rules.options.order != Order::Alternate
        && lines.iter().all(|line| rules.moves_left(&line.state) > 0);
    let lines = if stays_open { lines } else { search.finish(lines) };
    search.survivors(lines)
}
