//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    DROP_FIRST = "drop-first": "a step comes before the turn's stones";
}
