//! Which alphabet a record is in. It keeps to one, which its letters show or else its play.

use std::cell::Cell;

use super::letters::{ALL, ALPHABETS, Alphabet, Alphabets, ENGLISH};
use super::lexer::Lexer;
use super::words::words;
use super::{Grammar, Spelled};
use crate::games::chess::rules::{Chess, State};
use crate::games::core::{Refusal, Rules, SearchBudget, is_declaration};
use crate::record::Record;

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
    /// Whether files may be capitals: `E4`, `G1-F3`.
    pub capital_files: bool,
}

impl Spelling {
    pub const ENGLISH: Self =
        Self { alphabet: 0, rival: None, lower_case: false, capital_files: false };

    pub(super) fn letters(self) -> &'static Alphabet {
        &ALPHABETS[usize::from(self.alphabet)]
    }

    /// The spelling in each of these alphabets, English first.
    pub(super) fn in_each(self, alphabets: Alphabets) -> impl Iterator<Item = Self> {
        let all = (0..ALPHABETS.len() as u8).map(move |alphabet| Self { alphabet, ..self });
        all.filter(move |it| alphabets >> it.alphabet & 1 == 1)
    }
}

pub(super) fn rivalry(first: u8, second: u8) -> Refusal {
    let [first, second] = [first, second].map(|alphabet| ALPHABETS[usize::from(alphabet)].name);
    Refusal::unreadable(format!(
        "the piece letters fit both {first} and {second}, and the two read this turn differently"
    ))
}

/// Whether a capital in a word can only be a file. `B4` may be a bishop's move that lost a letter.
pub(super) fn has_capital_file(word: &str) -> bool {
    let bytes = word.as_bytes();
    let last_rank = bytes.iter().rposition(u8::is_ascii_digit).filter(|at| *at > 0);
    matches!(bytes, [b'E', b'1'..=b'8', ..])
        || last_rank.is_some_and(|at| matches!(bytes[at - 1], b'A'..=b'H') && bytes[..at] != *b"B")
}

/// Those of some alphabets in which a word parses, a group at a time. One parse serves for all
/// that agree on the letters that it looks at.
pub(super) fn parsing(
    grammar: impl Grammar,
    rules: &Chess,
    spelling: Spelling,
    mut left: Alphabets,
    word: &str,
) -> impl Iterator<Item = Alphabets> {
    std::iter::from_fn(move || {
        while left != 0 {
            let alphabet = left.trailing_zeros() as u8;
            // English also has the letters of the game's own pieces.
            let alike = Cell::new(if alphabet == 0 { ENGLISH } else { left });
            let lexer = Lexer::new(rules, Spelling { alphabet, ..spelling }).narrowing(&alike);
            let parses = grammar.parses(lexer, word);
            left &= !alike.get();
            if parses {
                return Some(alike.get());
            }
        }
        None
    })
}

/// The spelling in those of some alphabets that parse every word that any of them does.
pub(super) fn fitting<'w>(
    grammar: impl Grammar,
    rules: &Chess,
    spelling: Spelling,
    all: Alphabets,
    words: impl Iterator<Item = &'w str>,
) -> Vec<Spelling> {
    let mut left = all;
    for word in words.filter(|word| word.contains(|c: char| c.is_uppercase() || !c.is_ascii())) {
        let among = |alphabets| parsing(grammar, rules, spelling, alphabets, word);
        left = match among(left).sum() {
            0 if among(all & !left).next().is_some() => return Vec::new(),
            0 => left,
            kept => kept,
        };
    }
    spelling.in_each(left).collect()
}

/// How a record spells its moves, going by its main line.
pub(super) fn spelling_of(
    grammar: impl Grammar,
    rules: &Chess,
    start: &State,
    record: &Record,
) -> Spelling {
    let texts = record.turns.iter().map(|turn| turn.written());
    // Nearly every record is in plain English.
    let is_small = |byte: &u8| matches!(byte, 0..=b'@' | b'a'..=b'h' | b'x');
    let is_plain = |byte: u8| is_small(&byte) || matches!(byte, b'B' | b'K' | b'N'..=b'R');
    let is_english = |text: &str| {
        let has_piece = matches!(text.as_bytes(), [b'B' | b'K' | b'N' | b'Q' | b'R', ..]);
        text.as_bytes()[has_piece.into()..].iter().all(is_small)
            || text.bytes().all(is_plain)
                && !has_capital_file(text)
                && (text.starts_with("O-") || !text.contains('O'))
    };
    if texts.clone().all(is_english) {
        return Spelling::ENGLISH;
    }
    let texts = texts.filter(|text| !(rules.order.chicken && is_declaration(text)));
    // The steps of a route may be joined by commas.
    let routes = texts.clone().flat_map(str::split_whitespace).filter(|word| word.contains(','));
    let words = texts.flat_map(|text| words(text, 0).map(|part| &text[part])).chain(routes);
    let words: Vec<&str> = words.filter(|word| !word.starts_with('{')).collect();
    let capital_files =
        rules.may_have_capital_files() && words.iter().any(|it| has_capital_file(it));
    // These are no file, and open neither `o-o` nor `pass`.
    let is_small = |word: &&&str| word.starts_with(|c| matches!(c, 'i'..='n' | 'q'..='w'));
    let mut small: Vec<_> =
        words.iter().filter(is_small).map(|it| it[..1].to_uppercase()).collect();
    small.sort_unstable();
    small.dedup();
    let spelled = |spelling: Spelling| {
        let is_piece = |letter: &String| spelling.letters().piece(letter).is_some();
        Spelling { lower_case: small.iter().any(is_piece), capital_files, ..spelling }
    };
    let english = spelled(Spelling::ENGLISH);
    if rules.is_armed() || rules.army.letters().any(|letter| !"KQRBNP".contains(letter)) {
        return english;
    }
    // Cyrillic `е` is the fifth file or the sixth, and only these letters suggest the sixth.
    let may_be_ordered = words.iter().any(|word| word.contains(['в', 'г', 'д', 'ж', 'з']));
    let all = if may_be_ordered { ALL } else { english.letters().with_same_files() };
    let fitting = fitting(grammar, rules, english, all, words.iter().copied());
    // `К` is the English king only by its looks.
    let has_twins =
        words.iter().any(|it| it.starts_with(|c: char| c.is_uppercase() && !c.is_ascii()));
    match fitting.first() {
        Some(first) if first.alphabet == 0 && !has_twins => english,
        // English with one slip may still get further.
        Some(first) => {
            let last = (first.alphabet != 0).then_some(english);
            furthest(
                grammar,
                rules,
                start,
                record,
                fitting.iter().copied().chain(last).map(spelled),
            )
        }
        // Some letter is a slip, and the replay will stop there at the latest.
        None => {
            let among = |word: &&str| parsing(grammar, rules, english, all, word).sum();
            let sets: Vec<Alphabets> = words.iter().map(among).collect();
            let hits =
                |it: &Spelling| sets.iter().filter(|set| *set >> it.alphabet & 1 == 1).count();
            let most = english.in_each(all).map(|it| hits(&it)).max();
            let best = english.in_each(all).filter(|it| Some(hits(it)) == most).map(spelled);
            match most == Some(hits(&english)) {
                true => english,
                false => Spelling { rival: None, ..furthest(grammar, rules, start, record, best) },
            }
        }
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
        if !trials.is_empty() {
            alive = trials.iter().map(|trial| trial.0).collect();
        }
        if trials.len() <= 1 {
            break;
        }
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
