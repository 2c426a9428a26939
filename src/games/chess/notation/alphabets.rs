//! Piece letters in other languages. A record keeps to one alphabet, which its letters tell.

use std::collections::BTreeSet;

use super::words::words;
use super::{Grammar, play_spelled};
use crate::games::chess::rules::{Rules, Spelling, State};
use crate::games::core::{Refusal, SearchBudget, is_declaration};
use crate::record::Record;

/// Knight, bishop, rook, queen and king.
const ALPHABETS: [(&str, &str); 13] = [
    ("English", "NBRQK"),
    ("German", "SLTDK"),
    ("Dutch", "PLTDK"),
    ("French", "CFTDR"),
    ("Spanish", "CATDR"),
    ("Portuguese", "CBTDR"),
    ("Romanian", "CNTDR"),
    ("Czech", "JSVDK"),
    ("Polish", "SGWHK"),
    ("Hungarian", "HFBVK"),
    ("Finnish", "RLTDK"),
    ("Estonian", "ROVLK"),
    ("Icelandic", "RBHDK"),
];

/// The steps that a trial of one alphabet may take.
const TRIAL_STEPS: u64 = 200_000;

/// The English for a capital letter. `P` is the pawn wherever it is free.
pub(super) fn english(alphabet: u8, letter: char) -> Option<char> {
    let at = ALPHABETS[usize::from(alphabet)].1.find(letter);
    at.and_then(|at| ALPHABETS[0].1[at..].chars().next()).or((letter == 'P').then_some('P'))
}

pub(super) fn rivalry(first: u8, second: u8) -> Refusal {
    let [first, second] = [first, second].map(|alphabet| ALPHABETS[usize::from(alphabet)].0);
    Refusal::unreadable(format!(
        "the piece letters fit both {first} and {second}, and the two read this turn differently"
    ))
}

/// The capitals in a word that can only be pieces.
fn piece_letters(word: &str) -> impl Iterator<Item = char> {
    let is_plain = word.starts_with(['{', '0'])
        || word == "Z0"
        || super::lexer::castling(word).is_ok()
        || super::is_pass(word);
    let word = if is_plain { "" } else { word.split(' ').next().unwrap_or_default() };
    word.chars().filter(|c| c.is_ascii_uppercase() && !matches!(c, 'E' | 'X'))
}

/// The spellings in which these words can be written: English alone, if it holds their letters.
pub(super) fn possible_spellings<'a>(words: impl Iterator<Item = &'a str>) -> Vec<Spelling> {
    let parts = words.flat_map(|word| word.split([',', '/', ';']));
    let letters: BTreeSet<char> = parts.flat_map(piece_letters).collect();
    let fitting = (1..ALPHABETS.len() as u8).filter(|other| holds(*other, &letters));
    let foreign = fitting.filter(|_| !holds(0, &letters));
    [0].into_iter()
        .chain(foreign)
        .map(|alphabet| Spelling { alphabet, ..Spelling::default() })
        .collect()
}

fn holds(alphabet: u8, letters: &BTreeSet<char>) -> bool {
    letters.iter().all(|letter| english(alphabet, *letter).is_some())
}

/// How a record spells its pieces, going by its main line.
pub(in crate::games::chess) fn spelling_of(
    rules: &Rules,
    start: &State,
    record: &Record,
) -> Spelling {
    let texts = record.turns.iter().map(|turn| turn.written());
    let texts = texts.filter(|text| !(rules.order.chicken && is_declaration(text)));
    let (mut letters, mut small_initials) = (BTreeSet::new(), BTreeSet::new());
    for word in texts.flat_map(|text| words(text, 0).map(|part| &text[part])) {
        letters.extend(word.split(['/', ';']).flat_map(piece_letters));
        // These are no file, and open neither `o-o` nor `pass`.
        small_initials.extend(word.chars().next().filter(|c| matches!(c, 'i'..='n' | 'q'..='w')));
    }
    let holds = |alphabet: &u8| holds(*alphabet, &letters);
    let spelled = |alphabet: u8| {
        let is_piece = |c: &char| english(alphabet, c.to_ascii_uppercase()).is_some();
        Spelling { alphabet, rival: None, lower_case: small_initials.iter().any(is_piece) }
    };
    let has_own_letters = rules.army.letters().any(|letter| english(0, letter).is_none());
    if holds(&0) || has_own_letters || Grammar::of(rules) == Grammar::Shots {
        return spelled(0);
    }
    let all = 0..ALPHABETS.len() as u8;
    let fitting: Vec<u8> = all.clone().filter(holds).collect();
    match fitting[..] {
        [only] => spelled(only),
        // Some letter is a slip, and the replay will stop there at the latest.
        [] => Spelling { rival: None, ..furthest(rules, start, record, all.map(spelled)) },
        _ => furthest(rules, start, record, fitting.into_iter().map(spelled)),
    }
}

/// The spelling that replays furthest, and as its rival the first to part from it of those that
/// get as far.
fn furthest(
    rules: &Rules,
    start: &State,
    record: &Record,
    spellings: impl Iterator<Item = Spelling>,
) -> Spelling {
    let mut trials: Vec<(Spelling, State, SearchBudget)> = spellings
        .map(|spelling| (spelling, start.clone(), SearchBudget::searching(TRIAL_STEPS)))
        .collect();
    // For each two alphabets, the turn at which they first reached different states.
    let mut parted = [[usize::MAX; ALPHABETS.len()]; ALPHABETS.len()];
    let mut alive: Vec<Spelling> = trials.iter().map(|trial| trial.0).collect();
    for (index, turn) in record.turns.iter().enumerate() {
        trials.retain_mut(|(spelling, state, budget)| {
            replay(rules, state, *spelling, turn.written(), budget).is_some()
        });
        if trials.is_empty() {
            break;
        }
        alive = trials.iter().map(|trial| trial.0).collect();
        for (a, b) in trials
            .iter()
            .flat_map(|a| trials.iter().map(move |b| (a, b)))
            .filter(|(a, b)| a.1 != b.1)
        {
            let first = &mut parted[usize::from(a.0.alphabet)][usize::from(b.0.alphabet)];
            *first = index.min(*first);
        }
    }
    let best = alive.first().copied().unwrap_or_default();
    let parts_at = |other: &u8| parted[usize::from(best.alphabet)][usize::from(*other)];
    let rivals =
        alive.iter().map(|other| other.alphabet).filter(|other| parts_at(other) != usize::MAX);
    Spelling { rival: rivals.min_by_key(parts_at), ..best }
}

fn replay(
    rules: &Rules,
    state: &mut State,
    spelling: Spelling,
    text: &str,
    budget: &mut SearchBudget,
) -> Option<()> {
    if is_declaration(text) {
        return rules.declare(state, None).and_then(|_| rules.finish(state)).ok();
    }
    *state = play_spelled(rules, state, spelling, text, budget).ok()?.into_iter().next()?.state;
    Some(())
}
