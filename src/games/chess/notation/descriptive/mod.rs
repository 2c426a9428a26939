//! The notations of English chess books: descriptive, and old algebraic with its `Kt` and `P`.
//! Authors left much to common sense, so every reading is followed, the likeliest first.

mod fit;
mod grammar;
mod phrase;
mod slips;
mod words;
mod writing;

use self::phrase::{Act, Phrase, home_files};
use super::words::is_pass;
use crate::games::chess::rules::{AnyMove, Chess, State};
use crate::games::core::{Conventions, Layout, Notation, Played, Search, Sheet, Word};
use crate::record::{Record, Turn};

/// A move has no more words than `K's B's P. takes Q's Kt's P. (dis. ch.)` and a few to spare.
const MAX_WORDS: usize = 14;

/// The move of a book with which a text begins.
#[derive(Clone, Copy)]
pub(crate) struct BookMove {
    pub length: usize,
    /// Whether it is not also today's algebraic notation, as `O-O` and `Bxc6` are.
    pub is_old: bool,
    /// Whether no other game or notation would write it, as they might `PxQ` and `B-B4`.
    pub is_telling: bool,
}

impl BookMove {
    /// The files that a book means by one or two letters, such as `Q N`: a bit for each from `a`.
    pub fn files_of(names: &[char]) -> Option<u8> {
        grammar::files_of(names)
    }

    /// The longest one, whatever follows it.
    pub fn opening(text: &str) -> Option<Self> {
        let Ok((rest, Phrase { act, .. })) = grammar::phrase(text) else {
            let length = text.len() - grammar::modern_pawn_move(text).ok()?.0.len();
            return Some(Self { length, is_old: false, is_telling: false });
        };
        let text = text[..text.len() - rest.len()].trim_end();
        let (is_old, is_telling) = match act {
            Act::Castles(_) => (text.starts_with('C'), false),
            _ if grammar::is_algebraic(&act) => {
                let is_telling = text.starts_with("Kt") || text.starts_with("P-");
                (is_telling || text.starts_with("Px") || text[1..].starts_with('-'), is_telling)
            }
            Act::Goes(to) => {
                // In a list, `Bishop to Rook` may have the next item's number after it.
                let is_in_words = text.bytes().skip(1).take(2).all(|it| it.is_ascii_lowercase());
                let has_rank = text.contains(|c: char| c.is_ascii_digit())
                    && (!is_in_words || text.contains(['\'', '’']));
                let is_joined =
                    text.contains(" to ") || text.contains(|c| super::lexer::DASHES.contains(c));
                (true, has_rank && is_joined && to.files != home_files('B'))
            }
            Act::Steps(_) => (true, text.contains("P. ")),
            _ => (true, text.contains(". takes ")),
        };
        Some(Self { length: text.len(), is_old, is_telling })
    }
}

/// The notation with one record's habits, which a correction keeps to.
#[derive(Clone, Copy)]
pub(super) struct Descriptive {
    is_algebraic: bool,
    knight: &'static str,
}

impl Descriptive {
    pub const USUAL: Self = Self { is_algebraic: false, knight: "Kt" };
}

/// The words of a row with each move as one, however it is spaced.
fn joined(rules: &Chess, mut words: &[Word]) -> Vec<Word> {
    let parses = |word: &Word| Descriptive::USUAL.parses(rules, &word.text);
    let mut moves = Vec::new();
    while !words.is_empty() {
        let is_part = |word: &&Word| !parses(&words[0]) || !parses(word);
        let most = words.iter().take(MAX_WORDS).skip(1).take_while(is_part).count() + 1;
        let count = (2..=most).rev().find(|count| parses(&Word::join(&words[..*count])));
        moves.push(Word::join(&words[..count.unwrap_or(1)]));
        words = &words[count.unwrap_or(1)..];
    }
    moves
}

impl Notation<Chess> for Descriptive {
    type Written<'a> = Phrase;

    fn conventions(&self, _: &Chess) -> Conventions {
        let usual = Conventions::new("descriptive", "one like `P-K4`, `Kt takes B` or `Kt-f3`");
        Conventions { is_elliptical: true, ranks_readings: true, ..usual }
    }

    fn parse(&self, _: &Chess, word: &str) -> Option<Phrase> {
        let (rest, phrase) = grammar::phrase(word).ok()?;
        // The stop after `Nf6` ends a sentence, and that after `P-K4` may be the move's own.
        let is_old = || BookMove::opening(word).is_some_and(|it| it.is_old);
        (rest.is_empty() || rest.trim_start_matches(['.', ',', ';']).is_empty() && is_old())
            .then_some(phrase)
    }

    fn is_hallmark(&self, word: &str) -> bool {
        let is_telling = || BookMove::opening(word).is_some_and(|it| it.is_telling);
        matches!(word.as_bytes(), [b'K', b't', ..] | [b'P', b'-', ..])
            || word.len() > 3 && word.contains([' ', '-']) && is_telling()
    }

    fn resolve(&self, search: &mut Search<Chess>, phrase: &Phrase) -> Played<Chess> {
        search.each(&mut |search, before, found| {
            let fits = fit::fits(search.rules, &before.state, phrase);
            search.spend(fits.len(), 2)?;
            if fits.is_empty() {
                search.fail(&before, 0, fit::misfit(search.rules, &before.state, phrase));
            }
            for fit in fits {
                let mut after = search.fork(&before, AnyMove::Piece(fit.mv), fit.after);
                after.penalty += fit.doubt;
                fit.warnings.into_iter().for_each(|warning| search.warn(&after, Some(warning)));
                found.push(after);
            }
            Ok(())
        })
    }

    fn play_turn(&self, search: &mut Search<Chess>, text: &str) -> Played<Chess> {
        match is_pass(text) {
            true if search.budget.in_variation => search.play(|_| Ok(AnyMove::Null))?,
            true => search.play(|_| Ok(AnyMove::Pass))?,
            false => search.play_words(self, text, std::iter::once(0..text.len()))?,
        }
        search.finish()
    }

    fn write(&self, rules: &Chess, before: &State, mv: &AnyMove, after: &State) -> String {
        match mv {
            AnyMove::Piece(mv) => writing::word(rules, before, mv, after, self.is_algebraic)
                .replace("Kt", self.knight),
            _ => super::writing::word(rules, before, mv, after),
        }
    }

    fn for_record(&self, rules: &Chess, _: &State, record: &Record) -> Self {
        let mut texts = record.turns.iter().map(Turn::written);
        let first = texts.clone().find_map(|text| self.parse(rules, text));
        let knight = if texts.any(|text| text.starts_with('N')) { "N" } else { "Kt" };
        Self { is_algebraic: first.is_some_and(|it| grammar::is_algebraic(&it.act)), knight }
    }

    fn respellings(&self, rules: &Chess, text: &str) -> Option<Vec<String>> {
        let parses = |text: &String| self.parses(rules, text);
        let found: Vec<String> =
            slips::respellings(text, self.knight).into_iter().filter(parses).collect();
        Some(found).filter(|found| !found.is_empty())
    }

    fn split_turns(&self, rules: &Chess, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.with_words(|words| joined(rules, words));
        let sheet = sheet.without_prose(|word| self.parses(rules, word), &mut record.comments);
        record.turns = sheet.words().map(|word| Turn::from_words([word])).collect();
    }

    fn lay_out(&self, rules: &Chess, record: &Record) -> Layout {
        super::lay_out(rules, record)
    }
}
