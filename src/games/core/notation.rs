//! One way to write a game: from words to moves, and back.

use super::{Layout, Played, Rules, Search, Sheet, word_parts};
use crate::record::Record;

/// A game's list of notations, such as `&[&Cells]`.
pub(crate) type Notations<R> = &'static [&'static dyn AnyNotation<R>];

pub(super) type Boxed<R> = Box<dyn AnyNotation<R>>;

/// A notation of the rules `R`. Of a game's notations, a record is read in the one that parses
/// most of its words.
pub(crate) trait Notation<R: Rules>: Clone + Send + Sync + 'static {
    /// A word as it is parsed, before it meets a position.
    type Written<'a>;

    fn conventions(&self, rules: &R) -> Conventions;

    /// Keep the grammar tight: it separates moves from prose, and one untitled game from another.
    fn parse<'a>(&self, rules: &R, word: &'a str) -> Option<Self::Written<'a>>;

    /// Hands the search the moves that a word means, by [`Search::play`] or [`Search::branch`].
    fn resolve(&self, search: &mut Search<R>, written: &Self::Written<'_>) -> Played<R>;

    /// Writes a legal move so that it reads in one way only.
    fn write(&self, rules: &R, before: &R::State, mv: &R::Move, after: &R::State) -> String;

    /// Makes `record.turns` of the rows of a page or PGN game. The record has its tags, and its
    /// players if the columns have heads. This may also set `setup`, `players`, `epilogue` and
    /// `warnings`. A word in a move's place is never dropped: the replay will refuse it.
    fn split_turns(&self, rules: &R, sheet: &Sheet, record: &mut Record);

    /// Plays and finishes a turn, for notations in which that is more than word after word.
    fn play_turn(&self, search: &mut Search<R>, text: &str) -> Played<R> {
        search.play_words(self, text, word_parts(text))?;
        search.finish()
    }

    /// A short cut past the search, for a turn of one move that has one reading and no warning.
    /// It gives the move, or gives none and leaves the turn to [`Notation::play_turn`].
    fn play_lone(&self, _rules: &R, _lone: Lone<R::State>) -> Option<R::Move> {
        None
    }

    /// Makes a turn's text of its written moves. `after` is the state after the last.
    fn join(&self, _rules: &R, words: Vec<String>, _after: &R::State) -> String {
        words.join(" ")
    }

    /// Puts the turns of a record, which all have text, into rows that `split_turns` reads back.
    fn lay_out(&self, _rules: &R, record: &Record) -> Layout {
        Layout::in_columns(record, 2)
    }

    /// The notation as one record uses it, such as with that record's piece letters.
    fn for_record(&self, _rules: &R, _start: &R::State, _record: &Record) -> Self {
        self.clone()
    }

    /// Whether a word parses in any record's use of the notation.
    fn parses(&self, rules: &R, word: &str) -> bool {
        self.parse(rules, word).is_some()
    }

    /// The turns that one slip may have made into this one, where a slip is more than a character.
    fn respellings(&self, _rules: &R, _text: &str) -> Option<Vec<String>> {
        None
    }

    /// Whether a word shows a record to be in this notation, even if the standard one reads it too.
    fn is_hallmark(&self, _word: &str) -> bool {
        false
    }
}

/// A turn for [`Notation::play_lone`].
pub(crate) struct Lone<'a, S> {
    pub text: &'a str,
    pub state: &'a S,
    /// To be made the state after it.
    pub next: &'a mut S,
    /// Whether it may be taken for granted that the next turn is legal, and so this one no mate.
    pub is_answered: bool,
    pub in_variation: bool,
}

/// What readers and messages need to know of a notation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Conventions {
    /// Notations with the same name parse the same words, but for the size of their boards.
    pub name: &'static str,
    /// What a move looks like, to end a message: "a cell such as `e5`".
    pub expected: &'static str,
    pub numbering: Numbering,
    /// Whether only the width of a gap, or its column, separates two turns of a row.
    pub reads_gaps: bool,
    /// Whether turns often have several readings, so that one settled later earns no warning.
    pub is_elliptical: bool,
    /// Whether the penalties of a reading's turns add up, so that the likeliest line is preferred.
    pub ranks_readings: bool,
}

impl Conventions {
    pub fn new(name: &'static str, expected: &'static str) -> Self {
        Self { name, expected, ..Self::default() }
    }
}

/// What a game's move numbers mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// They count rows. The reader warns of a skip, which may be a slip or a gap.
    #[default]
    Rows,
    /// They count rows, and a skip means missing turns unless the play goes on legally.
    Strict,
    /// They count something else, and `split_turns` gives a `move-number` warning for each wrong one.
    Own,
}

/// Declares [`AnyNotation`], with these methods of [`Notation`] as they are.
macro_rules! any_notation {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        /// A [`Notation`] without its type of word, so that a game can list several.
        pub(crate) trait AnyNotation<R: Rules>: Send + Sync {
            $(fn $name(&self, $($argument: $type),*) -> $result;)*
            fn boxed_for(&self, rules: &R, start: &R::State, record: &Record) -> Boxed<R>;
        }

        impl<R: Rules, N: Notation<R>> AnyNotation<R> for N {
            $(fn $name(&self, $($argument: $type),*) -> $result {
                Notation::$name(self, $($argument),*)
            })*

            fn boxed_for(&self, rules: &R, start: &R::State, record: &Record) -> Boxed<R> {
                Box::new(self.for_record(rules, start, record))
            }
        }
    };
}

any_notation! {
    fn conventions(rules: &R) -> Conventions;
    fn parses(rules: &R, word: &str) -> bool;
    fn is_hallmark(word: &str) -> bool;
    fn respellings(rules: &R, text: &str) -> Option<Vec<String>>;
    fn split_turns(rules: &R, sheet: &Sheet, record: &mut Record) -> ();
    fn play_turn(search: &mut Search<R>, text: &str) -> Played<R>;
    fn play_lone(rules: &R, lone: Lone<R::State>) -> Option<R::Move>;
    fn write(rules: &R, before: &R::State, mv: &R::Move, after: &R::State) -> String;
    fn join(rules: &R, words: Vec<String>, after: &R::State) -> String;
    fn lay_out(rules: &R, record: &Record) -> Layout;
}
