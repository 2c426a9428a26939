//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    DRAG_BROKEN = "drag-broken": "the block falls or vanishes before its target";
}
