//! A drag as it is written: `b4-d4`, `b4>`, `b4<`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::sequence::preceded;

use crate::games::core::{cell_name, whole_word};

/// Where a drag ends.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Cell(&'a str),
    /// This many files to the right.
    Beside(i32),
}

/// The dragged block's cell, and its target.
pub(super) fn drag(word: &str) -> Option<(&str, Target<'_>)> {
    let target = alt((
        preceded(char('-'), cell_name).map(Target::Cell),
        char('>').map(|_| Target::Beside(1)),
        char('<').map(|_| Target::Beside(-1)),
    ));
    whole_word((cell_name, target), word)
}
