//! A drag as it is written: `b4-d4`, `b4>`, `b4<`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::sequence::preceded;

use super::rules::Drag;
use super::{Cubic, State};
use crate::games::core::{
    Conventions, Layout, Notation, Played, Search, Sheet, cell_name, whole_word,
};
use crate::record::{Record, Turn};

/// Where a drag ends.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Cell(&'a str),
    /// This many files to the right.
    Beside(i32),
}

/// One drag a turn.
#[derive(Clone)]
pub(super) struct Drags;

impl Notation<Cubic> for Drags {
    /// The dragged block's cell, and its target.
    type Written<'a> = (&'a str, Target<'a>);

    fn conventions(&self, _: &Cubic) -> Conventions {
        Conventions::new("drags", "a drag such as `b4-d4` or `b4>`")
    }

    fn parse<'a>(&self, _: &Cubic, word: &'a str) -> Option<Self::Written<'a>> {
        let target = alt((
            preceded(char('-'), cell_name).map(Target::Cell),
            char('>').map(|_| Target::Beside(1)),
            char('<').map(|_| Target::Beside(-1)),
        ));
        whole_word((cell_name, target), word)
    }

    fn resolve(&self, search: &mut Search<Cubic>, (from, to): &Self::Written<'_>) -> Played<Cubic> {
        search.play(|state| Drag::named(state, from, *to))
    }

    fn write(&self, _: &Cubic, State { board, .. }: &State, drag: &Drag, _: &State) -> String {
        let (x, y) = board.xy(drag.from);
        let to = board.cell(x + drag.files, y).unwrap_or(drag.from);
        format!("{}-{}", board.name(drag.from), board.name(to))
    }

    fn split_turns(&self, game: &Cubic, sheet: &Sheet, record: &mut Record) {
        let parses = |word: &str| self.parse(game, word).is_some();
        let sheet = sheet.split_at_commas().without_prose(parses, &mut record.comments);
        record.turns = sheet.words().map(|word| Turn::from_words([word])).collect();
    }

    fn lay_out(&self, _: &Cubic, record: &Record) -> Layout {
        Layout { heads: Vec::new(), ..Layout::in_columns(record, 1) }
    }
}
