//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    CENTRE_FIRST = "centre-first": "a stone goes elsewhere while a centre cell is empty";
    NO_FLIP = "no-flip": "the stone encloses nothing";
    FALSE_SCORE = "false-score": "a finished game's score is not that of its stones";
}
