//! How chess turns are written. Each grammar has its own words for a piece's move, and all share
//! alphabets, passes, chance commands and rows.

mod alphabets;
mod apart;
mod commands;
mod comments;
mod descriptive;
mod diagram;
mod dialects;
mod gaps;
mod layout;
mod letters;
mod lexer;
mod marks;
mod numeric;
mod rows;
mod san;
mod search;
mod series;
mod series_grammar;
mod shots;
mod spaced;
mod words;
mod writing;

pub(crate) use descriptive::BookMove;
pub(super) use diagram::letter_of;
pub(super) use layout::lay_out;
pub(super) use letters::{ALL, ALPHABETS, Alphabets, ENGLISH, signs};
pub(super) use lexer::figurine;
pub(crate) use marks::is_en_passant;
pub(super) use marks::{judge_taking, judge_threat};
pub(super) use rows::split_turns;
pub(super) use san::{San, plain_move};
pub(crate) use spaced::{continues_move, lacks_piece, sets_pieces_apart, taken_for_novelty};
pub(super) use words::{is_pass, words};
pub(super) use writing::origin_hint;

use self::alphabets::Spelling;
use self::lexer::Lexer;
use super::options::{Numbers, Order};
use super::rule_ids as rule;
use super::rules::{AnyMove, Chess, Move, State};
use crate::games::core::{
    Conventions, Layout, Lone, Notation, Notations, Played, Refusal, Search, SearchBudget, Sheet,
    marks,
};
use crate::record::Record;

pub(super) fn notations(rules: &Chess) -> Notations<Chess> {
    match (rules.is_armed(), rules.options.notation.routes) {
        (true, _) => &[&Spelled(shots::Shots, Spelling::ENGLISH)],
        (false, true) => &[&Spelled(series::Series, Spelling::ENGLISH)],
        (false, false) if rules.may_be_descriptive() => &[
            &Spelled(San, Spelling::ENGLISH),
            &Spelled(numeric::Numeric, Spelling::ENGLISH),
            &descriptive::Descriptive::USUAL,
        ],
        (false, false) if rules.may_be_numeric() => {
            &[&Spelled(San, Spelling::ENGLISH), &Spelled(numeric::Numeric, Spelling::ENGLISH)]
        }
        (false, false) => &[&Spelled(San, Spelling::ENGLISH)],
    }
}

/// The words for a piece's move in one notation. See [`Notation`] for each method.
pub(super) trait Grammar: Copy + Send + Sync + 'static {
    type Written;

    fn name(self, rules: &Chess) -> &'static str;
    fn expected(self, rules: &Chess) -> &'static str;
    fn parse(self, lexer: Lexer, word: &str) -> Option<Self::Written>;
    fn resolve(self, search: &mut Search<Chess>, written: &Self::Written) -> Played<Chess>;

    fn parses(self, lexer: Lexer, word: &str) -> bool {
        self.parse(lexer, word).is_some()
    }

    /// The one move that a turn's text can mean, if that is legal and earns no warning.
    fn play_lone(self, _: Lexer, _: Lone<State>) -> Option<Move> {
        None
    }

    /// Plays and finishes the moves of a turn, which begin at `start`.
    fn play_moves(
        self,
        search: &mut Search<Chess>,
        spelling: Spelling,
        text: &str,
        start: usize,
    ) -> Played<Chess> {
        Spelled(self, spelling).play_words(search, text, start)
    }
}

/// A grammar with one record's piece letters.
#[derive(Clone, Copy)]
struct Spelled<G>(G, Spelling);

enum Written<M> {
    Move(M),
    Pass { is_null_move: bool },
}

impl<G: Grammar> Spelled<G> {
    fn play_words(&self, search: &mut Search<Chess>, text: &str, start: usize) -> Played<Chess> {
        search.play_words(self, text, words(text, start))?;
        // Where only counting separates the turns, a variation comes move by move.
        let rules = search.rules;
        let stays_open = search.budget.in_variation
            && rules.options.order != Order::Alternate
            && search.branches.iter().all(|branch| rules.moves_left(&branch.state) > 0);
        if stays_open { Ok(()) } else { search.finish() }
    }

    /// Plays a turn in the record's likeliest alphabet alone.
    fn play_as_spelled(&self, search: &mut Search<Chess>, text: &str) -> Played<Chess> {
        let start = if search.rules.has_chance() { commands::play(search, text)? } else { 0 };
        if text[start..].chars().all(words::is_separator) {
            let has_commands = text[..start].contains('[');
            return if has_commands {
                Ok(())
            } else {
                Err(Refusal::unreadable("the turn has no move").into())
            };
        }
        self.0.play_moves(search, self.1, text, start)?;
        match search.branches.len() {
            count @ 2.. if !search.rules.options.later_turns_settle => {
                let why = format!("the turn is ambiguous: it can be read in {count} ways");
                Err(Refusal::illegal(rule::AMBIGUOUS, why).into())
            }
            _ => Ok(()),
        }
    }

    /// The state after a turn's preferred reading, found apart from any other search.
    fn after(
        &self,
        rules: &Chess,
        state: State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Option<State> {
        let mut search = Search::new(rules, budget);
        search.begin(state);
        self.play_as_spelled(&mut search, text).ok().map(|()| search.branches.swap_remove(0).state)
    }
}

impl<G: Grammar> Notation<Chess> for Spelled<G> {
    type Written<'a> = Written<G::Written>;

    fn parse(&self, rules: &Chess, word: &str) -> Option<Written<G::Written>> {
        match is_pass(word) {
            true => Some(Written::Pass { is_null_move: words::is_null_move(word) }),
            false => self.0.parse(Lexer::new(rules, self.1), word).map(Written::Move),
        }
    }

    fn parses(&self, rules: &Chess, word: &str) -> bool {
        if is_pass(word) || self.0.parses(Lexer::new(rules, self.1), word) {
            return true;
        }
        // With no digit, a longer word is more likely `Made` than a route in some language.
        let may_be_foreign = !rules.is_armed()
            && word.contains(|c: char| c.is_uppercase() || !c.is_ascii())
            && (word.contains(|c: char| c.is_ascii_digit())
                || rules.options.notation.routes
                    && (word.len() <= 2 || word.contains([':', ';', 'x', ','])));
        let capital_files = rules.may_have_capital_files() && alphabets::has_capital_file(word);
        let tried = u64::from(capital_files == self.1.capital_files) << self.1.alphabet;
        let spelling = Spelling { capital_files, ..self.1 };
        may_be_foreign
            && alphabets::parsing(self.0, rules, spelling, ALL & !tried, word).next().is_some()
    }

    fn resolve(&self, search: &mut Search<Chess>, written: &Written<G::Written>) -> Played<Chess> {
        match written {
            Written::Move(written) => self.0.resolve(search, written),
            Written::Pass { is_null_move: true } if search.budget.in_variation => {
                search.play(|_| Ok(AnyMove::Null))
            }
            Written::Pass { .. } => search.play(|_| Ok(AnyMove::Pass)),
        }
    }

    fn play_turn(&self, search: &mut Search<Chess>, text: &str) -> Played<Chess> {
        let Some(alphabet) = self.1.rival else { return self.play_as_spelled(search, text) };
        let (rival, start) =
            (Self(self.0, Spelling { alphabet, ..self.1 }), search.branches[0].state.clone());
        self.play_as_spelled(search, text)?;
        match rival.after(search.rules, start, text, search.budget) {
            Some(other) if other != search.branches[0].state => {
                Err(alphabets::rivalry(self.1.alphabet, alphabet).into())
            }
            _ => Ok(()),
        }
    }

    fn play_lone(&self, rules: &Chess, lone: Lone<State>) -> Option<AnyMove> {
        let is_simple = self.1.rival.is_none() && !rules.has_chance() && !rules.order.chicken;
        let may_stay_open = lone.in_variation && rules.options.order != Order::Alternate;
        (is_simple && !may_stay_open).then_some(())?;
        self.0.play_lone(Lexer::new(rules, self.1), lone).map(AnyMove::Piece)
    }

    fn write(&self, rules: &Chess, before: &State, mv: &AnyMove, after: &State) -> String {
        writing::word(rules, before, mv, after)
    }

    fn join(&self, rules: &Chess, words: Vec<String>, _: &State) -> String {
        writing::join(rules, words)
    }

    fn split_turns(&self, rules: &Chess, sheet: &Sheet, record: &mut Record) {
        split_turns(self.0, rules, sheet, record);
    }

    fn lay_out(&self, rules: &Chess, record: &Record) -> Layout {
        lay_out(rules, record)
    }

    fn conventions(&self, rules: &Chess) -> Conventions {
        let (numbering, is_elliptical) = (rows::numbering(rules), rules.has_series_strings());
        let usual = Conventions::new(self.0.name(rules), self.0.expected(rules));
        Conventions { numbering, is_elliptical, reads_gaps: rules.splits_at_gaps(), ..usual }
    }

    fn for_record(&self, rules: &Chess, start: &State, record: &Record) -> Self {
        Self(self.0, alphabets::spelling_of(self.0, rules, start, record))
    }
}

impl Chess {
    fn may_be_numeric(&self) -> bool {
        (self.board.width(), self.board.height()) == (8, 8) && !self.army.has_facings()
    }

    /// It has no words for series, drops, chance or other men.
    fn may_be_descriptive(&self) -> bool {
        self.may_be_numeric()
            && self.options.order == Order::Alternate
            && self.order.sequence.is_single()
            && !self.order.chicken
            && !self.options.drops
            && !self.has_chance()
    }

    /// In a route `B4` is a bishop's step, and on a wider board capitals are further files.
    fn may_have_capital_files(&self) -> bool {
        !self.options.notation.routes && !self.is_armed() && self.board.width() <= 26
    }

    /// Whether two turns share a row, and their words cannot be counted.
    fn splits_at_gaps(&self) -> bool {
        let notation = &self.options.notation;
        notation.numbers == Numbers::Pairs
            && self.options.order == Order::Alternate
            && !self.order.sequence.is_single()
            && (notation.routes || self.turns_vary())
    }

    fn has_series_strings(&self) -> bool {
        self.options.notation.routes && !self.is_armed()
    }
}
