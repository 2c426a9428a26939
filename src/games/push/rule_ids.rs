//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    WRONG_DIRECTION = "wrong-direction": "the ball cannot go in the written direction";
    PUSH_OFF_BOARD = "push-off-board": "the ball would leave the board";
    SIGHT_BLOCKED = "sight-blocked": "the group is in line with the ball, but behind another stone";
    NOT_IN_LINE = "not-in-line": "no stone of the group is in line with the ball";
}
