//! Piece letters in other languages. A record keeps to one alphabet, which its letters show.

use std::collections::BTreeSet;

use super::words::words;
use super::{Grammar, Spelled};
use crate::games::chess::rules::{Chess, State};
use crate::games::core::{Refusal, Rules, SearchBudget, is_declaration};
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

/// How a record writes its pieces.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::games::chess) struct Spelling {
    /// Which language's letters; 0 is English.
    pub alphabet: u8,
    /// An alphabet that fits as well, and gives another game.
    pub rival: Option<u8>,
    pub lower_case: bool,
}

impl Spelling {
    pub const ENGLISH: Self = Self { alphabet: 0, rival: None, lower_case: false };
}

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

/// The spellings in which these words can be written, unless English has all their letters.
pub(super) fn foreign_spellings<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = Spelling> {
    let parts = words.into_iter().flat_map(|word| word.split([',', '/', ';']));
    let letters: BTreeSet<char> = parts.flat_map(piece_letters).collect();
    let alphabets = (1..ALPHABETS.len() as u8)
        .filter(move |other| !holds(0, &letters) && holds(*other, &letters));
    alphabets.map(|alphabet| Spelling { alphabet, ..Spelling::ENGLISH })
}

fn holds(alphabet: u8, letters: &BTreeSet<char>) -> bool {
    letters.iter().all(|letter| english(alphabet, *letter).is_some())
}

/// How a record spells its pieces, going by its main line.
pub(super) fn spelling_of(
    grammar: impl Grammar,
    rules: &Chess,
    start: &State,
    record: &Record,
) -> Spelling {
    let texts = record.turns.iter().map(|turn| turn.written());
    // Nearly every record is in plain English.
    let is_plain = |byte| matches!(byte, 0..=b'@' | b'B' | b'K' | b'N'..=b'R' | b'a'..=b'h' | b'x');
    if texts.clone().all(|text| text.bytes().all(is_plain)) {
        return Spelling::ENGLISH;
    }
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
    if holds(&0) || has_own_letters || rules.is_armed() {
        return spelled(0);
    }
    let all = 0..ALPHABETS.len() as u8;
    let fitting: Vec<u8> = all.clone().filter(holds).collect();
    match fitting[..] {
        [only] => spelled(only),
        // Some letter is a slip, and the replay will stop there at the latest.
        [] => Spelling { rival: None, ..furthest(grammar, rules, start, record, all.map(spelled)) },
        _ => furthest(grammar, rules, start, record, fitting.into_iter().map(spelled)),
    }
}

/// The spelling that replays furthest, and as its rival the first to diverge of those that
/// get as far.
fn furthest(
    grammar: impl Grammar,
    rules: &Chess,
    start: &State,
    record: &Record,
    spellings: impl Iterator<Item = Spelling>,
) -> Spelling {
    let mut trials: Vec<(Spelling, State, SearchBudget)> = spellings
        .map(|spelling| (spelling, start.clone(), SearchBudget::searching(TRIAL_STEPS)))
        .collect();
    // For each two alphabets, the turn at which they first reached different states.
    let mut diverged = [[usize::MAX; ALPHABETS.len()]; ALPHABETS.len()];
    let mut alive: Vec<Spelling> = trials.iter().map(|trial| trial.0).collect();
    for (index, turn) in record.turns.iter().enumerate() {
        trials.retain_mut(|(spelling, state, budget)| {
            if is_declaration(turn.written()) {
                return rules.declare(state).is_ok() && rules.finish(state).is_ok();
            }
            let after = Spelled(grammar, *spelling).after(
                rules,
                std::mem::take(state),
                turn.written(),
                budget,
            );
            after.map(|after| *state = after).is_some()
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
            let first = &mut diverged[usize::from(a.0.alphabet)][usize::from(b.0.alphabet)];
            *first = index.min(*first);
        }
    }
    let best = alive.first().copied().unwrap_or_default();
    let diverges_at = |other: &u8| diverged[usize::from(best.alphabet)][usize::from(*other)];
    let rivals =
        alive.iter().map(|other| other.alphabet).filter(|other| diverges_at(other) != usize::MAX);
    Spelling { rival: rivals.min_by_key(diverges_at), ..best }
}
